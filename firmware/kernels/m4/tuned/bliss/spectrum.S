/* As core/systems/bliss/spectrum.c. Every result is left in the top half of its register. */
#include "../assembly.inc"
#include "bliss_constants.h"
#include "m4_constants.h"

#define N 512

q_inverse .req r10
q         .req r11
rounding  .req r12

.macro use_modulus
    constant q_inverse, BLISS_Q_INVERSE
    movw    q, #Q
    movw    rounding, #2 * Q
.endm

/* out = a b / F, where `halves` says which half of each. */
.macro over_factor out, halves, a, b
    smul\halves \out, \a, \b
    mul     \out, \out, q_inverse
    smlatb  \out, \out, q, rounding
.endm

/* Overwrites `other`. */
.macro multiply_words word, other
    over_factor lr, bb, \word, \other
    over_factor \other, tt, \word, \other
    pkhtb   \word, \other, lr, asr #16
.endm

/* r0 = spectrum, r1 = other */
function HS_IN_SET(bliss_multiply)
    push.w  {r4-r11, lr}
    use_modulus
    add.w   r2, r0, #2 * N
    vmov    s0, r2
1:  .rept 4
    ldm.w   r0, {r2-r5}
    ldm.w   r1!, {r6-r9}
    multiply_words r2, r6
    multiply_words r3, r7
    multiply_words r4, r8
    multiply_words r5, r9
    stm.w   r0!, {r2-r5}
    .endr
    vmov    r2, s0
    cmp.w   r0, r2
    bne.w   1b
    pop.w   {r4-r11, pc}
end_function HS_IN_SET(bliss_multiply)

inverse  .req r4
spectrum .req r5
running  .req r6                        @ the product so far, and then its inverse
bound    .req r7

/* `earlier` holds the products of the entries before each of the two in `word`. */
.macro peel word, earlier
    over_factor r8, tt, running, \earlier
    over_factor running, tt, running, \word
    over_factor \earlier, tb, running, \earlier
    over_factor running, tb, running, \word
    pkhtb   \word, r8, \earlier, asr #16
.endm

/* r0 = inverse, r1 = spectrum */
function HS_IN_SET(bliss_invert)
    push.w  {r3-r11, lr}                @ r3's place holds the verdict
    mov.w   inverse, r0
    mov.w   spectrum, r1
    add.w   bound, inverse, #2 * N
    use_modulus
    constant running, (BLISS_FACTOR << 16)
1:  ldm.w   spectrum!, {r0-r3}
    .irp word, r0, r1, r2, r3
    over_factor r8, tb, running, \word
    pkhtb   r9, r8, running, asr #16
    str.w   r9, [inverse], #4
    over_factor running, tt, r8, \word
    .endr
    cmp.w   inverse, bound
    bne.w   1b

    smultt  r0, running, running
    rsb.w   r0, r0, #0
    lsr.w   r0, r0, #31
    str.w   r0, [sp]
    mov.w   r0, sp
    bl      hs_declassify_word
    use_modulus

    mov.w   r8, running
    .set bit, 12                        @ the top one, 13, is done
    .rept 13
    over_factor running, tt, running, running
    .if (Q - 2) >> bit & 1
    over_factor running, tt, running, r8
    .endif
    .set bit, bit - 1
    .endr

    sub.w   bound, inverse, #2 * N
2:  ldmdb   spectrum!, {r0, r1}
    ldmdb   inverse, {r2, r3}
    peel    r1, r3
    peel    r0, r2
    stmdb   inverse!, {r0, r1}
    cmp.w   inverse, bound
    bne.w   2b
    pop.w   {r0, r4-r11, pc}
end_function HS_IN_SET(bliss_invert)
