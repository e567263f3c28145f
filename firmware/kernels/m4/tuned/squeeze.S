/* One block of SHAKE-128, straight from the state into a * secret + error.
 *
 *     size_t hs_add_block_product(const hs_keccak_state *, int16_t *sum, const int16_t *secret)
 *
 * Returns how many words were accepted. Reads one entry more than that from each polynomial. */
#include "squeeze.inc"

#define hs_add_block_product HS_IN_SET(add_block_product)

start .req lr

.macro accept_word
    cmp     a, limit
    bhs     1f
    add_product
    ldrsh.w e, [sum, #2]!
    ldrsh.w s, [secret, #2]!
    strh.w  a, [sum, #-2]
1:
.endm

function hs_add_block_product
    push.w  {r4-r11, lr}
    mov     start, sum
    accept_block
    sub.w   r0, sum, start
    lsr.w   r0, r0, #1
    pop.w   {r4-r11, pc}
end_function hs_add_block_product
