/* The NIST family's noise. The seed is absorbed once, since chunks differ only in their index. */
#include "chunks.h"

typedef struct {
    hs_keccak_state first;
    hs_keccak_state state;
} chunk_states;

static void squeeze_chunk(chunk_states *states, size_t index)
{
    hs_reopen_chunk(&states->state, &states->first, index, NOISE_INDEX_AT - HS_SEED_BYTES);
    hs_keccak_permute(&states->state);
}

void hs_chunked_noise(const hs_context *context, int16_t *noise, const uint8_t *seed, uint8_t tag)
{
    const size_t n = context->scheme->n;
    /* The k that the transform of this size takes off again. */
    const uint32_t lift = hs_schemes[n == HS_MAX_N ? HS_NEWHOPE : HS_JARJAR].k;
    chunk_states states;

    open_noise_chunk(&states.first, seed, tag, 0);
    for (size_t index = 0; index < n / CHUNK_ENTRIES; index++) {
        squeeze_chunk(&states, index);
        hs_count_chunk(&states.state, noise + CHUNK_ENTRIES * index, lift);
    }
    hs_erase(&states, sizeof states);
}

void hs_add_chunked_noise(const hs_context *context, int16_t *coefficients, const uint8_t *seed,
                          uint8_t tag)
{
    static const uint8_t reversed[] = {0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15};
    const size_t n = context->scheme->n;
    chunk_states states;

    open_noise_chunk(&states.first, seed, tag, 0);
    for (size_t index = 0; index < n / CHUNK_ENTRIES; index++) {
        squeeze_chunk(&states, index);
        if (n == HS_MAX_N) {
            hs_add_chunk_1024(&states.state, coefficients + reversed[index]);
        } else {
            hs_add_chunk_512(&states.state, coefficients + reversed[index] / 2);
        }
    }
    hs_erase(&states, sizeof states);
}
