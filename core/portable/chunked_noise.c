/* The NIST family's noise, for any k. */
#include "portable/chunked_noise.h"

#include "portable/modular.h"
#include "set/observe.h"

void hs_chunked_noise(const hs_context *context, int16_t *noise, const uint8_t *seed, uint8_t tag)
{
    const hs_scheme *scheme = context->scheme;
    for (size_t at = 0; at < scheme->n; at += CHUNK_ENTRIES) {
        draw_noise_chunk(noise + at, 0, scheme->k, seed, tag, at / CHUNK_ENTRIES);
    }
}

void hs_add_chunked_noise(const hs_context *context, int16_t *coefficients, const uint8_t *seed,
                          uint8_t tag)
{
    const hs_scheme *scheme = context->scheme;
    const modulus m = modulus_of(scheme->q);
    int16_t samples[CHUNK_ENTRIES];
    for (size_t i = 0; i < scheme->n; i++) {
        if (i % CHUNK_ENTRIES == 0) {
            draw_noise_chunk(samples, 0, scheme->k, seed, tag, i / CHUNK_ENTRIES);
        }
        const int16_t sample = samples[i % CHUNK_ENTRIES];
        show_value(context, "e2", i, sample);
        coefficients[i] = (int16_t)reduce_signed(&m, (int16_t)(coefficients[i] + sample));
    }
    hs_erase(samples, sizeof samples);
}
