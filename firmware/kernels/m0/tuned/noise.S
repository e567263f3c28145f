/* Centred binomial noise: k = 16 for n = 1024, and k = 24 for n = 512.
 *
 * A batch is the fewest blocks of keystream that hold whole samples: one block for 16 samples, or
 * three for 32. Ones are counted in each byte of a word at once. A product then gathers the four
 * counts, with their signs, in its top byte. */
#include "chacha20.inc"

@ r0  where samples go     r2  temporary       r5-r7   masks of bits, pairs and nibbles
@ r1  a word, its counts   r3  the same, k=24  r8-r10  multipliers    r11  ROUNDING    r12  q
@ r4  k=16: the multiplier; k=24: the distance between two samples' coefficients

@ The frame, above the stream. It holds constants too, since no literal pool is within reach.
    .equ    POLY, STREAM_BYTES
    .equ    BATCH, STREAM_BYTES + 4
    .equ    CONSTANTS, STREAM_BYTES + 8
    .equ    REVERSAL, STREAM_BYTES + 12
    .equ    MODULUS, STREAM_BYTES + 16
    .equ    FRAME_BYTES, STREAM_BYTES + 20

@ Keeps the lower bytes of a product, which may be negative, from borrowing from the top one.
    .equ    ROUNDING, 1 << 23

@ The multiplier that weighs bytes 0 to 3 with these signs.
#define WEIGHTS(s0, s1, s2, s3) ((s0) * 0x1000000 + (s1) * 0x10000 + (s2) * 0x100 + (s3))

@ Each byte of \counts = the ones in that byte of word \index of the batch.
.macro count_ones counts, index
    find_word ((\index)%16)
    ldr     \counts, [sp, #BLOCK_BYTES * (blocks - 1 - (\index) / 16) + place]
    lsrs    r2, \counts, #1
    ands    r2, r5
    subs    \counts, r2                 @ in each pair
    lsrs    r2, \counts, #2
    ands    r2, r6
    ands    \counts, r6
    adds    \counts, r2                 @ in each nibble
    lsrs    r2, \counts, #4
    adds    \counts, r2
    ands    \counts, r7
.endm

.macro top_byte sum
    add     \sum, r11
    asrs    \sum, #24
.endm

@ r1 = sample \index of a batch with k = 16.
.macro sample_16 index
    count_ones r1, \index
    muls    r1, r4
    top_byte r1
.endm

@ Samples 2 \pair and 2 \pair + 1 of a batch with k = 24 share their middle word.
@ r1 = the first of them.
.macro first_sample_24 pair
    count_ones r3, (3*\pair+1)
    mov     r2, r9
    muls    r3, r2                      @ byte 1 has the low half's ones, byte 3 the high half's
    count_ones r1, (3*\pair)
    mov     r2, r8
    muls    r1, r2
    lsls    r2, r3, #16
    subs    r1, r2
    top_byte r1
.endm

@ r1 = the second, given r3 from the first.
.macro second_sample_24 pair
    count_ones r1, (3*\pair+2)
    mov     r2, r10
    muls    r1, r2
    adds    r1, r3
    top_byte r1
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
    .if \k == 24
        ldm     r0!, {r1-r3}
        mov     r8, r1
        mov     r9, r2
        mov     r10, r3
    .endif
    ldm     r0!, {r3-r7}
    mov     r11, r3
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
constants_16:                           @ r11, r4-r7
    .word   ROUNDING, WEIGHTS(1, 1, -1, -1), 0x55555555, 0x33333333, 0x0f0f0f0f
constants_24:                           @ r8-r11, r4-r7
    .word   WEIGHTS(1, 1, 1, -1), WEIGHTS(0, 0, 1, 1), WEIGHTS(1, -1, -1, -1)
    .word   ROUNDING, 512, 0x55555555, 0x33333333, 0x0f0f0f0f
