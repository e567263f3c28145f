/* The public polynomial a, by rejection sampling. It is used as it appears and never stored. */
#include "forms.h"
#include "kernels/offsets.h"
#include "set/sponge.h"

#define BLOCK_WORDS (HS_SHAKE128_RATE / 2)

#define hs_add_block_product HS_IN_SET(add_block_product)
size_t hs_add_block_product(const hs_keccak_state *state, int16_t *sum, const int16_t *secret);

/* As in squeeze.S. */
static int16_t add_product(int32_t error, int32_t a, int32_t secret)
{
    uint32_t fraction = (uint32_t)(a * secret + error) * Q_INVERSE + HALF_STEP;
    return (int16_t)((uint64_t)fraction * Q >> 32);
}

void hs_add_uniform_product(const hs_context *context, int16_t *spectrum, const int16_t *secret,
                            const uint8_t *seed)
{
    const int16_t *end = spectrum + context->scheme->n;
    hs_keccak_state state;
    hs_sponge_start(&state, HS_SHAKE128_RATE, HS_SHAKE_SUFFIX, seed, HS_SEED_BYTES);

    while (end - spectrum > BLOCK_WORDS) {
        hs_keccak_permute(&state);
        size_t accepted = hs_add_block_product(&state, spectrum, secret);
        spectrum += accepted;
        secret += accepted;
    }
    /* Now a whole block might be too much. */
    for (;;) {
        _Alignas(8) uint16_t words[BLOCK_WORDS];
        hs_keccak_permute(&state);
        hs_keccak_read_lanes(&state, (uint8_t *)words, HS_SHAKE128_RATE / 8);
        for (size_t i = 0; i < BLOCK_WORDS; i++) {
            if (words[i] < UNIFORM_LIMIT) {
                *spectrum = add_product(*spectrum, words[i], *secret++);
                if (++spectrum == end) {
                    return;
                }
            }
        }
    }
}
