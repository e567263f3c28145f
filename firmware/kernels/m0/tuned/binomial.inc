/* From keystream to centred binomial samples, for k = 16 and k = 24.
 *
 * Ones are counted in each byte of a word at once. A product then gathers the four counts, with
 * their signs, in its top byte. The including file defines `load_keystream into, index`. */

@ r1  a word, its counts     r3  the same, k = 24         r5-r7   masks of bits, pairs and nibbles
@ r2  temporary              r4  the multiplier, k = 16   r8-r10  multipliers, k = 24
@                                                         r11     ROUNDING

@ Keeps the lower bytes of a product, which may be negative, from borrowing from the top one.
    .equ    ROUNDING, 1 << 23

@ The multiplier that weighs bytes 0 to 3 with these signs.
#define WEIGHTS(s0, s1, s2, s3) ((s0) * 0x1000000 + (s1) * 0x10000 + (s2) * 0x100 + (s3))

.macro counting_constants k
    .if \k == 16
        .word   ROUNDING, WEIGHTS(1, 1, -1, -1)
    .else
        .word   WEIGHTS(1, 1, 1, -1), WEIGHTS(0, 0, 1, 1), WEIGHTS(1, -1, -1, -1), ROUNDING
    .endif
    .word   0x55555555, 0x33333333, 0x0f0f0f0f
.endm

@ Fills the registers from the `counting_constants` at r0. Clobbers r0-r4.
.macro load_counting_constants k
    .if \k == 16
        ldm     r0!, {r3-r7}
        mov     r11, r3
    .else
        ldm     r0!, {r1-r7}
        mov     r8, r1
        mov     r9, r2
        mov     r10, r3
        mov     r11, r4
    .endif
.endm

@ Each byte of \counts = the ones in that byte of word \index of the batch.
.macro count_ones counts, index
    load_keystream \counts, \index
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
