/* The signer's passes over whole vectors. */
#include "systems/bliss/rounding.h"

void hs_bliss_commit(const hs_bliss_level *level, uint8_t *restrict w, int16_t *restrict u,
                     const int16_t *restrict y2)
{
    const unsigned dropped_bits = level->dropped_bits;
    for (size_t i = 0; i < BLISS_N; i++) {
        u[i] = (int16_t)centred(lifted(u[i], 0) + y2[i], BLISS_Q);
        w[i] = (uint8_t)non_negative(high_bits(u[i], dropped_bits), high_modulus(dropped_bits));
    }
}

void hs_bliss_shift(bliss_attempt *attempt, int16_t *restrict z1, int16_t *restrict z2,
                    const int32_t *v, int32_t sign)
{
    int32_t overlap = 0;
    int32_t norm = 0;
    for (size_t i = 0; i < BLISS_N; i++) {
        const int32_t v1 = (int16_t)v[i];
        const int32_t v2 = (v[i] + 0x8000) >> 16;
        z1[i] = (int16_t)(z1[i] + sign * v1);
        z2[i] = (int16_t)(z2[i] + sign * v2);
        overlap += z1[i] * v1 + z2[i] * v2;
        norm += v1 * v1 + v2 * v2;
    }
    attempt->overlap = overlap;
    attempt->shift_norm = (uint32_t)norm;
}

void hs_bliss_compress(const hs_bliss_level *level, int8_t *restrict z_dagger, const int16_t *u,
                       const int16_t *z2)
{
    const unsigned dropped_bits = level->dropped_bits;
    for (size_t i = 0; i < BLISS_N; i++) {
        const int32_t without = high_bits(centred(u[i] - z2[i], BLISS_Q), dropped_bits);
        const int32_t carry = high_bits(u[i], dropped_bits) - without;
        z_dagger[i] = (int8_t)centred(carry, high_modulus(dropped_bits) / 2);
    }
}
