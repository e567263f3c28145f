/* The NIST family draws a polynomial in chunks, each from a short SHAKE stream of its own. */
#ifndef HS_CHUNKS_H
#define HS_CHUNKS_H

#include "set/sponge.h"

#include <string.h>

#define CHUNK_ENTRIES 64
/* With the family's k = 8 a sample takes two bytes, so a chunk of noise lies within one block. */
#define NIST_K            8
#define NOISE_CHUNK_LANES 16

/* Where the chunk's index lies in the input, after the seed and any tag. */
#define NOISE_INDEX_AT   (HS_SEED_BYTES + 1)
#define UNIFORM_INDEX_AT HS_SEED_BYTES

/* Both leave the state as hs_sponge_start does. */
static inline void open_noise_chunk(hs_keccak_state *state, const uint8_t *seed, uint8_t tag,
                                    size_t index)
{
    uint8_t input[NOISE_INDEX_AT + 1];
    memcpy(input, seed, HS_SEED_BYTES);
    input[HS_SEED_BYTES] = tag;
    input[NOISE_INDEX_AT] = (uint8_t)index;
    hs_sponge_start(state, HS_SHAKE256_RATE, HS_SHAKE_SUFFIX, input, sizeof input);
    hs_erase(input, sizeof input);
}

static inline void open_uniform_chunk(hs_keccak_state *state, const uint8_t *seed, size_t index)
{
    uint8_t input[UNIFORM_INDEX_AT + 1];
    memcpy(input, seed, HS_SEED_BYTES);
    input[UNIFORM_INDEX_AT] = (uint8_t)index;
    hs_sponge_start(state, HS_SHAKE128_RATE, HS_SHAKE_SUFFIX, input, sizeof input);
}

#endif
