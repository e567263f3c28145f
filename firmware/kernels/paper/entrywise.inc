/* Entry-by-entry passes, two coefficients a word, for either core. Section 4.1 of the paper.
 * Counts are multiples of 4.
 *
 *     r0  the result        r1, r2  operands        lr  the end of the result
 *     r4  the upper lane    r5  the lower lane      r6, r7  scratch */
#include "kernels/paper/arithmetic.inc"

@ Repeats the macro call \body for each word of the \count coefficients at r0, then stores r4.
.macro entrywise name, count, body:vararg
function \name
    push    {r4-r7, lr}
    lsls    \count, \count, #1
    adds    \count, \count, r0
    mov     lr, \count
    load_constants
1:
    .rept 2
        \body
        stm     r0!, {r4}
    .endr
    cmp     r0, lr
    bne     1b
    pop     {r4-r7, pc}
end_function \name
.endm

.macro montgomery_lanes
    montgomery r5, r5, r7
    montgomery r4, r4, r7
.endm

@ The coefficient times the factor at r1, and times 7 if \sevenfold. Both are below 2^15.
.macro scale_word sevenfold=0, exact=0
    ldr     r4, [r0]
#if THUMB2
    ldr     r6, [r1], #4
    smulbb  r5, r4, r6
    smultt  r4, r4, r6
#else
    ldm     r1!, {r6}
    split_lanes r5, r4
    split_lanes r7, r6
    times   r5, r7
    times   r4, r6
#endif
    .if \sevenfold
        movs    r6, #7
        times   r5, r6
        times   r4, r6
    .endif
    montgomery_lanes
    .if \exact
        fold    r5, r7
        fold    r4, r7
    .endif
    join_lanes r5, r4
.endm

@ The first reduction leaves the operand at r2 times R, which the second takes out again.
.macro multiply_word
    ldm     r2!, {r4}
    ldr     r6, =R_SQUARED
    split_lanes r5, r4
    times   r5, r6
    times   r4, r6
    montgomery_lanes
    ldm     r1!, {r6}
    split_lanes r7, r6
    times   r5, r7
    times   r4, r6
    montgomery_lanes
    join_lanes r5, r4
.endm

@ The lanes are added together: two reduced values cannot carry.
.macro add_word
    ldm     r1!, {r6}
    ldr     r4, [r0]
    adds    r4, r4, r6
    barrett_lanes r4, r5, r7
.endm
