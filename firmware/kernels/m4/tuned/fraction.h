/* A residue x mod q as the fraction x / q of a turn, with a turn of 2^32.
 *
 * One multiplication makes it from any representative, and sums wrap by themselves. Its top bits
 * are the quotients that the schemes ask for, and its signed size is a distance to a multiple of
 * q. It is off by |x| / 9 at most, far less than the half steps that thresholds are set at. */
#ifndef HS_M4_FRACTION_H
#define HS_M4_FRACTION_H

#include "forms.h"

#include <stdint.h>

/* numerator / denominator of a turn, to the nearest. For constants. */
#define TURNS(numerator, denominator)                                                              \
    ((uint32_t)((((uint64_t)(numerator) << 32) + (denominator) / 2) / (denominator)))

#define INLINE   static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 16")

INLINE uint32_t fraction_of(int32_t x, uint32_t plus)
{
    return (uint32_t)x * TURNS(1, Q) + plus;
}

/* The distance to a whole turn, short by at most 1. */
INLINE uint32_t distance_of(uint32_t fraction)
{
    return fraction ^ (uint32_t)((int32_t)fraction >> 31);
}

#endif
