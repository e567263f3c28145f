/* Centred binomial noise: k = 16 for n = 1024, and k = 24 for n = 512.
 *
 * A batch is the fewest blocks of keystream that hold whole samples: one block for 16 samples, or
 * three for 32. */
#include "binomial.inc"
#include "chacha20.inc"

@ r0  where samples go     r4  k = 24: the distance between two samples' coefficients     r12  q
@ binomial.inc has the others.

@ The frame, above the stream. It holds constants too, since no literal pool is within reach.
    .equ    POLY, STREAM_BYTES
    .equ    BATCH, STREAM_BYTES + 4
    .equ    CONSTANTS, STREAM_BYTES + 8
    .equ    REVERSAL, STREAM_BYTES + 12
    .equ    MODULUS, STREAM_BYTES + 16
    .equ    FRAME_BYTES, STREAM_BYTES + 20

.macro load_keystream into, index
    find_word ((\index)%16)
    ldr     \into, [sp, #BLOCK_BYTES * (blocks - 1 - (\index) / 16) + place]
.endm

@ The coefficient at r0 + \offset gains the sample in r1, and q to stay positive.
.macro add_sample offset
    ldrh    r2, [r0, \offset]
    adds    r1, r2
    add     r1, r12
    strh    r1, [r0, \offset]
.endm

@ Stores batch number r1, in the order drawn.
.macro store_batch k
    lsls    r1, #3 + \k / 8             @ 32 or 64 bytes each
    adds    r0, r1
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        .if \k == 16
            sample_16 \i
            strh    r1, [r0, #2 * \i]
        .else
            first_sample_24 \i
            strh    r1, [r0, #4 * \i]
            second_sample_24 \i
            strh    r1, [r0, #4 * \i + 2]
        .endif
    .endr
.endm

@ Adds batch number r1 to coefficients that lie in bit-reversed order.
.macro add_batch k
    ldr     r2, [sp, #stream + REVERSAL]
    ldrb    r1, [r2, r1]
    .if \k == 16
        lsls    r1, #1
    .else
        lsrs    r1, #1                  @ four bits, doubled
        movs    r4, #1
        lsls    r4, #9
    .endif
    adds    r0, r1
    ldr     r2, [sp, #stream + MODULUS]
    mov     r12, r2
    .irp i, 0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15
        .if \k == 16
            sample_16 \i
            add_sample #0
            adds    r0, #128
        .else
            first_sample_24 \i
            add_sample #0
            second_sample_24 \i
            add_sample r4
            adds    r0, #32
        .endif
    .endr
.endm

@ r1  polynomial     r2  seed     r3  tag
.macro open_stream k
    movs    r4, #0
    ldr     r5, =constants_\k
    ldr     r6, =reversed_six_bits
    ldr     r7, =Q
    push    {r1, r4-r7}
    sub     sp, #STREAM_BYTES
    movs    r0, r2
    movs    r1, #0
    movs    r2, r3
    movs    r3, #0
    bl      chacha20_open
.endm

@ Draws a whole polynomial, handing each batch to \use, and returns.
.macro draw k, batch_blocks, batches, use
    .set    blocks, \batch_blocks
    open_stream \k
    b       .Lbatch\@
    .ltorg
.Lbatch\@:
    .set    stream, 0
    .rept blocks
        push_keystream stream
        .set    stream, stream + BLOCK_BYTES
    .endr
    ldr     r0, [sp, #stream + CONSTANTS]
    load_counting_constants \k
    ldr     r0, [sp, #stream + POLY]
    ldr     r1, [sp, #stream + BATCH]
    \use    \k
    add     sp, #stream
    ldr     r1, [sp, #BATCH]
    adds    r1, #1
    str     r1, [sp, #BATCH]
    cmp     r1, #\batches
    beq     .Ldrawn\@
    .if \k == 16
        b       .Lbatch\@
    .else
        bl      .Lbatch\@               @ for its reach
    .endif
.Ldrawn\@:
    add     sp, #FRAME_BYTES
    erase_released (FRAME_BYTES+stream)
    restore_and_return
.endm

.macro sampler name, use
function \name
    save_registers
    test_n  r0
    branch_unless ne, .Ljarjar\@
    draw    16, 1, 64, \use
.Ljarjar\@:
    draw    24, 3, 16, \use
end_function \name
.endm

    sampler hs_noise, store_batch
    sampler hs_add_noise, add_batch

    .section .rodata.noise, "a"
    .balign 4
constants_16:
    counting_constants 16
constants_24:
    counting_constants 24
