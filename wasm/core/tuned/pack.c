/* Polynomials to and from the wire: eight fields of 14 bits are two halves of 7 bytes.
 * Each half moves as 8 bytes. The spare byte stays inside the message, where a tail follows. */
#include "modular.h"
#include "set/kernels.h"

#define HALF_BYTES 7
#define FIELD_MAX  0x3fff

_Static_assert(SPECTRUM_BOUND <= MONTGOMERY_LIMIT / FIELD_MAX, "a product may overflow");
_Static_assert(MONTGOMERY_BOUND(FIELD_MAX *SPECTRUM_BOUND) <= PRODUCT_BOUND, "PRODUCT is larger");

void hs_pack(const hs_context *context, hs_message *message)
{
    const size_t vectors = context->scheme->n / LANES;
    const v128_t weights = wasm_i16x8_const(1, 1 << 14, 1, 1 << 14, 1, 1 << 14, 1, 1 << 14);
    for (size_t i = 0; i < vectors; i++) {
        v128_t pairs = wasm_i32x4_dot_i16x8(reduce(load(message->work, i)), weights);
        v128_t halves = wasm_v128_or(wasm_v128_and(pairs, wasm_i64x2_splat(UINT32_MAX)),
                                     wasm_i64x2_shl(wasm_u64x2_shr(pairs, 32), 28));
        uint8_t *bytes = message->bytes + i * 2 * HALF_BYTES;
        wasm_v128_store64_lane(bytes, halves, 0);
        wasm_v128_store64_lane(bytes + HALF_BYTES, halves, 1);
    }
}

INLINE v128_t unpack(const uint8_t *bytes)
{
    v128_t halves = wasm_v128_load64_lane(bytes + HALF_BYTES, wasm_v128_load64_zero(bytes), 1);
    v128_t pairs =
        wasm_v128_bitselect(halves, wasm_i64x2_shl(halves, 4), wasm_i64x2_splat(UINT32_MAX));
    v128_t fields =
        wasm_v128_bitselect(pairs, wasm_i32x4_shl(pairs, 2), wasm_i32x4_splat(UINT16_MAX));
    return wasm_v128_and(fields, splat(FIELD_MAX));
}

void hs_multiply_packed(const hs_context *context, int16_t *product, const uint8_t *packed,
                        const int16_t *secret)
{
    /* Backwards, so that a product written over `packed` never reaches an unread field. */
    for (size_t i = context->scheme->n / LANES; i-- > 0;) {
        store(product, i, montgomery_product(unpack(packed + i * 2 * HALF_BYTES), load(secret, i)));
    }
}
