/* The layers of the transform on the M4, after section 4.2 of "A new hope on ARM Cortex-M": three
 * passes, each of which takes eight coefficients through three layers. At n = 1024 the tenth layer
 * rides on the second half of the third pass.
 *
 *     r0  coefficients      r1  a layer's twiddles     r2  scratch     r3, r12  constants
 *     r4-r11  the eight coefficients                   lr  groups of eight done in this pass
 *     [sp]  the table of omegas */
#include "kernels/paper/arithmetic.inc"
#include "kernels/paper/bounds.inc"

group .req lr

@ (a, b) -> (a + b, (a - b) w), with w at r1 + \at. The offset is 4q, where the paper has 3q,
@ because a shifted q needs no register of its own.
.macro butterfly a, b, at, reduces
    add     r2, \a, q, lsl #2
    sub     r2, r2, \b
    add     \a, \a, \b
    ldrh    \b, [r1, #\at]
    times   r2, \b
    montgomery \b, r2, \b
    .if \reduces
        barrett \a, r2
    .endif
.endm

@ (a, b) -> (a + b, a - b), both reduced.
.macro last_butterfly a, b
    add     r2, \a, q, lsl #1
    add     r2, r2, q
    add     \a, \a, \b
    sub     \b, r2, \b
    barrett \a, r2
    barrett \b, r2
.endm

@ Points r1 at the twiddles of the pass that starts at layer \first, for its layer \first + \step.
.macro find_twiddles first, step
    ldr     r1, [sp]
    .if \first
        lsr     r2, group, #\first
        add     r1, r1, r2, lsl #3 - \step
    .else
        add     r1, r1, group, lsl #3 - \step
    .endif
.endm

@ Odd layers reduce their sums. With \ends, the third layer is the last of the transform.
.macro three_layers first, ends
    .set .Lodd, \first & 1
    bound_layer 4*Q, .Lodd
    find_twiddles \first, 0
    butterfly r4, r5, 0, .Lodd
    butterfly r6, r7, 2, .Lodd
    butterfly r8, r9, 4, .Lodd
    butterfly r10, r11, 6, .Lodd

    bound_layer 4*Q, 1-.Lodd
    find_twiddles \first, 1
    butterfly r4, r6, 0, 1-.Lodd
    butterfly r5, r7, 0, 1-.Lodd
    butterfly r8, r10, 2, 1-.Lodd
    butterfly r9, r11, 2, 1-.Lodd

    .if \ends
        bound_last_layer 3*Q
        last_butterfly r4, r8
        last_butterfly r5, r9
        last_butterfly r6, r10
        last_butterfly r7, r11
    .else
        bound_layer 4*Q, .Lodd
        find_twiddles \first, 2
        butterfly r4, r8, 0, .Lodd
        butterfly r5, r9, 0, .Lodd
        butterfly r6, r10, 0, .Lodd
        butterfly r7, r11, 0, .Lodd
    .endif
.endm

@ Applies \access to each of the eight coefficients, which lie 2^\first apart from r0 + \base.
.macro each_of_eight access, first, base=0
    .set .Lat, \base
    .irp x, r4, r5, r6, r7, r8, r9, r10, r11
        \access \x, [r0, #.Lat]
        .set .Lat, .Lat + (2 << \first)
    .endr
.endm

@ Layer 9 of 10: pairs each of the eight, from the second half, with its finished partner.
.macro join_halves first
    bound_last_layer 3*Q
    .set .Lat, 0
    .irp x, r4, r5, r6, r7, r8, r9, r10, r11
        ldrh    r1, [r0, #.Lat]
        last_butterfly r1, \x
        strh    r1, [r0, #.Lat]
        .set .Lat, .Lat + (2 << \first)
    .endr
.endm

@ Layers \first to \first + 2, until `group` reaches \until. Coefficients start at r0 + \base.
.macro pass first, until, base=0, ends=0, joins=0
1:  each_of_eight ldrh, \first, \base
    three_layers \first, \ends
    .if \joins
        join_halves \first
    .endif
    each_of_eight strh, \first, \base
    add     group, group, #1
    .if \first
        add     r0, r0, #2
        tst     group, #(1 << \first) - 1
        bne     1b
        add     r0, r0, #14 << \first   @ past the block's other seven eighths
    .else
        add     r0, r0, #16
    .endif
    cmp     group, #\until
    bne     1b
.endm

.macro rewind coefficients, to_group=0
    sub     r0, r0, #2 * \coefficients
    mov     group, #\to_group
.endm

.macro all_layers n
    bound_start
    mov     group, #0
    pass    0, \n/8
    rewind  \n
    pass    3, \n/8
    rewind  \n
    .if \n == 512
        pass    6, 64, ends=1
    .else
        .set .Lbound_before_halves, .Lbound
        pass    6, 64
        .set .Lbound, .Lbound_before_halves
        rewind  512, to_group=64
        pass    6, 128, base=1024, joins=1
    .endif
    pop     {r1, r4-r11, pc}
.endm

@ A function like hs_paper_layers in ring.h.
.macro layers name
function \name
    push    {r1, r4-r11, lr}
    movw    q, #Q
    movw    minus_q_inverse, #MINUS_Q_INVERSE
    lsl     minus_q_inverse, minus_q_inverse, #32 - R_BITS
    cmp     r2, #512
    beq     2f
    all_layers 1024
2:  all_layers 512
end_function \name
.endm
