/* The forward transform, with the twist inside its twiddles.
 *
 * In: any int16_t values; sample j is the coefficient of X^rev(j).
 * Out: SPECTRUM, in natural order, times -2^32, each within 2q + 6 of 3q.
 *
 * Spans grow from 1, two layers to a pass. A twiddle depends on the offset within a block, so the
 * two lanes differ, and the early passes visit every block with the same twiddles in registers. */
#include "butterfly.inc"

@ Spans 1 and 2, within two words. Products are summed before they are reduced, which takes any
@ input, applies the factor, and leaves results within q of 3q.
@ r6  where results go     r8-r12, lr  the constants of x2, x3, x2, x3, x0 and x1
.macro first_layers
    ldm     poly!, {r0, r1}
    sxth    r2, r1
    asrs    r1, #16
    mov     r3, r8
    muls    r3, r2
    mov     r4, r9
    muls    r4, r1
    adds    r3, r4                      @ w' (x2 + w x3)
    mov     r4, r10
    muls    r2, r4
    mov     r4, r11
    muls    r1, r4
    adds    r1, r2                      @ w" (x2 - w x3)
    reduce_signed r3
    reduce_signed r1
    join    r3, r3, r1

    sxth    r2, r0
    asrs    r0, #16
    mov     r4, r12
    muls    r2, r4
    mov     r4, lr
    muls    r0, r4
    add_subtract r2, r0, r1             @ x0 + w x1, x0 - w x1
    reduce_signed r2
    reduce_signed r1
    join    r0, r2, r1
    ldr     r4, =3 * Q * EACH_LANE
    adds    r0, r4

    add_subtract r0, r3, r1
    stm     r6!, {r0, r1}
.endm

@ Moves the next six twiddles to r8-r12 and lr. Clobbers r0-r2 and r6.
.macro hold_twiddles
    ldr     r6, [sp, #TWIDDLES]
    ldm     r6!, {r0-r2}
    mov     r8, r0
    mov     r9, r1
    mov     r10, r2
    ldm     r6!, {r0-r2}
    mov     r11, r0
    mov     r12, r1
    mov     lr, r2
    str     r6, [sp, #TWIDDLES]
.endm

.macro first_pass
    hold_twiddles
    movs    r6, poly
1:  .rept 8
        first_layers
    .endr
    repeat_below POLY_END, 1b
    pool
.endm

@ Spans \span and 2 \span, for each pair of offsets in turn.
.macro held_pass span, recentre
    .set    stride, 2 * \span
    .set    block_bytes, 4 * stride
    ldr     poly, [sp, #POLY]
1:  hold_twiddles
2:  .set    origin, 0
    .rept 4
        two_layers held, near, 1, \recentre
        .set    origin, origin + block_bytes
        .if origin == 128
            adds    poly, #origin
            .set    origin, 0
        .endif
    .endr
    ldr     r0, [sp, #POLY_END]
    subs    r0, poly, r0                @ once past the end, this is the offset just done
    branch_unless hs, 2b
    adds    r0, #4
    ldr     poly, [sp, #POLY]
    adds    poly, r0
    cmp     r0, #stride
    branch_unless eq, 1b
    pool
.endm

@ Spans r0 / 2 and r0, block by block. Too few blocks share twiddles for holding them to pay.
@ r8, r9  distances     r10, r11  constants of `recentre`     r12  the end of slot 3
.macro streamed_pass
    mov     r8, r0
    lsls    r0, #1
    negs    r0, r0
    mov     r9, r0
    ldr     poly, [sp, #POLY]
1:  add     poly, r8
    add     poly, r8
    add     poly, r8
    mov     r12, poly
    add     r12, r8
    ldr     r6, [sp, #TWIDDLES]
    .set    origin, 0
2:  .rept 4
        two_layers streamed, leaping, 1, 1, r10, r11
    .endr
    cmp     poly, r12
    branch_unless eq, 2b
    repeat_below POLY_END, 1b
    str     r6, [sp, #TWIDDLES]
.endm

@ Span 256 by itself, for n = 512. r8 is the end of the first half, and r4 its length.
.macro last_layer
    movs    r4, #1
    lsls    r4, #9
    adds    r0, poly, r4
    mov     r8, r0
1:  .rept 2
        ldr     r1, [poly, r4]
        split   r0, r1
        ldm     r6!, {r2, r3}
        multiply r0, r2
        multiply r1, r3
        join    r1, r0, r1
        ldr     r0, [poly]
        recentre r0, r2, r3, r10, r11
        add_subtract r0, r1, r2
        str     r2, [poly, r4]
        stm     poly!, {r0}
    .endr
    cmp     poly, r8
    bne     1b
.endm

function hs_ntt
    open_transform forward_1024, forward_512
    first_pass
    held_pass 4, recentre=0
    held_pass 16, recentre=1

    load_constant r10, LANE_QUOTIENTS, r0
    load_constant r11, LANE_CENTRE, r0
    movs    r0, #2 * 64
.Lstreamed:
    streamed_pass
    rewind
    beq     .Lodd_layer
    mov     r0, r8
    lsls    r0, #2                      @ the next pass's slots are as long as this one's blocks
    cmp     r0, r1
    branch_unless eq, .Lstreamed
    close_transform
.Lodd_layer:
    last_layer
    close_transform
end_function hs_ntt

    .section .rodata.ntt, "a"
#include "m0_forward.inc"
