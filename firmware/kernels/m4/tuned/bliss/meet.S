/* hs_bliss_add_and_meet, at under seven cycles a word. */
#include "../assembly.inc"

v        .req r0
added    .req r1
met      .req r2
count    .req r3
sign     .req r4
sum_low  .req r5
sum_high .req r6

/* Each store follows the next words' loads, whose stall it fills. */
.macro two_words at, first, second, unstored:vararg
    ldr.w   \first, [v, #\at]
    ldr.w   \second, [v, #\at + 4]
    ldr.w   r11, [added, #\at]
    ldr.w   r12, [added, #\at + 4]
    ldr.w   lr, [met, #\at]
    ldr.w   count, [met, #\at + 4]
    .set behind, 8
    .irp word, \unstored
    .ifnb \word
    str.w   \word, [v, #\at - behind]
    .set behind, 4
    .endif
    .endr
    mla     \first, r11, sign, \first
    mla     \second, r12, sign, \second
    smlal   sum_low, sum_high, \first, lr
    smlal   sum_low, sum_high, \second, count
.endm

#define LONG_STEP 16

/* The sign is on the stack. */
function HS_IN_SET(bliss_add_and_meet)
    push.w  {r4-r11, lr}
    ldr.w   sign, [sp, #36]
    movs    sum_low, #0
    movs    sum_high, #0
    add.w   r7, v, count, lsl #2
    vmov    s0, r7
    ands.w  count, count, #LONG_STEP - 1
    beq.w   2f
1:  ldr.w   r7, [v]
    ldr.w   r8, [added], #4
    ldr.w   r9, [met], #4
    mla     r7, r8, sign, r7
    smlal   sum_low, sum_high, r7, r9
    str.w   r7, [v], #4
    subs    count, #1
    bne     1b
2:  vmov    count, s0
    cmp     v, count
    beq     4f
3:  two_words 0, r7, r8
    .irp at, 8, 24, 40
    two_words \at, r9, r10, r7, r8
    two_words (\at + 8), r7, r8, r9, r10
    .endr
    two_words 56, r9, r10, r7, r8
    str.w   r9, [v, #56]
    str.w   r10, [v, #60]
    adds    v, #4 * LONG_STEP
    adds    added, #4 * LONG_STEP
    vmov    count, s0
    adds    met, #4 * LONG_STEP
    cmp     v, count
    bne.w   3b
4:  mov     r0, sum_low
    mov     r1, sum_high
    pop.w   {r4-r11, pc}
end_function HS_IN_SET(bliss_add_and_meet)
