/* Centred binomial noise: k = 16 for n = 1024, and k = 24 for n = 512.
 *
 * Ones are counted while the keystream is still in registers, for two samples at once, one in
 * each lane. A batch is the fewest blocks that hold whole pairs: one for k = 16, three for 24. */
#include "chacha20.inc"

x          .req r0                      @ x, y and z: a pair's keystream
y          .req r1
z          .req r8
t          .req r9                      @ its counts, and then its samples
out        .req r10
pairs      .req r11                     @ 0x33333333
three      .req r12
correction .req lr                      @ from a lane's count to its sample

spare       .req s26
poly        .req s27                    @ `out`, while a block is made
end         .req s28                    @ when drawing
batch       .req s28                    @ when adding: its number, in the top bits
start       .req s29                    @ when adding
leftover_14 .req s30
leftover_15 .req s31

/* Each field of two bits becomes the number of its ones. */
.macro count_in_pairs word, temp
    and.w   \temp, \word, #0xaaaaaaaa
    sub.w   \word, \word, \temp, lsr #1
.endm

/* Likewise each nibble: 4a + b less 3a is a + b. */
.macro count_in_nibbles word, temp
    count_in_pairs \word, \temp
    and.w   \temp, pairs, \word, lsr #2
    mls     \word, \temp, three, \word
.endm

/* The same plus 9, at no cost, so that two other counts can be taken from it. */
.macro count_in_nibbles_plus_nine word, temp
    count_in_pairs \word, \temp
    bic.w   \temp, pairs, \word, lsr #2
    mla     \word, \temp, three, \word
.endm

/* Each lane of t becomes the sum of its four nibbles, plus `correction`. */
.macro sum_nibbles
    and.w   x, t, #0xf0f0f0f0
    and.w   t, t, #0x0f0f0f0f
    add.w   t, t, x, lsr #4
    add.w   t, t, t, lsr #8
    uxtab16 t, correction, t
.endm

/* The nibbles of each lane of t sum to a sample plus surplus_16. The keystream is in x and y. */
    .set surplus_16, 4 * 9
.macro count_16
    pkhbt   t, x, y, lsl #16
    pkhtb   y, y, x, asr #16
    count_in_nibbles_plus_nine t, x
    count_in_nibbles y, x
    sub.w   t, t, y
.endm

/* Likewise from x, y and z. Of a sample's three halfwords, the middle one has a byte of each
 * sign: inverting the first turns its count c into 8 - c. */
    .set surplus_24, 4 * 9 - 8
.macro count_24
    pkhbt   t, x, y
    pkhbt   y, y, z
    pkhbt   z, z, x
    eor.w   z, z, #0x00ff00ff
    count_in_nibbles_plus_nine t, x
    count_in_nibbles y, x
    count_in_nibbles z, x
    sub.w   t, t, y
    sub.w   t, t, z, ror #16
.endm

/* NOISE has k added to its low lanes. */
.macro next_block k, adding
    bl      chacha20_next
    vmov    out, poly
    mov.w   pairs, #0x33333333
    mov.w   three, #3
    .set low_correction, (1 - \adding) * \k - surplus_\k
    movw    correction, #low_correction & 0xffff
    movt    correction, #-surplus_\k & 0xffff
.endm

/* A word of this block, or, with a negative index, one left over from the last. */
.macro take word, index
    .if (\index) == -2
    vmov    \word, leftover_14
    .elseif (\index) == -1
    vmov    \word, leftover_15
    .else
    keystream \word, (\index), t
    .endif
.endm

/* x and y start a block holding words 0 and 1, which must be read or saved first. */
.macro take_pair k
    .if word == -2
    vmov    spare, y
    .endif
    .if \k == 24
    take    z, (word + 2)
    .endif
    .if word == -1
    take    y, (word + 1)
    take    x, word
    .else
    take    x, word
    take    y, (word + 1)
    .endif
.endm

.macro leave index
    keystream x, \index, t
    vmov    leftover_\index, x
.endm

/* COEFFICIENTS are in bit-reversed order. */
.macro add_samples n, batch_bits, pair
    reverse_bits (2 * \pair), \batch_bits
    .set at, reversed * (2 * \n >> \batch_bits)
    ldrh.w  x, [out, #at]
    ldrh.w  y, [out, #at + \n]
    add.w   x, x, t
    add.w   y, y, t, lsr #16
    strh.w  x, [out, #at]
    strh.w  y, [out, #at + \n]
.endm

/* Draws 2^batch_bits samples. `word` counts from the start of the block in the registers. */
.macro draw_batch n, k, batch_bits, adding
    .set word, 16
    .set pair, 0
    .rept 1 << (\batch_bits - 1)
    .if word + \k / 8 > 16
    .if word <= 14
    leave   14
    .endif
    .if word <= 15
    leave   15
    .endif
    next_block \k, \adding
    .set word, word - 16
    .endif
    take_pair \k
    count_\k
    sum_nibbles
    .if \adding
    add_samples \n, \batch_bits, pair
    .else
    str.w   t, [out, #4 * pair]
    .endif
    .if word == -2
    vmov    y, spare
    .endif
    .set word, word + \k / 8
    .set pair, pair + 1
    .endr
.endm

/* r1 = polynomial, r2 = seed, r3 = tag */
.macro sampler name, n, k, batch_bits, adding
function \name
    open_stream
    vmov    poly, r1
    .if \adding
    vmov    start, r1
    mov.w   r1, #0
    vmov    batch, r1
    .else
    add.w   r1, r1, #2 * \n
    vmov    end, r1
    .endif
    mov     r0, r2
    movs    r1, #0
    mov     r2, r3
    movs    r3, #0
    bl      chacha20_start
1:  draw_batch \n, \k, \batch_bits, \adding
    .if \adding
    vmov    x, y, batch, start
    adds.w  x, x, #(1 << 31) / \n << (\batch_bits + 1)
    vmov    batch, x
    rbit    x, x
    add.w   out, y, x, lsl #1
    .else
    add.w   out, out, #2 << \batch_bits
    vmov    x, end
    cmp.w   out, x
    .endif
    vmov    poly, out
    bne.w   1b
    close_stream
end_function \name
.endm

    sampler HS_IN_SET(noise_1024), 1024, 16, 4, 0
    sampler HS_IN_SET(noise_512), 512, 24, 5, 0
    sampler HS_IN_SET(add_noise_1024), 1024, 16, 4, 1
    sampler HS_IN_SET(add_noise_512), 512, 24, 5, 1
    function_of_size hs_noise, HS_IN_SET(noise_1024), HS_IN_SET(noise_512)
    function_of_size hs_add_noise, HS_IN_SET(add_noise_1024), HS_IN_SET(add_noise_512)
