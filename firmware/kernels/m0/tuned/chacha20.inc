/* A ChaCha20 stream that lives in its caller's frame, for chacha20.S and noise.S.
 *
 * Two quarter rounds run side by side and share each rotation count. The pairs are chosen so that
 * the b and d words fall into two sets, of even and of odd index. One set is in registers and the
 * other on the stack, and they change places once a round. */
#include "thumb.inc"

#define chacha20_open   HS_IN_SET(chacha20_open)
#define chacha20_rounds HS_IN_SET(chacha20_rounds)

@ r0 is the temporary. The a and c words are only added to and read, so high registers suit them.
x0  .req r1
x1  .req r2
x8  .req r3
x2  .req r8
x3  .req r9
x9  .req r10
x10 .req r11
x11 .req r12
    .equ    HIGH_WORDS, (1 << 2) | (1 << 3) | (1 << 9) | (1 << 10) | (1 << 11)
@ The even set, and the odd set in the same registers.
x4  .req r4
x6  .req r5
x12 .req r6
x14 .req r7
x5  .req r4
x7  .req r5
x13 .req r6
x15 .req r7

@ Blocks lie in memory in the order that suits LDM and PUSH: r8-r12, r1-r7, the odd set.
#define WORD_ORDER 2, 3, 9, 10, 11, 0, 1, 8, 4, 6, 12, 14, 5, 7, 13, 15
    .equ    ODD_SET, 48
    .equ    SET_BYTES, 16
    .equ    BLOCK_BYTES, 64

@ Sets `place` to the offset of \word in a block.
.macro find_word word
    .set    candidate_place, 0
    .irp candidate, WORD_ORDER
        .if \candidate == \word
            .set    place, candidate_place
        .endif
        .set    candidate_place, candidate_place + 4
    .endr
.endm

@ The stream, at the bottom of the frame.
    .equ    START, 0                    @ the cipher's input
    .equ    PREPARED, 64                @ the same after the three columns that hold no counter
    .equ    STREAM_BYTES, 128
    find_word 12
    .equ    COUNTER, place

@ x[a] += x[b]; x[d] ^= x[a]
.macro add_xor a, b, d
    .if (HIGH_WORDS >> \a) & 1
        add     x\a, x\b
        mov     r0, x\a
        eors    x\d, r0
    .else
        adds    x\a, x\b
        eors    x\d, x\a
    .endif
.endm

@ One line of a quarter round, or of two.
.macro mix left, a, b, d, a2, b2, d2
    add_xor \a, \b, \d
    .ifnb \a2
        add_xor \a2, \b2, \d2
    .endif
    movs    r0, #32 - \left
    rors    x\d, r0
    .ifnb \a2
        rors    x\d2, r0
    .endif
.endm

@ One quarter round, or two.
.macro quarter_rounds a, b, c, d, a2, b2, c2, d2
    mix     16, \a, \b, \d, \a2, \b2, \d2
    mix     12, \c, \d, \b, \c2, \d2, \b2
    mix     8,  \a, \b, \d, \a2, \b2, \d2
    mix     7,  \c, \d, \b, \c2, \d2, \b2
.endm

@ Loads all but the odd set from the block at SP + \block.
.macro load_state block
    add     r0, sp, #\block
    ldm     r0!, {r1-r5}
    mov     x2, r1
    mov     x3, r2
    mov     x9, r3
    mov     x10, r4
    mov     x11, r5
    ldm     r0!, {r1-r7}
.endm

@ Pushes the even set, and loads the odd set from what was SP + \from.
.macro to_odd_set from
    push    {r4-r7}
    add     r0, sp, #SET_BYTES + \from
    ldm     r0!, {r4-r7}
.endm

@ Pushes the next block of keystream. The stream is at SP + \stream. Clobbers every register.
.macro push_keystream stream
    load_state (\stream+PREPARED)
    quarter_rounds 0, 4, 8, 12
    sub     sp, #SET_BYTES              @ where the odd set will wait
    to_odd_set (SET_BYTES+\stream+PREPARED+ODD_SET)
    bl      chacha20_rounds

    .set    start, SET_BYTES + \stream + START
    .irp word, 0, 1, 8, 4, 6, 14, 12
        find_word \word
        ldr     r0, [sp, #start + place]
        adds    x\word, r0
    .endr
    adds    r0, #1                      @ word 12 came last
    str     r0, [sp, #start + COUNTER]
    str     r0, [sp, #start - START + PREPARED + COUNTER]
    push    {r1-r7}

    add     r0, sp, #28 + start
    ldm     r0!, {r1-r5}
    add     r1, x2
    add     r2, x3
    add     r3, x9
    add     r4, x10
    add     r5, x11
    push    {r1-r5}

    adds    r0, #28
    ldm     r0!, {r1-r4}
    add     r0, sp, #ODD_SET
    ldm     r0, {r0, r5-r7}
    adds    r1, r0
    adds    r2, r5
    adds    r3, r6
    adds    r4, r7
    add     r0, sp, #ODD_SET
    stm     r0!, {r1-r4}
.endm
