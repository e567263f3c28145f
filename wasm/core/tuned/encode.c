/* NewHope-Simple's encoding with 3-bit compression, eight groups at a time.
 * Vector i + 32j holds coefficient j of the groups whose bits make byte i of the key. */
#include "modular.h"
#include "set/kernels.h"

#include <string.h>

#define VECTOR_BYTES 3 /* of eight compressed coefficients */

INLINE void write_compressed(uint8_t *bytes, v128_t eighths)
{
    v128_t pairs = wasm_i32x4_dot_i16x8(eighths, wasm_i16x8_const(1, 8, 64, 512, 1, 8, 64, 512));
    v128_t fours = wasm_v128_or(pairs, wasm_u64x2_shr(pairs, 32));
    uint32_t fields = wasm_i32x4_extract_lane(fours, 0) | wasm_i32x4_extract_lane(fours, 2) << 12;
    memcpy(bytes, &fields, VECTOR_BYTES);
}

/* Four fields lie in the first two bytes and four in the last two. */
INLINE v128_t read_compressed(const uint8_t *bytes)
{
    OPAQUE to_top = {1 << 13, 1 << 10, 1 << 7, 1 << 4, 1 << 9, 1 << 6, 1 << 3, 1};
    v128_t windows =
        wasm_i64x2_shuffle(wasm_v128_load16_splat(bytes), wasm_v128_load16_splat(bytes + 1), 0, 2);
    return wasm_u16x8_shr(wasm_i16x8_mul(windows, to_top), 13);
}

void hs_conceal(const hs_context *context, uint8_t *compressed, int16_t *v, const uint8_t *bits)
{
    const size_t vectors = context->scheme->n / LANES;
    for (size_t at = 0; at < vectors; at++) {
        v128_t encoded = wasm_v128_and(spread_bits(bits[at % HS_KEY_BYTES]), splat(Q / 2));
        v128_t c = lift(wasm_i16x8_add(load(v, at), wasm_i16x8_sub(encoded, splat(Q))));
        v128_t eighths = eighths_of(wasm_i16x8_shl(c, 1), Q / 2);
        write_compressed(compressed + VECTOR_BYTES * at, wasm_v128_and(eighths, splat(7)));
    }
}

void hs_reveal(const hs_context *context, uint8_t *bits, int16_t *v, const uint8_t *compressed)
{
    const size_t vectors = context->scheme->n / LANES;
    const v128_t threshold = splat(context->scheme->group * Q / 4);
    for (size_t i = 0; i < HS_KEY_BYTES; i++) {
        v128_t gap = splat(0); /* at most D q/2 */
        for (size_t at = i; at < vectors; at += HS_KEY_BYTES) {
            v128_t c = from_eighths(read_compressed(compressed + VECTOR_BYTES * at));
            v128_t x = lift(wasm_i16x8_sub(load(v, at), c));
            gap = wasm_i16x8_add(gap, wasm_i16x8_abs(wasm_i16x8_sub(x, splat(Q / 2))));
        }
        bits[i] = wasm_i16x8_bitmask(wasm_i16x8_lt(gap, threshold));
    }
}
