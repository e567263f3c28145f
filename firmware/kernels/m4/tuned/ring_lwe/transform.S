/* One transform for each ring of Ring-LWE encryption, from bit-reversed to natural order. Its
 * table makes it forward or inverse. r0 = polynomial, with entries of size at most q; r1 = table.
 *
 *     pass 1   spans 1 to 8         16 adjacent entries
 *     pass 2   spans 16 to n/16     8 words, 16 entries apart
 *     pass 3   spans n/8 to n/2     8 words, n/8 entries apart */
#include "kernels/m4/tuned/layers.inc"
#include "m4_ring_lwe_constants.h"

w_low  .req r8
w_high .req r9
poly   .req lr

first_twiddle .req s14                  @ s0 to s13 hold the other twiddles in use
next_twiddles .req s15
poly_end      .req s16
places_end    .req s17

.macro parked_twiddle
    unpark  w_low, w_high
.endm

/* The layer of span 1, whose pairs are the two lanes of a word. */
.macro layer_within words:vararg
    vmov    w_low, first_twiddle
    .irp x, \words
    smlawt  t, w_low, \x, rounding
    smulbb  t, t, q
    pkhbt   \x, \x, t
    sasx    \x, \x, \x
    holds   (bound_\x + product_bound), 0, \x
    .endr
.endm

/* Layers from the span `stride` up. Each place in a block has twiddles of its own. */
.macro pass n, one, stride, layers, input_bound
    add.w   t, poly, #2 * \stride
    vmov    places_end, t
1:  vmov    t, next_twiddles
    .if \layers == 3
    vldm    t!, {s0-s13}
    .elseif \layers == 2
    vldm    t!, {s0-s5}
    .else
    vldm    t!, {s0-s1}
    .endif
    vmov    next_twiddles, t
2:  .set parked, 0
    load_words poly, (2 * \stride), \input_bound, x0, x1, x2, x3, x4, x5, x6, x7
    .if \stride == 2
    layer_within x0, x1, x2, x3, x4, x5, x6, x7
    .endif
    .if bound_x0 + \layers * product_bound > LANE_MAX
    constant w_low, \one
    reduce_for_three_layers w_low
    .endif
    .if \layers == 3
    three_layers parked_twiddle
    .else
    first_layer parked_twiddle
    .if \layers == 2
    second_layer parked_twiddle, butterfly
    .endif
    .endif
    .if 8 * \stride == \n
    store_words poly, (2 * \stride), 4, x0, x1, x2, x3, x4, x5, x6, x7
    .else
    store_words poly, (2 * \stride), (16 * \stride), x0, x1, x2, x3, x4, x5, x6, x7
    repeat_until poly, poly_end, 2b
    subw    poly, poly, #2 * \n - 4
    .endif
    repeat_until poly, places_end, 1b
    sub.w   poly, poly, #2 * \stride
    .set after_pass, stored_bound
.endm

.macro transform name, n, modulus, one, middle_layers
function \name
    push.w  {r4-r11, lr}
    vpush   {s16-s17}
    mov.w   poly, r0
    vldm    r1!, {first_twiddle}
    vmov    next_twiddles, r1
    add.w   t, poly, #2 * \n
    vmov    poly_end, t
    use_modulus \modulus
    pass    \n, \one, 2, 3, \modulus
    pass    \n, \one, 16, \middle_layers, after_pass
    pass    \n, \one, (\n / 8), 3, after_pass
    vpop    {s16-s17}
    pop.w   {r4-r11, pc}
end_function \name
.endm

    transform HS_IN_SET(ring_lwe_transform_p1), P1_N, P1_Q, P1_ONE, 1
    transform HS_IN_SET(ring_lwe_transform_p2), P2_N, P2_Q, P2_ONE, 2
