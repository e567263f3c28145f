/* The public polynomial a, by rejection sampling. It is used as it appears and never stored. */
#include "kernels/offsets.h"
#include "set/sponge.h"

#define add_accepted HS_IN_SET(add_accepted)

/* In accepted.S. Works through one block of words, or until no entry is left. The two polynomials
 * are given by their ends, and `at` is the next entry's offset from there, in bytes. Returns the
 * new offset, which is 0 when all are done. */
int add_accepted(int at, int16_t *spectrum_end, const int16_t *secret_end, const uint8_t *block);

void hs_add_uniform_product(const hs_context *context, int16_t *spectrum, const int16_t *secret,
                            const uint8_t *seed)
{
    const int n = context->scheme->n;
    hs_keccak_state state;
    _Alignas(8) uint8_t block[HS_SHAKE128_RATE];

    hs_sponge_start(&state, HS_SHAKE128_RATE, HS_SHAKE_SUFFIX, seed, HS_SEED_BYTES);
    for (int at = -2 * n; at != 0;) {
        hs_keccak_permute(&state);
        hs_keccak_read_lanes(&state, block, sizeof block / 8);
        at = add_accepted(at, spectrum + n, secret + n, block);
    }
}
