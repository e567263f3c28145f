/* The public polynomial a, by rejection sampling, four words at a time. */
#ifndef HS_SIMD_UNIFORM_H
#define HS_SIMD_UNIFORM_H

#include "modular.h"
#include "set/sponge.h"
#include "wasm_compactions.h"

#define LIMIT       (5 * Q) /* the largest 16-bit multiple of q */
#define BLOCK_WORDS (HS_SHAKE128_RATE / 2)

_Static_assert(2 * Q * SPECTRUM_BOUND <= MONTGOMERY_LIMIT, "a times the secret may overflow");
_Static_assert(TIMES_BOUND(MONTGOMERY_BOUND(2 * Q * SPECTRUM_BOUND)) + SPECTRUM_BOUND <= INT16_MAX,
               "adding the error may overflow");

/* Copies the block's words below the limit, and returns how many. They are public, so they may
 * choose an address. In this set, the state's lanes are the block. */
static inline size_t accept(int16_t words[BLOCK_WORDS], const hs_keccak_state *state)
{
    size_t count = 0;
    for (size_t lane = 0; lane < BLOCK_WORDS / 4; lane++) {
        v128_t four = wasm_v128_load64_zero(&state->lanes[lane]);
        v128_t below = wasm_i16x8_eq(wasm_u16x8_sub_sat(four, splat(LIMIT - 1)), splat(0));
        size_t kept = wasm_i16x8_bitmask(below) & 15;
        v128_t order = wasm_v128_load64_zero(compactions + 8 * kept);
        wasm_v128_store64_lane(words + count, wasm_i8x16_swizzle(four, order), 0);
        count += __builtin_popcount(kept);
    }
    return count;
}

/* Unsigned [0, 5q) -> signed [-q, 2q) */
INLINE v128_t signed_entries(v128_t words)
{
    return wasm_i16x8_sub(wasm_u16x8_min(words, wasm_i16x8_sub(words, splat(3 * Q))), splat(Q));
}

/* Takes at least `count` words from a SHAKE-128 that has absorbed, and less than a block more. */
static inline void squeeze_words(int16_t *words, hs_keccak_state *state, size_t count)
{
    for (size_t have = 0; have < count; have += accept(words + have, state)) {
        hs_keccak_permute(state);
    }
}

static inline void add_product(int16_t *spectrum, const int16_t *secret, const int16_t *words,
                               size_t n)
{
    for (size_t i = 0; i < n / LANES; i++) {
        v128_t product = montgomery_product(signed_entries(load(words, i)), load(secret, i));
        store(spectrum, i, add(load(spectrum, i), times(product, FACTOR(MONTGOMERY_R))));
    }
}

#endif
