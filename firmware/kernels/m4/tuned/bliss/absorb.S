/* hs_bliss_xor_block. A lane is four values with a zero byte after each, so sorting the bits of one
 * word gives both of its halves (see keccak.inc). */
#include "../keccak.inc"

state .req r0
t     .req r12

/* Each byte's even bits go to its low nibble, and its odd bits to its high one. */
.macro absorb lane, values
    ldr.w   r2, [state, #8 * \lane]
    ldr.w   r3, [state, #8 * \lane + 4]
    swap_bits \values, \values, t, 1, 0x22222222
    swap_bits \values, \values, t, 2, 0x0c0c0c0c
    and.w   t, \values, #0x0f0f0f0f
    and.w   \values, \values, #0xf0f0f0f0
    find_pending on_word, (\lane % 5), (\lane / 5), 0
    turned  eor, r2, r2, t, (-on_word)
    find_pending on_word, (\lane % 5), (\lane / 5), 1
    turned  eor, r3, r3, \values, (-on_word - 4)
    str.w   r2, [state, #8 * \lane]
    str.w   r3, [state, #8 * \lane + 4]
.endm

/* r1 = w */
function HS_IN_SET(bliss_xor_block)
    push.w  {r4-r6, lr}
    .irp lane, 0, 3, 6
    ldm.w   r1!, {r4-r6}
    absorb  \lane, r4
    absorb  (\lane + 1), r5
    absorb  (\lane + 2), r6
    .endr
    pop     {r4-r6, pc}
end_function HS_IN_SET(bliss_xor_block)
