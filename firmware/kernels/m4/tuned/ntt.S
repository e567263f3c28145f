/* The forward transform, from NOISE to SPECTRUM, in three passes over memory.
 *
 *     pass 1   spans 1 to 8         16 adjacent entries
 *     pass 2   spans 16 to n/16     8 words, 16 entries apart
 *     pass 3   spans n/8 to n/2     8 words, n/8 entries apart
 *
 * Twiddles hold the twist, and depend on an entry's place within its block, so the two lanes of
 * a word take different ones. Where the loop shares them, they wait in s0 to s17. */
#include "forms.h"
#include "layers.inc"

w_low    .req r8
w_high   .req r9
poly     .req lr
table    .req lr                        @ in pass 3

poly_end      .req s18
next_twiddles .req s19
next_words    .req s0
table_end     .req s1
one           .req s2

#define UNROLLED 2

.macro parked_twiddle
    unpark  w_low, w_high
.endm

.macro tabled_twiddle
    ldrd    w_low, w_high, [table], #8
.endm

/* The layer of span 1, within a word, with no reduction. Its twiddle is the square root of -1,
 * which is a ratio high / low of small numbers, and the samples are small too:
 *
 *     (a, b) -> (low a + high b, high a + low b) = (low (a + ib), high (a - ib))
 *
 * w_low holds low and high. w_high cancels the k in NOISE and adds the lift. */
.macro small_butterflies k, lift, words:vararg
    require (\k * SMALL_ROOT_WEIGHT <= \lift), "a low lane could be negative"
    unpark  w_high
    .irp x, \words
    mla     t, \x, w_low, w_high
    smlatt  \x, \x, w_low, t
    holds   (\k * SMALL_ROOT_WEIGHT), \lift, \x
    .endr
.endm

.macro first_pass n, k
    constant t, ntt_first_\n
    vldm    t, {s0-s16}
    add.w   t, poly, #2 * \n
    vmov    poly_end, t
1:  .rept UNROLLED
    .set parked, 0
    ldm.w   poly, {x0-x7}
    unpark  w_low
    small_butterflies \k, LIFTED, x0, x4
    small_butterflies \k, Q, x1, x2, x3, x5, x6, x7
    three_layers parked_twiddle
    check_words
    stm.w   poly!, {x0-x7}
    .endr
    repeat_until poly, poly_end, 1b
.endm

/* The reduction of x0 and x4 replaces the lanes' factors `low` and `high` by that of SPECTRUM.
 * Every other word takes that factor from the first twiddle that multiplies it. */
.macro second_pass n, input_bound
    sub.w   poly, poly, #2 * \n
    constant t, ntt_second_\n
1:  .if \n == 1024
    vldm    t!, {s0-s17}
    .else
    vldm    t!, {s0-s9}
    .endif
    vmov    next_twiddles, t
2:  .rept UNROLLED
    .set parked, 0
    load_words poly, 32, \input_bound, x0, x1, x2, x3, x4, x5, x6, x7
    parked_twiddle
    multiply x0, x0, t, w_low, w_high, LIFTED
    multiply x4, x4, t, w_low, w_high, LIFTED
    first_layer parked_twiddle, parked_twiddle
    .if \n == 1024
    second_layer parked_twiddle
    third_layer parked_twiddle
    .else
    second_layer parked_twiddle, butterfly
    .endif
    store_words poly, 32, 256, x0, x1, x2, x3, x4, x5, x6, x7
    .endr
    repeat_until poly, poly_end, 2b
    sub.w   poly, poly, #2 * \n
    add.w   poly, poly, #4
    vmov    t, next_twiddles
    constant w_low, ntt_third_\n        @ which follows this pass's table
    cmp.w   t, w_low
    blo.w   1b
.endm

/* Here every word has twiddles of its own, so t points to the words while it is free. */
.macro third_pass n, input_bound
    sub.w   t, poly, #32                @ pass 2 ended 16 entries in
    constant table, ntt_third_\n
    constant w_low, ntt_end_\n
    vmov    table_end, w_low
    constant w_low, PLANTARD_ONE
    vmov    one, w_low
1:  .rept UNROLLED
    vmov    next_words, t
    load_words t, (\n / 4), \input_bound, x0, x1, x2, x3, x4, x5, x6, x7
    vmov    w_low, one
    reduce_for_three_layers w_low
    first_layer tabled_twiddle
    second_layer tabled_twiddle
    vmov    t, next_words
    third_layer tabled_twiddle, w_low
    store_words t, (\n / 4), 4, x0, x1, x2, x3, x4, x5, x6, x7
    .endr
    repeat_until table, table_end, 1b
.endm

.macro ntt name, n, k
function \name
    push.w  {r4-r11, lr}
    vpush   {s16-s19}
    mov.w   poly, r1
    use_modulus Q
    first_pass \n, \k
    .global \name\()_later_passes       @ where bliss/ring.S joins, with the same frame
    .thumb_func
\name\()_later_passes:
    .set after_first, stored_bound
    second_pass \n, after_first
    .set after_second, stored_bound
    third_pass \n, after_second
    require (stored_bound <= SPECTRUM_BOUND), "the result is not a SPECTRUM"
    vpop    {s16-s19}
    pop.w   {r4-r11, pc}
end_function \name
.endm

    ntt     HS_IN_SET(ntt_1024), 1024, 16
    ntt     HS_IN_SET(ntt_512), 512, 24
    function_of_size hs_ntt, HS_IN_SET(ntt_1024), HS_IN_SET(ntt_512)

    .section .rodata.ntt, "a"
#include "m4_ntt.inc"
