/* The NIST family's noise, counted without undoing Keccak's interleaving. See chunks.h.
 *
 * A sample is the ones in a byte less the ones in the next. Of those 16 bits, a lane's even half
 * holds 8 and its odd half the other 8, with the first byte's in a low nibble and the second's in
 * the nibble above. So adding the halves' counts, nibble by nibble, gives four samples at once. */
#include "chunks.h"
#include "keccak.inc"

#define INDEX_LANE 4
#define LANES      16

/* ---- hs_reopen_chunk: r0 = state, r1 = first, r2 = index, r3 = byte ---- */

/* Bits `half` and `half` + 2 of the index, side by side, go into a word of the lane. */
.macro stamp word, half
    and.w   r2, lr, #5 << \half
    orr.w   r2, r2, r2, lsr #1
    ubfx    r2, r2, #\half, #2
    lsl.w   r2, r2, r12
    find_pending on_word, INDEX_LANE, 0, \half
    turned  eor, \word, \word, r2, (-on_word)
.endm

function hs_reopen_chunk
    push.w  {r4-r10, lr}
    mov.w   lr, r2
    lsl.w   r12, r3, #2
    ldm.w   r1!, {r2-r9}
    stm.w   r0!, {r2-r9}
    ldm.w   r1!, {r3-r10}
    stamp   r3, 0
    stamp   r4, 1
    stm.w   r0!, {r3-r10}
    .rept 2
    ldm.w   r1!, {r2-r10, r12, lr}
    stm.w   r0!, {r2-r10, r12, lr}
    .endr
    .rept 2
    ldm.w   r1!, {r2-r7}
    stm.w   r0!, {r2-r7}
    .endr
    pop.w   {r4-r10, pc}
end_function hs_reopen_chunk

/* ---- The others: r0 = state, r1 = samples ---- */

state   .req r0
out     .req r1
lift    .req r2
t       .req r3
even    .req r4
odd     .req r5
bits    .req r6                         @ 0x55555555
pairs   .req r7                         @ 0x33333333
nibbles .req r8                         @ 0x0f0f0f0f
three   .req r12
samples .req lr                         @ four signed bytes

.macro open_counting
    push.w  {r4-r8, lr}
    mov.w   bits, #0x55555555
    mov.w   pairs, #0x33333333
    mov.w   nibbles, #0x0f0f0f0f
    mov.w   three, #3
.endm

.macro load_lane lane
    ldr.w   even, [state, #8 * (\lane)]
    ldr.w   odd, [state, #8 * (\lane) + 4]
.endm

/* Applies what is pending on a word, and makes each nibble the number of its ones. */
.macro count_in_nibbles word, lane, half
    find_pending on_word, (\lane % 5), (\lane / 5), \half
    turned  and, t, bits, \word, (on_word - 1)
    turned  rsb, \word, t, \word, on_word
    and.w   t, pairs, \word, lsr #2
    mls     \word, t, three, \word
.endm

.macro count_lane lane
    count_in_nibbles even, \lane, 0
    count_in_nibbles odd, \lane, 1
    add.w   even, even, odd
    and.w   odd, nibbles, even, lsr #4
    and.w   even, even, nibbles
    usub8   samples, even, odd
.endm

/* Each lane is stored after the next one's loads, whose stall it fills. */
function hs_count_chunk
    open_counting
    pkhbt   lift, lift, lift, lsl #16
    load_lane 0
    .set lane, 0
    .rept LANES
    count_lane lane
    sxtab16 even, lift, samples
    sxtb16  odd, samples, ror #8
    pkhbt   t, even, odd, lsl #16
    pkhtb   samples, odd, even, asr #16
    .if lane + 1 < LANES
    load_lane (lane + 1)
    .endif
    str.w   t, [out, #8 * lane]
    str.w   samples, [out, #8 * lane + 4]
    .set lane, lane + 1
    .endr
    pop.w   {r4-r8, pc}
end_function hs_count_chunk

/* COEFFICIENTS are in bit-reversed order. */
.macro at_sample op, register, n, lane, j
    reverse_bits (4 * \lane + \j), 6
    \op\().w \register, [out, #reversed * \n / 32]
.endm

.macro adder name, n
function \name
    open_counting
    load_lane 0
    .set lane, 0
    .rept LANES
    count_lane lane
    at_sample ldrh, r2, \n, lane, 0
    at_sample ldrh, t, \n, lane, 1
    at_sample ldrh, even, \n, lane, 2
    at_sample ldrh, odd, \n, lane, 3
    sxtab   r2, r2, samples
    sxtab   t, t, samples, ror #8
    sxtab   even, even, samples, ror #16
    sxtab   samples, odd, samples, ror #24
    at_sample strh, even, \n, lane, 2
    at_sample strh, t, \n, lane, 1
    .if lane + 1 < LANES
    load_lane (lane + 1)
    .endif
    at_sample strh, r2, \n, lane, 0
    at_sample strh, samples, \n, lane, 3
    .set lane, lane + 1
    .endr
    pop.w   {r4-r8, pc}
end_function \name
.endm

    adder   hs_add_chunk_1024, 1024
    adder   hs_add_chunk_512, 512
