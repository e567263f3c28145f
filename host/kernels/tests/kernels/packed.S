/* ML-KEM's forward transform for the M4: Plantard's multiplication on two coefficients a word,
 * with the first six layers merged in pairs. `plantard` comes with the ring. */
    .syntax unified
    .include "packed.inc"

    .global ntt
    .type   ntt, %function
ntt:
    push    {r4-r11, lr}
    ldr     r1, =plantard
    movw    r11, #3329
    movw    r12, #8 * 3329
    two_layers 128, 1
    two_layers 32, 4
    two_layers 8, 16

    add     lr, r0, #512
    add     r1, #4 * 64
1:  ldrd    r2, r3, [r0]
    ldr     r6, [r1], #4
    butterfly r2, r3, r6
    strd    r2, r3, [r0], #8
    cmp     r0, lr
    bne     1b
    pop     {r4-r11, pc}
