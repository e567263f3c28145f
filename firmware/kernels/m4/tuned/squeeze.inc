/* A block of SHAKE-128, word by word. The file that includes this defines accept_word, which
 * finds the word in `a`. The arguments are r0 = state, r1 = sum and r2 = secret. */
#include "forms.h"
#include "keccak.inc"

#define RATE_LANES 21

t         .req r0
sum       .req r1
secret    .req r2
a         .req r3
limit     .req r4
even      .req r5
odd       .req r6
s         .req r7                       @ the entries that the next word will meet
e         .req r8
state     .req r9
q         .req r10
q_inverse .req r11
half_step .req r12

    require ((UNIFORM_LIMIT + 1) * SPECTRUM_BOUND < 0x7fff0000), "a product could overflow"

/* (a s + e) / q mod 2^32 is the fraction of a turn that -(a s + e) / 2^32 mod q is of q, to
 * within half a step. So the top word of its product with q is that residue, in [0, q). */
.macro add_product
    mla     a, a, s, e
    mla     a, a, q_inverse, half_step
    umull   e, a, a, q
.endm

/* With the odd bytes held one byte to the left, selecting bytes completes the four words. */
.macro accept_lane x, y
    ldrd    even, odd, [state, #8 * (\x + 5 * \y)]
    find_pending on_word, \x, \y, 0
    turn    even, on_word
    find_pending on_word, \x, \y, 1
    turn    odd, (on_word + 8)
    bits_to_bytes even, odd, t, 8
    sel     t, even, odd                @ words 0 and 2
    sel     odd, odd, even              @ words 1 and 3, a byte to the left
    uxth.w  a, t
    accept_word
    ubfx    a, odd, #8, #16
    accept_word
    lsr.w   a, t, #16
    accept_word
    uxth.w  a, odd, ror #24
    accept_word
.endm

.macro accept_block
    mov     state, r0
    mov.w   t, #0x00ff00ff
    uadd8   t, t, t                     @ sets the flags that select the even bytes
    movw    limit, #UNIFORM_LIMIT
    movw    q, #Q
    constant q_inverse, Q_INVERSE
    constant half_step, HALF_STEP
    ldrsh.w e, [sum]
    ldrsh.w s, [secret]
    .set lane, 0
    .rept RATE_LANES
    accept_lane (lane % 5), (lane / 5)
    .set lane, lane + 1
    .endr
.endm
