/* Arithmetic mod 2q, on values in [-q, q), and the high bits that a signature is bound to. */
#ifndef HS_BLISS_ROUNDING_H
#define HS_BLISS_ROUNDING_H

#include "systems/bliss/parts.h"

/* p */
static inline int32_t high_modulus(unsigned dropped_bits)
{
    return 2 * BLISS_Q >> dropped_bits;
}

/* x mod `modulus`, for x in [-modulus, modulus). */
static inline int32_t non_negative(int32_t x, int32_t modulus)
{
    return x + (modulus & x >> 31);
}

/* x mod 2 `half` in [-half, half), for x in [-3 half, 3 half). */
static inline int32_t centred(int32_t x, int32_t half)
{
    return x + (2 * half & (x + half) >> 31) - (2 * half & (half - 1 - x) >> 31);
}

/* The value that is t mod q and c mod 2, for t in [0, q). */
static inline int32_t lifted(int32_t t, int32_t c)
{
    return t - BLISS_Q * ((t ^ c) & 1);
}

/* High(x) before it is reduced mod p: from -p/2 to p/2. */
static inline int32_t high_bits(int32_t x, unsigned dropped_bits)
{
    return (x + (1 << (dropped_bits - 1))) >> dropped_bits;
}

/* The verifier's w, for one coefficient. */
static inline uint8_t recovered(int32_t t, int32_t c, int32_t z_dagger, unsigned dropped_bits)
{
    const int32_t w = high_bits(lifted(t, c), dropped_bits) + z_dagger;
    return (uint8_t)non_negative(w, high_modulus(dropped_bits));
}

#endif
