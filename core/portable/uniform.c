/* The 2016 family's a, all from one stream. */
#include "portable/uniform.h"

void hs_add_uniform_product(const hs_context *context, int16_t *spectrum, const int16_t *secret,
                            const uint8_t *seed)
{
    hs_keccak_state state;
    hs_sponge_start(&state, HS_SHAKE128_RATE, HS_SHAKE_SUFFIX, seed, HS_SEED_BYTES);
    add_squeezed_product(context, spectrum, secret, &state, 0, context->scheme->n);
}
