/* The inner loop of uniform.c: spectrum += a * secret, for each word a of a block that is below 5q.
 * Only those public words steer its branches. The reduction cancels the factor that both SPECTRUM
 * operands carry, and leaves a SUM in [0, q). */
#include "plantard.inc"

#define add_accepted HS_IN_SET(add_accepted)

    .equ    BLOCK_BYTES, 168
    .equ    WORDS_A_TURN, 7

@ r0  offset of the entry     r2  end of secret     r4, r5  operands     r12  5q
@ r1  end of spectrum         r3  words of a        r6  1 / q            lr   end of the block
function add_accepted
    push    {r4-r7, lr}
    load_constant r12, 5 * Q, r4
    load_constant lr, BLOCK_BYTES, r4
    add     lr, r3
    ldr     r6, =Q_INVERSE
    ldr     q, =Q
1:  .set    word, 0
    .rept WORDS_A_TURN
        ldrh    r4, [r3, #2 * word]
        cmp     r4, r12
        bhs     2f
        ldrh    r5, [r2, r0]
        muls    r4, r5
        ldrh    r5, [r1, r0]
        adds    r4, r5
        reduce_product r4, r6
        strh    r4, [r1, r0]
        adds    r0, #2
        beq     3f
2:      .set    word, word + 1
    .endr
    adds    r3, #2 * WORDS_A_TURN
    cmp     r3, lr
    bne     1b
3:  pop     {r4-r7, pc}
end_function add_accepted
