/* HelpRec and Rec as in portable/reconcile.h, eight groups at a time and all in 16 bits.
 * Vector i + 32j holds coefficient j of the groups whose bits make byte i of the key. */
#include "modular.h"
#include "set/kernels.h"

#include <string.h>

#define MAX_GROUP 4

/* The multiplier copies a hint's two bits to the tops of its lane's two bytes. */
INLINE void write_hints(uint8_t *hint, size_t vector, v128_t r)
{
    uint16_t fields = wasm_i8x16_bitmask(wasm_i16x8_mul(r, splat(1 << 7 | 1 << 14)));
    memcpy(hint + sizeof fields * vector, &fields, sizeof fields);
}

INLINE v128_t read_hints(const uint8_t *hint, size_t vector)
{
    OPAQUE to_top = {1 << 14, 1 << 12, 1 << 10, 1 << 8, 1 << 6, 1 << 4, 1 << 2, 1};
    return wasm_u16x8_shr(wasm_i16x8_mul(wasm_v128_load16_splat(hint + 2 * vector), to_top), 14);
}

INLINE v128_t negate_where(v128_t x, v128_t mask)
{
    return wasm_i16x8_sub(wasm_v128_xor(x, mask), mask);
}

/* With x = 8v + 4 dither, both candidate points come from x div q: x div 2q is half of it rounded
 * down, and (x + q) div 2q is half of it rounded up. */
INLINE void hint_byte(size_t d, uint8_t *hint, const int16_t *v, size_t i, uint8_t dither)
{
    const v128_t minus_dither = spread_bits(dither);
    v128_t eighths[MAX_GROUP];
    v128_t gap = splat(0); /* unsigned, at most 4q */
    UNROLLED
    for (size_t j = 0; j < d; j++) {
        v128_t quarter_x =
            wasm_i16x8_sub(wasm_i16x8_shl(load(v, i + HS_KEY_BYTES * j), 1), minus_dither);
        eighths[j] = eighths_of(quarter_x, 0);
        v128_t even = wasm_v128_and(wasm_i16x8_add(eighths[j], splat(1)), splat(~1));
        v128_t offset = less_multiple(wasm_i16x8_shl(quarter_x, 2), even); /* in [-q, q) */
        gap = wasm_i16x8_add(gap, wasm_i16x8_abs(offset));
    }
    /* -1 where the integer point beats the half-integer one, and there the halving rounds up. */
    const v128_t whole = wasm_u16x8_lt(gap, splat((int)d * Q / 2));
    const v128_t last = wasm_u16x8_shr(wasm_i16x8_sub(eighths[d - 1], whole), 1);
    UNROLLED
    for (size_t j = 0; j + 1 < d; j++) {
        v128_t z = wasm_u16x8_shr(wasm_i16x8_sub(eighths[j], whole), 1);
        write_hints(hint, i + HS_KEY_BYTES * j, wasm_v128_and(wasm_i16x8_sub(z, last), splat(3)));
    }
    v128_t r = wasm_i16x8_add(wasm_i16x8_shl(last, 1), wasm_i16x8_add(whole, splat(1)));
    write_hints(hint, i + HS_KEY_BYTES * (d - 1), wasm_v128_and(r, splat(3)));
}

/* [-3q/2, 3q/2] -> [-q/2, q/2] */
INLINE v128_t centre(v128_t x)
{
    v128_t up = wasm_v128_and(wasm_i16x8_lt(x, splat(-Q / 2)), splat(Q));
    v128_t down = wasm_v128_and(wasm_i16x8_gt(x, splat(Q / 2)), splat(Q));
    return wasm_i16x8_sub(wasm_i16x8_add(x, up), down);
}

/* y = 8v - q eighths needs 18 bits, so it is held as 8 coarse + fine, with fine in [-3, 4].
 * Centring the coarse part then takes y to within 4q of zero. The norm is summed in two parts. */
INLINE uint8_t key_byte(size_t d, const uint8_t *hint, const int16_t *v, size_t i)
{
    const v128_t last = read_hints(hint, i + HS_KEY_BYTES * (d - 1));
    v128_t coarse_norm = splat(0); /* at most D q/2 */
    v128_t fine_norm = splat(0);
    UNROLLED
    for (size_t j = 0; j < d; j++) {
        const size_t at = i + HS_KEY_BYTES * j;
        v128_t eighths =
            j + 1 < d ? wasm_i16x8_add(last, wasm_i16x8_shl(read_hints(hint, at), 1)) : last;
        v128_t rounded = from_eighths(eighths);
        v128_t coarse = centre(wasm_i16x8_sub(load(v, at), rounded));
        v128_t fine = less_multiple(wasm_i16x8_shl(rounded, 3), eighths);
        /* 5 coarse + fine has the sign of y, and fits. */
        v128_t sign = wasm_i16x8_shr(wasm_i16x8_add(wasm_i16x8_mul(coarse, splat(5)), fine), 15);
        coarse_norm = wasm_i16x8_add(coarse_norm, wasm_i16x8_abs(coarse));
        fine_norm = wasm_i16x8_add(fine_norm, negate_where(fine, sign));
    }
    /* The norm is below 2Dq exactly when norm div 2D is below q. */
    const unsigned log_2d = d == 4 ? 3 : 2;
    v128_t scaled =
        wasm_i16x8_add(wasm_i16x8_shl(coarse_norm, 3 - log_2d), wasm_i16x8_shr(fine_norm, log_2d));
    return wasm_i16x8_bitmask(wasm_i16x8_lt(scaled, splat(Q)));
}

void hs_rec(const hs_context *context, uint8_t *bits, int16_t *v, const uint8_t *hint)
{
    const size_t d = context->scheme->group;
    for (size_t i = 0; i < HS_KEY_BYTES; i++) {
        bits[i] = d == 4 ? key_byte(4, hint, v, i) : key_byte(2, hint, v, i);
    }
}

void hs_help_rec(const hs_context *context, uint8_t *hint, uint8_t *bits, int16_t *v,
                 const uint8_t *dither)
{
    const size_t d = context->scheme->group;
    for (size_t i = 0; i < HS_KEY_BYTES; i++) {
        if (d == 4) { /* a constant D keeps the group in registers */
            hint_byte(4, hint, v, i, dither[i]);
        } else {
            hint_byte(2, hint, v, i, dither[i]);
        }
    }
    hs_rec(context, bits, v, hint);
}
