/* The inverse transform: a cyclic one, then the twist and 1 / n.
 *
 * In: PRODUCT, in natural order, in [0, q).
 * Out: COEFFICIENTS in [0, q). That of X^j is at rev(j), so a key bit's group is adjacent.
 *
 * Spans shrink to 1. Cooley-Tukey butterflies keep the offset that butterfly.inc relies on, which
 * Gentleman-Sande ones would not. A twiddle depends only on the block, so both lanes share it. */
#include "butterfly.inc"

@ Spans 512 and 256, for n = 1024. Every twiddle but one is 1. Results are within 2q + 1 of 3q.
@ r6  the one twiddle     r8, r9  one slot up, one down     r10, r11  q and 3q in each lane
.macro first_layers_1024
    ldr     r3, [poly]
    add     poly, r9
    ldr     r2, [poly]
    add     poly, r9
    ldr     r1, [poly]
    add     poly, r9
    add_subtract r1, r3, r4
    add     r4, r11
    split   r3, r4
    multiply r3, r6
    multiply r4, r6
    join    r3, r3, r4                  @ r1 = x1 + x3, r3 = w (x1 - x3)
    ldr     r0, [poly]
    add     r0, r11
    add_subtract r0, r2, r4             @ r0 = 3q + x0 + x2, r4 = 3q + x0 - x2
    add_subtract r0, r1, r2
    add     r0, r10                     @ the sum of all four may have carried; this undoes it
    add_subtract r4, r3, r1
    str     r0, [poly]
    add     poly, r8
    str     r2, [poly]
    add     poly, r8
    str     r4, [poly]
    add     poly, r8
    stm     poly!, {r1}
.endm

.macro first_pass_1024
    load_constant r8, 512, r0
    load_constant r9, -512, r0
    load_constant r10, -2 * Q * EACH_LANE, r0
    load_constant r11, 3 * Q * EACH_LANE, r0
    ldr     r6, [r6, #8]
    ldr     r0, =3 * 512
    adds    poly, r0
1:  .rept 8
        first_layers_1024
    .endr
    repeat_below POLY_END, 1b
.endm

@ Span 256, for n = 512, whose twiddle is 1. Results are within 2q of 3q.
.macro first_pass_512
    ldr     r4, =512
    ldr     r6, =3 * Q * EACH_LANE
    adds    r3, poly, r4
1:  .rept 8
        ldr     r0, [poly]
        ldr     r1, [poly, r4]
        adds    r0, r6
        add_subtract r0, r1, r2
        str     r2, [poly, r4]
        stm     poly!, {r0}
    .endr
    cmp     poly, r3
    bne     1b
.endm

@ r8-r10  a block's twiddles     r11, r12  constants of `recentre`     lr  the next block's twiddles
.macro next_block
    mov     r6, lr
    ldm     r6!, {r0-r2}
    mov     lr, r6
    mov     r8, r0
    mov     r9, r1
    mov     r10, r2
.endm

@ Butterflies on the next \count words of each slot.
.macro columns count, reach
    .rept \count
        two_layers shared, \reach, 2, 1, r11, r12
        .set    origin, origin + 4
    .endr
.endm

@ Spans 2 \span and \span. Every pass reads the same table from its start.
.macro middle_pass span
    .set    stride, 2 * \span
    .set    origin, 0
    ldr     poly, [sp, #POLY]
    ldr     r0, [sp, #TWIDDLES]
    mov     lr, r0
1:  .if \span == 64
        next_block
        adds    poly, #255
        adds    poly, #3 * stride - 255
        movs    r0, #stride
        adds    r0, poly
        str     r0, [sp, #LIMIT]
2:      columns 4, stepping
        adds    poly, #origin
        repeat_below LIMIT, 2b
    .else
        .rept 128 / (4 * stride)
            next_block
            columns (stride/4), near
            .set    origin, origin + 3 * stride
        .endr
        adds    poly, #origin
    .endif
    repeat_below POLY_END, 1b
.endm

@ Spans 2 and 1, and the twist, on the four entries at `poly` + \at. r6 walks through the table.
.macro last_layers at
    ldrh    r0, [poly, #\at + 4]
    ldrh    r1, [poly, #\at + 6]
    ldm     r6!, {r2, r3}
    multiply r0, r2
    multiply r1, r2
    ldrh    r2, [poly, #\at + 2]
    add_subtract r2, r1, r4
    multiply r2, r3
    ldm     r6!, {r1}
    multiply r4, r1
    ldrh    r3, [poly, #\at]
    adds    r3, q                       @ keeps the results within the range of `multiply`
    add_subtract r3, r0, r1
    add_subtract r3, r2, r0
    ldm     r6!, {r2}
    multiply_canonical r3, r2
    strh    r3, [poly, #\at]
    add_subtract r1, r4, r2
    ldm     r6!, {r3, r4}
    multiply_canonical r0, r3
    strh    r0, [poly, #\at + 2]
    multiply_canonical r1, r4
    strh    r1, [poly, #\at + 4]
    ldm     r6!, {r3}
    multiply_canonical r2, r3
    strh    r2, [poly, #\at + 6]
.endm

.macro last_pass
    ldr     r6, =twist_1024
    rewind
    bne     1f
    ldr     r6, =twist_512
1:  .irp at, 0, 8, 16, 24, 32, 40, 48, 56
        last_layers \at
    .endr
    adds    poly, #64
    repeat_below POLY_END, 1b
.endm

function hs_intt
    open_transform inverse_1024, inverse_512
    rewind
    bne     .Lnewhope
    first_pass_512
    b       .Lmiddle
.Lnewhope:
    first_pass_1024
.Lmiddle:
    load_constant r11, LANE_QUOTIENTS, r0
    load_constant r12, LANE_CENTRE, r0
    pool
    middle_pass 64
    middle_pass 16
    middle_pass 4
    last_pass
    close_transform
end_function hs_intt

    .section .rodata.intt, "a"
    .global reversed_six_bits
#include "m0_inverse.inc"
