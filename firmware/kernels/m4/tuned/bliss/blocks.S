/* hs_bliss_blocks, on a stream that is set up once for all of them. */
#include "../chacha20.inc"

next_block .req s28
blocks_end .req s29

/* r0 = blocks, r1 = count, r2 = seed, r3 = counter; the tag is on the stack. */
function HS_IN_SET(bliss_blocks)
    ldrb.w  r12, [sp]
    open_stream
    add.w   r1, r0, r1, lsl #6
    vmov    next_block, blocks_end, r0, r1
    mov.w   r0, r2
    mov.w   r1, r3
    mov.w   r2, r12
    mov.w   r3, #0
    bl      chacha20_start
1:  bl      chacha20_next
    vmov    r8, r10, next_block, blocks_end
    .set index, 0
    .rept 16
    keystream r0, index, r9
    str.w   r0, [r8], #4
    .set index, index + 1
    .endr
    vmov    next_block, r8
    cmp.w   r8, r10
    bne.w   1b
    close_stream
end_function HS_IN_SET(bliss_blocks)
