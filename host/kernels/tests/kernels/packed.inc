@ r11 holds q, and r12 8q. Clobbers r10.
.macro butterfly a, b, twiddle
    smulwb  r10, \twiddle, \b
    smulwt  \b, \twiddle, \b
    smlabb  r10, r10, r11, r12
    smlabb  \b, \b, r11, r12
    pkhtb   r10, \b, r10, asr #16
    usub16  \b, \a, r10
    uadd16  \a, \a, r10
.endm

@ Spans \span and \span / 2, whose first twiddle is number \first.
.macro two_layers span, first
    mov     r9, #\first
1:  ldr     r6, [r1, r9, lsl #2]
    add     r7, r1, r9, lsl #3
    ldrd    r7, r8, [r7]
    add     lr, r0, #\span
2:  ldr     r2, [r0]
    ldr     r3, [r0, #\span]
    ldr     r4, [r0, #2 * \span]
    ldr     r5, [r0, #3 * \span]
    butterfly r2, r4, r6
    butterfly r3, r5, r6
    butterfly r2, r3, r7
    butterfly r4, r5, r8
    str     r3, [r0, #\span]
    str     r4, [r0, #2 * \span]
    str     r5, [r0, #3 * \span]
    str     r2, [r0], #4
    cmp     r0, lr
    bne     2b
    add     r0, #3 * \span
    add     r9, #1
    cmp     r9, #2 * \first
    bne     1b
    sub     r0, #512
.endm
