/* The Gaussian's weight in fixed point, with no branch or table look-up on its argument. */
#ifndef HS_BLISS_EXPONENTIAL_H
#define HS_BLISS_EXPONENTIAL_H

#include "bliss_constants.h"
#include "systems/bliss/levels.h"

/* 1 if a < b, else 0. */
static inline uint32_t is_less(uint64_t a, uint64_t b)
{
    return (uint32_t)(((~a & b) | (~(a ^ b) & (a - b))) >> 63);
}

/* x times a fraction of 2^32. */
static inline uint64_t times_fraction(uint64_t x, uint32_t fraction)
{
    return (x >> 32) * fraction + ((x & UINT32_MAX) * fraction >> 32);
}

/* 2^63 exp(-t / 2 sigma^2). For t below 2^21 it is within 2^-50 of itself, and one unit.
 *
 * That is 2^62 2^x / 2^halvings, with x in [0, 1). A polynomial takes the first 32 bits of x, and
 * for the rest 2^x is as good as linear. */
static inline uint64_t gaussian_weight(const hs_bliss_gaussian *gaussian, uint32_t t)
{
    const uint64_t exponent = times_fraction(gaussian->scale, t);
    const uint32_t below_exponent = (uint32_t)gaussian->scale * t;
    const unsigned point = BLISS_SCALE_BITS - 32;
    const uint64_t x = ~(exponent << (64 - point) | below_exponent >> (point - 32));
    const uint32_t halvings = (uint32_t)(exponent >> point);

    uint64_t power = hs_bliss_power_of_two[0];
    for (int i = 1; i <= BLISS_DEGREE; i++) {
        power = hs_bliss_power_of_two[i] + times_fraction(power, (uint32_t)(x >> 32));
    }
    power += (power >> 32) * ((x & UINT32_MAX) * BLISS_LN_2 >> 32) >> 32;

    const uint64_t survives = -(uint64_t)((halvings - 64) >> 31);
    return power >> (halvings & 63) & survives;
}

#endif
