/* The public polynomial a, by rejection sampling. It is used as it appears and never stored. */
#include "portable/modular.h"
#include "set/observe.h"
#include "set/sponge.h"

void hs_add_uniform_product(const hs_context *context, int16_t *spectrum, const int16_t *secret,
                            const uint8_t *seed)
{
    const size_t n = context->scheme->n;
    const modulus m = modulus_of(context->scheme->q);
    const uint32_t limit = (1U << 16) - m.scaled_one; /* the largest 16-bit multiple of q */
    hs_keccak_state state;
    _Alignas(8) uint8_t block[HS_SHAKE128_RATE];

    hs_sponge_start(&state, HS_SHAKE128_RATE, HS_SHAKE_SUFFIX, seed, HS_SEED_BYTES);
    for (size_t i = 0; i < n;) {
        hs_keccak_permute(&state);
        hs_keccak_read_lanes(&state, block, sizeof block / 8);
        for (size_t at = 0; at < sizeof block && i < n; at += 2) {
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
