/* Polynomials to and from the wire, where 16 fields of 14 bits fill 7 words. */
#include "assembly.inc"
#include "forms.h"

#define FIELD_BITS 14

.macro load_n n
    ldr     \n, [r0]
    ldrh    \n, [\n, #SCHEME_N]
.endm

/* ---- hs_pack: r1 = message ---- */

t    .req r0
in   .req r1
out  .req r10
gap  .req r11                           @ 2^16 - 2^14
end  .req r12

/* Two lanes become one field of 28 bits. */
.macro close_gap pair
    lsr.w   t, \pair, #16
    mls     \pair, t, gap, \pair
.endm

/* `word` becomes the output word that begins `used` bits into its field. */
.macro join word, next, used
    .if \used
    lsr.w   \word, \word, #\used
    .endif
    orr.w   \word, \word, \next, lsl #2 * FIELD_BITS - \used
.endm

function hs_pack
    load_n  r2
    push.w  {r4-r11}
    add.w   end, in, r2, lsl #1
    mov.w   out, in
    mov.w   gap, #(1 << 16) - (1 << FIELD_BITS)
1:  ldm.w   in!, {r2-r9}
    .irp pair, r2, r3, r4, r5, r6, r7, r8, r9
    close_gap \pair
    .endr
    join    r2, r3, 0
    join    r3, r4, 4
    join    r4, r5, 8
    join    r5, r6, 12
    join    r6, r7, 16
    join    r7, r8, 20
    join    r8, r9, 24
    stm.w   out!, {r2-r8}
    cmp     in, end
    blo     1b
    pop.w   {r4-r11}
    bx      lr
end_function hs_pack

/* ---- hs_multiply_packed: r1 = product, r2 = packed, r3 = secret ----
 *
 * It runs backwards, so that a product written over `packed` never reaches an unread field. */

product    .req r1
packed     .req r2
secret     .req r3
word_0     .req r4                      @ packed words of even and odd index
word_1     .req r5
low        .req r6
high       .req r7
factors    .req r8
result     .req r9
q          .req r10
reciprocal .req r11                     @ 2^32 / q
start      .req r12

/* Barrett's quotient is off by 1/2, and by what the reciprocal's rounding adds. */
    .set widest, SPECTRUM_BOUND << FIELD_BITS
    require (Q / 2 + 1 + (widest * RECIPROCAL_ERROR >> 32) <= PRODUCT_BOUND), "not a PRODUCT"

.macro field_from out, word, next, shift
    .if \shift + FIELD_BITS <= 32
    ubfx    \out, \word, #\shift, #FIELD_BITS
    .else
    lsr.w   \out, \word, #\shift
    bfi     \out, \next, #32 - \shift, #\shift + FIELD_BITS - 32
    .endif
.endm

.macro field out, index
    .set first_bit, FIELD_BITS * \index
    .if first_bit & 32
    field_from \out, word_1, word_0, (first_bit % 32)
    .else
    field_from \out, word_0, word_1, (first_bit % 32)
    .endif
.endm

.macro reduce wide
    smmulr  t, \wide, reciprocal
    mls     \wide, t, q, \wide
.endm

/* Pair 7 lies in word 6. Every other pair p ends in word p, which is loaded by then, and begins
 * in word p - 1. Each result is stored after the next pair's loads, whose stall it fills. */
.macro multiply_pair p
    .if \p & 1
    ldr.w   word_0, [packed, #4 * (\p - 1) - 28]
    .elseif \p
    ldr.w   word_1, [packed, #4 * (\p - 1) - 28]
    .endif
    ldr.w   factors, [secret, #4 * \p - 32]
    .if \p != 7
    str.w   result, [product, #4 * (\p + 1) - 32]
    .endif
    field   low, (2 * \p)
    field   high, (2 * \p + 1)
    smulbb  low, low, factors
    smulbt  high, high, factors
    reduce  low
    reduce  high
    pkhbt   result, low, high, lsl #16
.endm

function hs_multiply_packed
    load_n  r0
    push.w  {r4-r11}
    mov.w   start, product
    add.w   product, product, r0, lsl #1
    add.w   secret, secret, r0, lsl #1
    add.w   packed, packed, r0, lsl #1
    sub.w   packed, packed, r0, lsr #2
    movw    q, #Q
    constant reciprocal, RECIPROCAL
1:  .irp p, 7, 6, 5, 4, 3, 2, 1, 0
    multiply_pair \p
    .endr
    str.w   result, [product, #-32]!
    subs    packed, #28
    subs    secret, #32
    cmp     product, start
    bhi     1b
    pop.w   {r4-r11}
    bx      lr
end_function hs_multiply_packed
