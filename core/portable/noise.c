/* Centred binomial noise for any k: the ones among k bits, minus the ones among the next k. */
#include "portable/bits.h"
#include "portable/modular.h"
#include "set/observe.h"

void hs_noise(const hs_context *context, int16_t *noise, const uint8_t *seed, uint8_t tag)
{
    bit_stream stream = {.seed = seed, .tag = tag};
    for (size_t i = 0; i < context->scheme->n; i++) {
        noise[i] = next_binomial(&stream, context->scheme->k);
    }
    hs_erase(&stream, sizeof stream);
}

void hs_add_noise(const hs_context *context, int16_t *coefficients, const uint8_t *seed,
                  uint8_t tag)
{
    const modulus m = modulus_of(context->scheme->q);
    bit_stream stream = {.seed = seed, .tag = tag};
    for (size_t i = 0; i < context->scheme->n; i++) {
        int16_t sample = next_binomial(&stream, context->scheme->k);
        show_value(context, "e2", i, sample);
        coefficients[i] = (int16_t)reduce_signed(&m, (int16_t)(coefficients[i] + sample));
    }
    hs_erase(&stream, sizeof stream);
}
