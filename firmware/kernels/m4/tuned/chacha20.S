/* Bernstein's ChaCha20, at eight instructions a quarter round.
 *
 *     r0-r3     row a               s0-s15    the block's input
 *     r4-r7     row b               s16-s19   the half of row c that is resting
 *     r8, r9    half of row c       s24, s25  words 10 and 11 after the first round
 *     r10-lr    row d               s26       return address */
#include "chacha20.inc"

shared_10 .req s24
shared_11 .req s25
return    .req s26

.macro quarter_round a, b, c, d, b_pending=B_PENDING, d_pending=D_PENDING
    add.w   \a, \a, \b, ror #\b_pending
    eor.w   \d, \a, \d, ror #\d_pending
    add.w   \c, \c, \d, ror #16
    eor.w   \b, \c, \b, ror #\b_pending
    add.w   \a, \a, \b, ror #20
    eor.w   \d, \a, \d, ror #16
    add.w   \c, \c, \d, ror #D_PENDING
    eor.w   \b, \c, \b, ror #20
.endm

.macro exchange_row_c out_0, out_1, in_0, in_1
    vmov    \out_0, r8
    vmov    \out_1, r9
    vmov    r8, \in_0
    vmov    r9, \in_1
.endm

/* Each round starts on the half of row c that the last one ended on. */
.macro column_round
    quarter_round r2, r6, r8, r12
    quarter_round r3, r7, r9, lr
    exchange_row_c word_10, word_11, word_8, word_9
    quarter_round r0, r4, r8, r10
    quarter_round r1, r5, r9, r11
.endm

.macro diagonal_round from_10=word_10, from_11=word_11
    quarter_round r2, r7, r8, r11
    quarter_round r3, r4, r9, r12
    exchange_row_c word_8, word_9, \from_10, \from_11
    quarter_round r0, r5, r8, lr
    quarter_round r1, r6, r9, r10
.endm

/* Lays out the input, and does the three columns of the first round that lack the counter. */
function chacha20_start
    vmov    return, lr
    sub.w   r1, r1, #1
    mov.w   r11, #0
    vmov    s12, s13, r1, r11
    vmov    s14, s15, r2, r3
    mov.w   r12, r2
    mov.w   lr, r3
    .set at, 0
    .irp word, r4, r5, r6, r7, r1, r2, r8, r9
    ldr.w   \word, [r0, #at]            @ singly, since the seed may be unaligned
    .set at, at + 4
    .endr
    vmov    s4, s5, r4, r5
    vmov    s6, s7, r6, r7
    vmov    s8, s9, r1, r2
    vmov    s10, s11, r8, r9
    adr.w   r0, .Lsigma
    vldm    r0, {s0-s3}
    ldm.w   r0, {r0-r3}
    quarter_round r2, r6, r8, r12, 0, 0
    quarter_round r3, r7, r9, lr, 0, 0
    exchange_row_c shared_10, shared_11, s8, s9
    quarter_round r1, r5, r9, r11, 0, 0
    stm.w   sp, {r0-r9, r11, r12, lr}
    vmov    lr, return
    bx      lr
    .balign 4
.Lsigma:
    .ascii  "expand 32-byte k"
end_function chacha20_start

function chacha20_next
    vmov    return, lr
    vmov    r10, s12
    add.w   r10, r10, #1
    vmov    s12, r10
    ldm.w   sp, {r0-r9, r11, r12, lr}
    quarter_round r0, r4, r8, r10, 0, 0
    diagonal_round shared_10, shared_11
    .rept 9
    column_round
    diagonal_round
    .endr
    vmov    word_10, word_11, r8, r9
    vmov    word_12, word_13, r10, r11
    vmov    word_14, word_15, r12, lr
    vmov    lr, return
    bx      lr
end_function chacha20_next

function chacha20_wipe
    adr.w   r0, .Lzeros
    vldm    r0, {s0-s13}
    vstm    sp, {s0-s13}
    bx      lr
    .balign 4
.Lzeros:
    .space  SHARED_BYTES
end_function chacha20_wipe

/* r0 = block, r1 = seed, r2 = counter; the nonce is on the stack. */
function hs_chacha20_block
    mov.w   r12, r0
    mov     r0, r1
    mov     r1, r2
    ldrd    r2, r3, [sp]
    open_stream
    vmov    s28, r12
    bl      chacha20_start
    bl      chacha20_next
    vmov    r8, s28
    .set index, 0
    .rept 16
    keystream r0, index, r9
    str.w   r0, [r8, #4 * index]
    .set index, index + 1
    .endr
    close_stream
end_function hs_chacha20_block
