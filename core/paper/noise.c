/* Noise polynomials from ChaCha20. */
#include "paper/binomial.h"
#include "portable/modular.h"

void hs_noise(const hs_context *context, int16_t *noise, const uint8_t *seed, uint8_t tag)
{
    sample_noise((uint16_t *)noise, context->scheme, seed, tag, ones_by_byte_lanes);
}

void hs_add_noise(const hs_context *context, int16_t *coefficients, const uint8_t *seed,
                  uint8_t tag)
{
    const hs_scheme *scheme = context->scheme;
    noise_batch batch;
    uint16_t samples[BATCH_SAMPLES];
    for (size_t i = 0; i < scheme->n; i += BATCH_SAMPLES) {
        draw_batch(&batch, scheme->k, i, seed, tag);
        count_batch(samples, &batch, scheme->k, ones_by_byte_lanes);
        for (size_t j = 0; j < BATCH_SAMPLES; j++) {
            uint32_t sum = coefficients[i + j] + samples[j]; /* < 2q + k */
            coefficients[i + j] = (int16_t)fold(fold(sum, Q), Q);
        }
    }
    hs_erase(&batch, sizeof batch);
    hs_erase(samples, sizeof samples);
}
