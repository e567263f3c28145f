/* The NIST family's a. Very seldom does a chunk need a second block. */
#include "chunks.h"

void hs_add_chunked_product(const hs_context *context, int16_t *spectrum, const int16_t *secret,
                            const uint8_t *seed)
{
    hs_keccak_state first;
    hs_keccak_state state;
    int16_t *next = spectrum;

    open_uniform_chunk(&first, seed, 0);
    for (size_t index = 0; index < context->scheme->n / CHUNK_ENTRIES; index++) {
        hs_reopen_chunk(&state, &first, index, UNIFORM_INDEX_AT - HS_SEED_BYTES);
        for (const int16_t *end = next + CHUNK_ENTRIES; next < end;) {
            hs_keccak_permute(&state);
            next = hs_add_chunk_product(&state, next, secret + (next - spectrum), end);
        }
    }
}
