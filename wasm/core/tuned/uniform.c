/* The 2016 family's a, all from one stream. */
#include "uniform.h"

void hs_add_uniform_product(const hs_context *context, int16_t *spectrum, const int16_t *secret,
                            const uint8_t *seed)
{
    const size_t n = context->scheme->n;
    hs_keccak_state state;
    _Alignas(16) int16_t words[HS_MAX_N + BLOCK_WORDS];

    hs_sponge_start(&state, HS_SHAKE128_RATE, HS_SHAKE_SUFFIX, seed, HS_SEED_BYTES);
    squeeze_words(words, &state, n);
    add_product(spectrum, secret, words, n);
}
