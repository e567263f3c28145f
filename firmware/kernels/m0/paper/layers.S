/* hs_paper_layers for the M0, after section 4.1 of "A new hope on ARM Cortex-M": layers 0 and 1 are
 * merged, and the others work on two butterflies at a time, one in each lane of a word.
 * Eight low registers are too few to merge more.
 *
 *     r0  coefficients      r8   3q                   r10  the next twiddle
 *     r3, r12  constants    r9   the table of omegas  r11  the start of the polynomial
 *     lr  its end */
#include "kernels/paper/arithmetic.inc"
#include "kernels/paper/bounds.inc"

three_q .req r8
omegas  .req r9
twiddle .req r10
start   .req r11
finish  .req lr

/* ---- Layers 0 and 1:  r1  their twiddles;  r2  scratch;  r4-r7  four coefficients ---- */

@ (a, b) -> (a + b, (a - b) w), with w at r1 + \at.
.macro butterfly a, b, at
    subs    r2, \a, \b
    adds    \a, \a, \b
    add     r2, three_q
    ldrh    \b, [r1, #\at]
    times   r2, \b
    montgomery \b, r2, \b
.endm

.macro first_two_layers
    bound_layer 3*Q, 0
    bound_layer 3*Q, 1
    mov     twiddle, omegas
1:  ldr     r5, [r0]
    ldr     r7, [r0, #4]
    split_lanes r4, r5
    split_lanes r6, r7
    mov     r1, twiddle             @ layer 0 is twice as far into the table as layer 1
    mov     r2, omegas
    adds    r1, r1, r1
    subs    r1, r1, r2
    butterfly r4, r5, 0
    butterfly r6, r7, 2
    mov     r1, twiddle
    butterfly r4, r6, 0
    butterfly r5, r7, 0
    adds    r1, #2
    mov     twiddle, r1
    barrett r4, r2
    barrett r5, r2
    join_lanes r4, r5
    join_lanes r6, r7
    stm     r0!, {r5, r7}
    cmp     r0, finish
    bne     1b
.endm

/* ---- The rest:  r1  the butterflies' span in bytes;  r2  w;  [sp]  the end of the block ---- */

@ r6 = both sums. r5, r4 = the lower and the upper difference, plus 3q.
.macro sums_and_differences reduces
    ldr     r4, [r0]
    ldr     r5, [r0, r1]
    adds    r6, r4, r5
    subs    r4, r4, r5
    .if \reduces
        barrett_lanes r6, r5, r7
    .endif
    sxth    r5, r4                  @ below 2^15 in size, since the sums fit 16 bits
    subs    r4, r4, r5              @ gives back what the lower lane borrowed
    asrs    r4, r4, #16
    add     r5, three_q
    add     r4, three_q
.endm

.macro store_both
    join_lanes r5, r4
    str     r4, [r0, r1]
    stm     r0!, {r6}
.endm

.macro layer reduces
    bound_layer 3*Q, \reduces
    mov     r0, start
    mov     twiddle, omegas
1:  mov     r4, twiddle
    ldrh    r2, [r4]
    adds    r4, #2
    mov     twiddle, r4
    adds    r4, r0, r1
    str     r4, [sp]
2:  sums_and_differences \reduces
    times   r5, r2
    times   r4, r2
    montgomery r5, r5, r7
    montgomery r4, r4, r7
    store_both
    ldr     r4, [sp]
    cmp     r0, r4
    bne     2b
    adds    r0, r0, r1
    cmp     r0, finish
    bne     1b
    lsls    r1, r1, #1
.endm

@ Sets Z if the next layer is the last, and leaves r2 at the end of its one block.
.macro test_for_last_layer
    bound_last_layer 3*Q
    mov     r2, start
    adds    r2, r2, r1
    adds    r4, r2, r1
    cmp     r4, finish
.endm

function hs_paper_layers
    push    {r4-r7, lr}
    mov     r4, r8
    mov     r5, r9
    mov     r6, r10
    mov     r7, r11
    push    {r3-r7}                 @ r3's slot is [sp]
    mov     start, r0
    mov     omegas, r1
    lsls    r2, r2, #1
    adds    r2, r2, r0
    mov     finish, r2
    load_constants
    ldr     r1, =3*Q
    mov     three_q, r1

    bound_start
    first_two_layers
    movs    r1, #8
.Lpair:
    at_most .Lbound, REDUCED_MAX, "a pair of layers must start reduced"
    layer   reduces=0
    test_for_last_layer
    beq     .Llast
    layer   reduces=1
    at_most .Lbound, REDUCED_MAX, "a pair of layers must end reduced"
    test_for_last_layer
    beq     .Llast
    b       .Lpair

.Llast:
    mov     r0, start
1:  sums_and_differences reduces=1
    barrett r5, r7
    barrett r4, r7
    store_both
    cmp     r0, r2
    bne     1b

    pop     {r3-r7}
    mov     r8, r4
    mov     r9, r5
    mov     r10, r6
    mov     r11, r7
    pop     {r4-r7, pc}
end_function hs_paper_layers
