/* Algorithm 4 of de Clercq, Roy, Vercauteren and Verbauwhede, as our own code. A word always holds
 * both inputs of a butterfly: each layer reads two words and regroups their four results for the
 * next. Every value is in [0, q), so nothing can overflow.
 *
 *     void NAME(uint16_t *polys, const uint16_t *layer_roots, size_t n)
 *
 *     r0  the first polynomial    r3   q in both lanes    r8   w           r11  its bytes
 *     r1  a word of it            r12  q                  r9   w's step    lr   its end
 *     r2  the words' span, bytes  r4-r7  scratch          r10  offset j    [sp] the next root */
#include "kernels/paper/function.inc"
#include "paper_constants.h"

poly    .req r0
at      .req r1
span    .req r2
qq      .req r3
w       .req r8
step    .req r9
offset  .req r10
bytes   .req r11
q       .req r12
finish  .req lr

@ \x mod q. The division takes longer for a larger quotient.
.macro modulo x, tmp
    udiv    \tmp, \x, q
    mls     \x, \tmp, q, \x
.endm

@ Both lanes: [0, 2q) -> [0, q)
.macro fold_lanes x, tmp
    usub16  \tmp, \x, qq
    sel     \x, \tmp, \x
.endm

@ (u1, t1), (u2, t2) -> (u1 + w t1, u2 + w t2), (u1 - w t1, u2 - w t2)
.macro two_butterflies
    ldr     r4, [at]
    ldr     r5, [at, span]
    smultb  r6, r4, w
    smultb  r7, r5, w
    pkhbt   r4, r4, r5, lsl #16
    modulo  r6, r5
    modulo  r7, r5
    orr     r6, r6, r7, lsl #16
    add     r5, r4, qq
    add     r4, r4, r6
    sub     r5, r5, r6
    fold_lanes r4, r6
    fold_lanes r5, r6
    str     r5, [at, span]
    str     r4, [at]
.endm

@ (u, t) -> (u + w t, u - w t)
.macro last_butterfly
    ldr     r4, [at]
    smultb  r6, r4, w
    modulo  r6, r5
    sub     r5, q, r6
    pkhbt   r4, r4, r4, lsl #16
    add     r4, r4, r6
    add     r4, r4, r5, lsl #16
    fold_lanes r4, r6
    str     r4, [at]
.endm

@ Runs \body at the same place in each of \count polynomials, which lie one after another.
.macro in_each count, body
    .rept \count - 1
        \body
        add     at, at, bytes
    .endr
    \body
    .if \count == 3
        sub     at, at, bytes, lsl #1
    .endif
.endm

.macro start_layer
    ldr     r4, [sp]
    ldrh    step, [r4], #2
    ldrh    w, [r4]
    str     r4, [sp]
.endm

.macro next_twiddle
    mul     w, w, step
    modulo  w, r4
.endm

.macro packed_transform name, count
function \name
    push    {r1, r4-r11, lr}
    movw    q, #Q
    orr     qq, q, q, lsl #16
    lsl     bytes, r2, #1
    add     finish, poly, bytes
    mov     span, #4
1:  start_layer
    mov     offset, #0
2:  add     at, poly, offset
3:  in_each \count, two_butterflies
    add     at, at, span, lsl #1
    cmp     at, finish
    blo     3b
    next_twiddle
    add     offset, offset, #4
    cmp     offset, span
    bne     2b
    lsl     span, span, #1
    cmp     span, bytes
    bne     1b

    start_layer
    mov     at, poly
4:  in_each \count, last_butterfly
    next_twiddle
    add     at, at, #4
    cmp     at, finish
    bne     4b
    pop     {r1, r4-r11, pc}
end_function \name
.endm

packed_transform packed_ntt, 1
packed_transform packed_three_ntts, 3
