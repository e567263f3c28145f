/* ChaCha20: opening a stream, its rounds, and one block by itself. See chacha20.inc. */
#include "chacha20.inc"

.macro store_word register, word, block
    find_word \word
    str     \register, [sp, #\block + place]
.endm

@ Sets up the stream at SP. Clobbers every register.
@ r0  seed, of any alignment     r1  counter     r2, r3  nonce
function chacha20_open
    store_word r1, 12, START
    movs    r1, #0
    store_word r1, 13, START
    store_word r2, 14, START
    store_word r3, 15, START
    adr     r1, .Lsigma
    ldm     r1, {r1-r4}
    store_word r1, 0, START
    store_word r2, 1, START
    store_word r3, 2, START
    store_word r4, 3, START
    .irp word, 4, 5, 6, 7, 8, 9, 10, 11
        find_word \word
        add     r1, sp, #START + place
        .irp byte, 0, 1, 2, 3
            ldrb    r2, [r0, #4 * (\word - 4) + \byte]
            strb    r2, [r1, #\byte]
        .endr
    .endr

    load_state START
    quarter_rounds 2, 6, 10, 14
    add     r0, sp, #PREPARED + ODD_SET - SET_BYTES
    stm     r0!, {r4-r7}
    add     r0, sp, #START + ODD_SET
    ldm     r0!, {r4-r7}
    quarter_rounds 1, 5, 9, 13,  3, 7, 11, 15
    add     r0, sp, #PREPARED + ODD_SET
    stm     r0!, {r4-r7}
    add     r0, sp, #PREPARED
    mov     r4, x2
    mov     r5, x3
    mov     r6, x9
    mov     r7, x10
    stm     r0!, {r4-r7}
    mov     r4, x11
    stm     r0!, {r4}
    stm     r0!, {r1-r3}
    bx      lr
    .balign 4
.Lsigma:
    .ascii  "expand 32-byte k"
end_function chacha20_open

.macro diagonal_round
    quarter_rounds 0, 5, 10, 15,  2, 7, 8, 13
    add     r0, sp, #SET_BYTES
    stm     r0!, {r4-r7}
    pop     {r4-r7}
    quarter_rounds 1, 6, 11, 12,  3, 4, 9, 14
.endm

.macro column_round
    quarter_rounds 0, 4, 8, 12,  2, 6, 10, 14
    to_odd_set 0
    quarter_rounds 1, 5, 9, 13,  3, 7, 11, 15
.endm

@ Rounds 2 to 20, unrolled because no register is left to count them.
@ In: the odd set in registers; the even set at SP, and above it room for the odd set.
@ Out: the even set in registers, popped, which leaves the odd set at SP.
function chacha20_rounds
    diagonal_round
    .rept 9
        column_round
        diagonal_round
    .endr
    bx      lr
end_function chacha20_rounds

function hs_chacha20_block
    save_registers
    push    {r0}
    movs    r0, r1
    movs    r1, r2
    ldr     r2, [sp, #4 + SAVED_BYTES]  @ the nonce
    ldr     r3, [sp, #8 + SAVED_BYTES]
    sub     sp, #STREAM_BYTES
    bl      chacha20_open
    push_keystream 0
    ldr     r0, [sp, #BLOCK_BYTES + STREAM_BYTES]
    .irp word, WORD_ORDER
        find_word \word
        ldr     r1, [sp, #place]
        str     r1, [r0, #4 * \word]
    .endr
    add     sp, #BLOCK_BYTES + STREAM_BYTES
    erase_released (BLOCK_BYTES+STREAM_BYTES)
    add     sp, #4
    restore_and_return
end_function hs_chacha20_block
