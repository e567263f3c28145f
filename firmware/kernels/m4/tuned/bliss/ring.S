/* BLISS-B's polynomials in and out of the set's transforms, whose coefficients are bit-reversed. */
#include "../forms.h"
#include "../layers.inc"

#define N 512

/* ---- hs_bliss_to_spectrum: r1 = spectrum, r2 = coefficients ----
 *
 * The set's first pass takes only small noise. This one stands in for it, and gathers its entries
 * from their natural places. Then it joins the transform. */

w_low  .req r8
w_high .req r9
poly   .req lr

poly_end     .req s19                   @ s0 to s18 hold the twiddles
coefficients .req s20

#define WIDEST ((1 << 14) - 1)

.macro parked_twiddle
    .if parked == 17                    @ one further than `unpark` reaches
    vmov    w_low, w_high, s17, s18
    .else
    unpark  w_low, w_high
    .endif
.endm

/* Word k holds the coefficients N/2 apart that start at N/16 times the reverse of k. */
.macro gather first, k, high
    reverse_bits \k, 3
    ldrh.w  \first, [w_high, #2 * N / 16 * reversed]
    ldrh.w  \high, [w_high, #2 * N / 16 * reversed + N]
.endm

/* The layer of span 1. w_low holds its twiddle. */
.macro join x, high
    smlawb  \high, w_low, \high, rounding
    smulbb  \high, \high, q
    pkhbt   \x, \x, \high
    sasx    \x, \x, \x
    holds   (WIDEST + product_bound), 0, \x
.endm

function HS_IN_SET(bliss_to_spectrum)
    push.w  {r4-r11, lr}
    vpush   {s16-s20}
    mov.w   poly, r1
    add.w   t, poly, #2 * N
    vmov    poly_end, coefficients, t, r2
    constant t, wide_twiddles
    vldm    t, {s0-s18}
    use_modulus Q
    mov.w   w_high, r2
1:  .set parked, 0
    unpark  w_low
    gather  x0, 0, x4
    gather  x1, 1, x5
    gather  x2, 2, x6
    gather  x3, 3, x7
    join    x0, x4
    join    x1, x5
    join    x2, x6
    join    x3, x7
    gather  x4, 4, x7
    gather  x5, 5, t
    join    x4, x7
    join    x5, t
    gather  x6, 6, t
    gather  x7, 7, w_high
    join    x6, t
    join    x7, w_high
    parked_twiddle
    multiply x0, x0, t, w_low, w_high, LIFTED
    multiply x4, x4, t, w_low, w_high, LIFTED
    first_layer parked_twiddle, parked_twiddle
    second_layer parked_twiddle
    third_layer parked_twiddle
    check_words
    stm.w   poly!, {x0-x7}
    vmov    x0, x1, poly_end, coefficients
    subs.w  x0, poly, x0                @ its bits 5 to 9 number the next block
    lsl.w   x0, x0, #22
    rbit    x0, x0
    add.w   w_high, x1, x0, lsl #1
    bne.w   1b
    require (stored_bound + product_bound <= LANE_MAX), "too large for the second pass"
    vpop    {s16-s20}
    vpush   {s16-s19}
    vmov    s18, poly                   @ the transform's poly_end
    b.w     HS_IN_SET(ntt_512_later_passes)
end_function HS_IN_SET(bliss_to_spectrum)

/* ---- hs_bliss_to_coefficients: r0 = context, r1 = product ----
 *
 * Read an index as a top bit, seven middle bits and a low bit. Reversing it exchanges two squares
 * of two words each, and transposes both. */

.macro non_negative words:vararg
    .irp x, \words
    uadd16  t, \x, q                    @ carries if the lane is negative
    sel     \x, t, \x
    .endr
.endm

.macro store_transposed at, upper, lower
    pkhbt   t, \upper, \lower, lsl #16
    str.w   t, [\at]
    pkhtb   t, \lower, \upper, asr #16
    str.w   t, [\at, #N]
.endm

function HS_IN_SET(bliss_to_coefficients)
    push.w  {r4-r11, lr}
    sub.w   sp, sp, #4
    mov.w   r8, r1
    bl      HS_IN_SET(intt_512)
    constant q, (Q << 16 | Q)
    constant r9, squares
    constant lr, squares_end
1:  ldr.w   r6, [r9], #4
    ldr.w   r7, [r9], #4
    .irp offsets, r6, r7
    uxtah   r4, r8, \offsets
    add.w   r5, r8, \offsets, lsr #16
    ldr.w   r0, [r4]
    ldr.w   r1, [r4, #N]
    ldr.w   r2, [r5]
    ldr.w   r3, [r5, #N]
    non_negative r0, r1, r2, r3
    store_transposed r4, r2, r3
    store_transposed r5, r0, r1
    .endr
    cmp.w   r9, lr
    bne.w   1b
    add.w   sp, sp, #4
    pop.w   {r4-r11, pc}
end_function HS_IN_SET(bliss_to_coefficients)

    .section .rodata.bliss_ring, "a"
#include "m4_bliss.inc"

squares:
    .set word, 0
    .rept N / 4
    reverse_bits word, 7
    .if word <= reversed
    .hword  4 * word, 4 * reversed
    .endif
    .set word, word + 1
    .endr
squares_end:
