/* Arithmetic on two coefficients a word, for any odd modulus below 2^14.
 *
 * A factor is stored as in `plantard` of tools/tables/modular.py. Its product with any signed
 * halfword then takes two instructions and is at most (q + 1) / 2 in size (Plantard, 2021; on
 * this core, Huang and others, 2022).
 *
 * The assembler follows two facts about each register, and stops if a lane could overflow:
 *
 *     bound_X   the greatest size of a coefficient in X
 *     lift_X    what has been added to its low lane: 0, q or LIFTED
 *
 * A lifted lane is never negative, so plain 32-bit additions carry nothing into its neighbour,
 * and a butterfly takes six instructions instead of seven.
 *
 * The including file names two registers, `q` and `rounding`. */
#include "assembly.inc"

#define LANE_MAX 32767
#define LIFTED   32768

/* The low half rounds a quotient. The high half lifts a product, or lowers a lifted sum. */
#define ROUNDING (LIFTED << 16 | 2)

.macro use_modulus value
    .set modulus, \value
    .set product_bound, (modulus + 1) / 2
    movw    q, #modulus
    constant rounding, ROUNDING
.endm

.macro holds bound, lift, registers:vararg
    .irp x, \registers
    .set bound_\x, \bound
    .set lift_\x, \lift
    .endr
.endm

/* Sets the symbol `stored_bound` for signed words that are about to be stored. */
.macro find_stored_bound registers:vararg
    .set stored_bound, 0
    .irp x, \registers
    require (lift_\x == 0), "a lifted word would be stored"
    .if bound_\x > stored_bound
    .set stored_bound, bound_\x
    .endif
    .endr
.endm

.macro quotients x, temp, w_low, w_high
    require ((lift_\x != LIFTED) && (lift_\x + bound_\x <= LANE_MAX)), "a factor is not signed"
    smlawb  \temp, \w_low, \x, rounding
    smlawt  \x, \w_high, \x, rounding
.endm

/* out = the lanes of x times w_low and w_high, with lift 0 or LIFTED. Overwrites x.
 * `temp` may be w_low. */
.macro multiply out, x, temp, w_low, w_high, lift=0
    quotients \x, \temp, \w_low, \w_high
    .if \lift
    smlabb  \temp, \temp, q, rounding
    .else
    smulbb  \temp, \temp, q
    .endif
    smulbb  \x, \x, q
    pkhtb   \out, \x, \temp, asr #16
    holds   product_bound, \lift, \out
.endm

/* (a, b) = (a - t, a + t). If a and t are both LIFTED, that cancels. */
.macro subtract_and_add a, b, t
    .set sum_bound, bound_\a + bound_\t
    require (sum_bound <= LANE_MAX), "a lane could overflow"
    sadd16  \b, \a, \t
    ssub16  \a, \a, \t
    holds   sum_bound, 0, \a, \b
.endm

/* (a, b) -> (a - w b, a + w b), both signed. Tables hold each twiddle negated. */
.macro butterfly a, b, temp, w_low, w_high
    require ((lift_\a == 0) || (lift_\a == LIFTED)), "a lift of q cannot be lowered"
    multiply \temp, \b, \temp, \w_low, \w_high, lift_\a
    subtract_and_add \a, \b, \temp
.endm

/* The same, but both keep the lift of a. */
.macro lifted_butterfly a, b, temp, w_low, w_high
    .if lift_\a == 0
    butterfly \a, \b, \temp, \w_low, \w_high
    .else
    .set sum_bound, bound_\a + product_bound
    require ((sum_bound <= lift_\a) && (sum_bound <= LANE_MAX)), "a lane could overflow"
    quotients \b, \temp, \w_low, \w_high
    smlawb  \temp, q, \temp, \a
    smulwb  \b, q, \b
    add.w   \b, \temp, \b, lsl #16
    rsb     \a, \b, \a, lsl #1
    holds   sum_bound, lift_\a, \a, \b
    .endif
.endm
