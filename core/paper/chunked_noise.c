/* The NIST family came after the paper, so this is the portable sampler in the set's forms. */
#include "portable/chunked_noise.h"

#include "paper/arithmetic.h"
#include "portable/modular.h"

void hs_chunked_noise(const hs_context *context, int16_t *noise, const uint8_t *seed, uint8_t tag)
{
    for (size_t at = 0; at < context->scheme->n; at += CHUNK_ENTRIES) {
        draw_noise_chunk(noise + at, Q, NIST_K, seed, tag, at / CHUNK_ENTRIES);
    }
}

void hs_add_chunked_noise(const hs_context *context, int16_t *coefficients, const uint8_t *seed,
                          uint8_t tag)
{
    int16_t samples[CHUNK_ENTRIES];
    for (size_t at = 0; at < context->scheme->n; at += CHUNK_ENTRIES) {
        draw_noise_chunk(samples, Q, NIST_K, seed, tag, at / CHUNK_ENTRIES);
        for (size_t i = 0; i < CHUNK_ENTRIES; i++) {
            uint32_t sum = coefficients[at + i] + samples[i]; /* < 2q + k */
            coefficients[at + i] = (int16_t)fold(fold(sum, Q), Q);
        }
    }
    hs_erase(samples, sizeof samples);
}
