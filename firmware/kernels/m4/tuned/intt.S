/* The inverse transform, from PRODUCT to COEFFICIENTS, in three passes over memory.
 *
 * It is a cyclic Cooley-Tukey transform and then a twist. Unlike Gentleman-Sande butterflies,
 * these grow by addition and not by doubling, and both lanes of a word share a twiddle. The
 * twist, 1/n and the last reduction all merge with the last layer.
 *
 *     pass 1   spans n/2 to 128     8 words, n/8 entries apart; most twiddles are 1
 *     pass 2   spans 64 to 16       8 words, 16 entries apart
 *     pass 3   spans 8 to 1         16 adjacent entries */
#include "forms.h"
#include "layers.inc"

w_low  .req r8
w_high .req r8
table  .req r9
poly   .req lr

poly_end        .req s8                 @ s0 to s6 hold a block's twiddles
block_end       .req s9
one             .req s10
minus_q_inverse .req s11
parked_rounding .req s12

/* Each layer halves the span, so the words are taken in bit-reversed order. */
#define BY_ADDRESS x0, x4, x2, x6, x1, x5, x3, x7

.macro parked_twiddle
    unpark  w_low
.endm

.macro tabled_twiddle
    ldr.w   w_low, [table], #4
.endm

/* (sum, b) = (a + b, a - b), which frees a. */
.macro plain_butterfly sum, a, b
    .set sum_bound, bound_\a + bound_\b
    require (sum_bound <= LANE_MAX), "a lane could overflow"
    sadd16  \sum, \a, \b
    ssub16  \b, \a, \b
    holds   sum_bound, 0, \sum, \b
.endm

.macro plain_butterfly_in_place a, b
    plain_butterfly t, \a, \b
    mov.w   \a, t
    holds   bound_t, 0, \a
.endm

/* Where a twiddle of 1 is multiplied all the same, that is a reduction. */
.macro first_pass n
    vldm    table!, {s0-s6}
    add.w   t, poly, #\n / 4
    vmov    block_end, t
1:  .set parked, 1
    load_words poly, (\n / 4), PRODUCT_BOUND, x2, x6, x4, t, x1, x5, x3, x7
    plain_butterfly x0, x2, x1
    plain_butterfly x2, x4, x3
    plain_butterfly x4, x6, x5
    plain_butterfly x6, t, x7
    plain_butterfly_in_place x4, x6
    .if \n == 1024
    parked_twiddle
    butterfly x0, x2, t, w_low, w_high
    .else
    .set parked, 2
    plain_butterfly_in_place x0, x2
    .endif
    parked_twiddle
    butterfly x1, x3, t, w_low, w_high
    butterfly x5, x7, t, w_low, w_high
    .if \n == 1024
    third_layer parked_twiddle
    .endif
    store_words poly, (\n / 4), 4, BY_ADDRESS
    repeat_until poly, block_end, 1b
    sub.w   poly, poly, #\n / 4
.endm

.macro second_pass n, input_bound
1:  vldm    table!, {s0-s6}
    add.w   t, poly, #32
    vmov    block_end, t
2:  .set parked, 0
    load_words poly, 32, \input_bound, BY_ADDRESS
    vmov    w_low, one
    reduce_for_three_layers w_low
    three_layers parked_twiddle
    store_words poly, 32, 4, BY_ADDRESS
    repeat_until poly, block_end, 2b
    add.w   poly, poly, #256 - 32
    repeat_until poly, poly_end, 1b
    sub.w   poly, poly, #2 * \n
.endm

/* The top half of `wide` becomes wide / 2^16 mod q (Montgomery). `rounding` holds -1/q. */
.macro reduce_wide wide, temp
    smulbb  \temp, \wide, rounding
    smlabb  \wide, \temp, q, \wide
.endm

/* Each lane becomes a sum of the two, with weights from the table. */
.macro last_layer_and_twist words:vararg
    vmov    rounding, minus_q_inverse
    .irp x, \words
    ldrd    w_low, t, [table], #8
    smuad   w_low, \x, w_low
    smuad   t, \x, t
    reduce_wide w_low, \x
    reduce_wide t, \x
    pkhtb   \x, t, w_low, asr #16
    holds   ((bound_\x * Q >> 16) + product_bound + 1), lift_\x, \x
    .endr
    vmov    rounding, parked_rounding
.endm

.macro third_pass input_bound
1:  load_words poly, 4, \input_bound, BY_ADDRESS
    vmov    w_low, one
    reduce_for_three_layers w_low
    three_layers tabled_twiddle
    last_layer_and_twist BY_ADDRESS
    store_words poly, 4, 32, BY_ADDRESS
    repeat_until poly, poly_end, 1b
.endm

.macro intt name, n
function \name
    push.w  {r4-r11, lr}
    mov.w   poly, r1
    add.w   t, poly, #2 * \n
    vmov    poly_end, t
    use_modulus Q
    vmov    parked_rounding, rounding
    constant table, intt_\n
    vldm    table!, {one, minus_q_inverse}
    first_pass \n
    .set after_first, stored_bound
    second_pass \n, after_first
    .set after_second, stored_bound
    third_pass after_second
    require (stored_bound + MAX_K <= COEFFICIENTS_BOUND), "the result leaves no room for noise"
    pop.w   {r4-r11, pc}
end_function \name
.endm

    intt    HS_IN_SET(intt_1024), 1024
    intt    HS_IN_SET(intt_512), 512
    function_of_size hs_intt, HS_IN_SET(intt_1024), HS_IN_SET(intt_512)

    .section .rodata.intt, "a"
#include "m4_intt.inc"
