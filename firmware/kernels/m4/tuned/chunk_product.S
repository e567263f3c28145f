/* A block of SHAKE-128, straight into a chunk of a * secret + error. See chunks.h. */
#include "chunks.h"
#include "squeeze.inc"

end .req lr

.macro accept_word
    cmp     a, limit
    bhs     1f
    add_product
    strh.w  a, [sum], #2
    cmp.w   sum, end
    beq.w   2f
    ldrsh.w e, [sum]
    ldrsh.w s, [secret, #2]!
1:
.endm

function hs_add_chunk_product
    push.w  {r4-r11, lr}
    mov     end, r3
    accept_block
2:  mov.w   r0, sum
    pop.w   {r4-r11, pc}
end_function hs_add_chunk_product
