/* The verifier's passes over whole vectors. */
#include "systems/bliss/rounding.h"

uint32_t hs_bliss_is_short(const hs_bliss_level *level, const bliss_signature *signature)
{
    const int32_t most = level->most_entry;
    const int32_t most_high = most >> level->dropped_bits;
    uint32_t low_squares = 0; /* wraps only if an entry is too large anyway */
    uint32_t high_squares = 0;
    int32_t room = 0;
    for (size_t i = 0; i < BLISS_N; i++) {
        const int32_t low = signature->z1[i];
        const int32_t high = (int32_t)signature->z_dagger[i];
        low_squares += (uint32_t)(low * low);
        high_squares += (uint32_t)(high * high);
        room |= (most * most - low * low) | (most_high * most_high - high * high);
    }
    return is_within(level, room, low_squares, high_squares);
}

void hs_bliss_round(const hs_bliss_level *level, int16_t *t, const int8_t *z_dagger)
{
    const unsigned dropped_bits = level->dropped_bits;
    for (size_t i = 0; i < BLISS_N; i++) {
        t[i] = recovered(t[i], 0, z_dagger[i], dropped_bits);
    }
}
