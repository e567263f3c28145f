/* A negacyclic NTT for either core, from natural to bit-reversed order, with values in [0, q).
 * It is right and constant time, but slow. Try merging two layers, or fewer reductions.
 *
 * r0  the butterfly's first entry    r4  q          r7  the span, in bytes    r9   the block's end
 * r1-r3  scratch                     r5  twiddle    r8  the next twiddle      r10  the end of poly
 * r6  -1 / q mod 2^16 */
#define N         1024
#define Q         12289
#define Q_INVERSE 12287
#define ROOT      7

    .syntax unified
    .thumb

@ [-q, q) -> [0, q), with no branch. Clobbers r3.
.macro lift x
    asrs    r3, \x, #31
    ands    r3, r4
    adds    \x, r3
.endm

    .text
    .balign 4
    .global ntt
    .type   ntt, %function
ntt:                                    @ void ntt(uint16_t poly[N])
    push    {r4-r7, lr}
    mov     r1, r8
    mov     r2, r9
    mov     r3, r10
    push    {r1-r3}
    ldr     r4, =Q
    ldr     r6, =Q_INVERSE
    ldr     r7, =N
    ldr     r1, =twiddles
    mov     r8, r1
    lsls    r1, r7, #1
    adds    r1, r0
    mov     r10, r1
.Lblock:
    mov     r1, r8
    ldm     r1!, {r5}
    mov     r8, r1
    adds    r1, r0, r7
    mov     r9, r1
.Lbutterfly:
    ldrh    r2, [r0, r7]
    muls    r2, r5
    movs    r3, r2                      @ Montgomery's reduction
    muls    r3, r6
    uxth    r3, r3
    muls    r3, r4
    adds    r2, r3
    lsrs    r2, #16
    subs    r2, r4
    lift    r2
    ldrh    r1, [r0]
    subs    r1, r2
    lift    r1
    strh    r1, [r0, r7]
    ldrh    r1, [r0]
    adds    r1, r2
    subs    r1, r4
    lift    r1
    strh    r1, [r0]
    adds    r0, #2
    cmp     r0, r9
    bne     .Lbutterfly
    adds    r0, r7
    cmp     r0, r10
    bne     .Lblock
    ldr     r1, =2 * N                  @ the next layer
    subs    r0, r1
    lsrs    r7, #1
    cmp     r7, #1
    bne     .Lblock
    pop     {r1-r3}
    mov     r8, r1
    mov     r9, r2
    mov     r10, r3
    pop     {r4-r7, pc}
    .size   ntt, . - ntt

@ ROOT^rev(i) 2^16 mod q, for i from 1, worked out by the assembler.
    .section .rodata
    .balign 4
twiddles:
    .set    i, 1
    .rept   N - 1
    .set    value, (1 << 16) % Q
    .set    power, ROOT
    .set    bit, N / 2
    .rept   10
    .if     i & bit
    .set    value, value * power % Q
    .endif
    .set    power, power * power % Q
    .set    bit, bit / 2
    .endr
    .word   value
    .set    i, i + 1
    .endr
