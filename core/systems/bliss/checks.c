/* The verifier's passes over whole vectors. */
#include "systems/bliss/rounding.h"

void hs_bliss_measure(bliss_size *size, const bliss_signature *signature, int32_t most_low,
                      int32_t most_high)
{
    uint32_t low_squares = 0;
    uint32_t high_squares = 0;
    int32_t room = 0;
    for (size_t i = 0; i < BLISS_N; i++) {
        const int32_t low = signature->z1[i];
        const int32_t high = (int32_t)signature->z_dagger[i];
        low_squares += (uint32_t)(low * low);
        high_squares += (uint32_t)(high * high);
        room |= (most_low * most_low - low * low) | (most_high * most_high - high * high);
    }
    *size = (bliss_size){low_squares, high_squares, (uint32_t)room >> 31};
}

void hs_bliss_round(uint8_t *restrict w, const int16_t *t, const int8_t *z_dagger,
                    unsigned dropped_bits)
{
    for (size_t i = 0; i < BLISS_N; i++) {
        w[i] = recovered(t[i], 0, z_dagger[i], dropped_bits);
    }
}
