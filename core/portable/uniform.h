/* The public polynomial a, by rejection sampling. It is used as it appears and never stored. */
#ifndef HS_UNIFORM_H
#define HS_UNIFORM_H

#include "portable/modular.h"
#include "set/observe.h"
#include "set/sponge.h"

/* spectrum += a * secret from entry i up to `end`, with a from a SHAKE-128 that has absorbed. */
static inline void add_squeezed_product(const hs_context *context, int16_t *spectrum,
                                        const int16_t *secret, hs_keccak_state *state, size_t i,
                                        size_t end)
{
    const modulus m = modulus_of(context->scheme->q);
    const uint32_t limit = (1U << 16) - m.scaled_one; /* the largest 16-bit multiple of q */
    _Alignas(8) uint8_t block[HS_SHAKE128_RATE];

    while (i < end) {
        hs_keccak_permute(state);
        hs_keccak_read_lanes(state, block, sizeof block / 8);
        for (size_t at = 0; at < sizeof block && i < end; at += 2) {
            uint32_t word = block[at] | (uint32_t)block[at + 1] << 8;
            if (word < limit) {
                show_value(context, "a_hat", i, (int16_t)reduce(&m, word));
                uint32_t product = multiply(&m, word, (uint16_t)secret[i]);
                spectrum[i] = (int16_t)fold(spectrum[i] + product, m.q);
                i++;
            }
        }
    }
}

#endif
