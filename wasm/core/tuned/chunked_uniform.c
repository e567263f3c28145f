/* The NIST family's a. Each chunk overwrites the surplus words of the one before. */
#include "set/chunks.h"
#include "uniform.h"

void hs_add_chunked_product(const hs_context *context, int16_t *spectrum, const int16_t *secret,
                            const uint8_t *seed)
{
    const size_t n = context->scheme->n;
    hs_keccak_state first;
    _Alignas(16) int16_t words[HS_MAX_N + BLOCK_WORDS];

    open_uniform_chunk(&first, seed, 0);
    for (size_t index = 0; index < n / CHUNK_ENTRIES; index++) {
        hs_keccak_state state = first;
        ((uint8_t *)&state)[UNIFORM_INDEX_AT] = (uint8_t)index;
        squeeze_words(words + CHUNK_ENTRIES * index, &state, CHUNK_ENTRIES);
    }
    add_product(spectrum, secret, words, n);
}
