/* The NIST family's a. This serves the paper sets too, whose entries lie below 2^14. */
#include "portable/uniform.h"
#include "set/chunks.h"

void hs_add_chunked_product(const hs_context *context, int16_t *spectrum, const int16_t *secret,
                            const uint8_t *seed)
{
    hs_keccak_state state;
    for (size_t at = 0; at < context->scheme->n; at += CHUNK_ENTRIES) {
        open_uniform_chunk(&state, seed, at / CHUNK_ENTRIES);
        add_squeezed_product(context, spectrum, secret, &state, at, at + CHUNK_ENTRIES);
    }
}
