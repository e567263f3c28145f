/* The two reductions of "A new hope on ARM Cortex-M", Listing 1. Values are unsigned, and a
 * "reduced" one has 14 bits: it is at most REDUCED_MAX, and may exceed q. */
#ifndef PAPER_ARITHMETIC_H
#define PAPER_ARITHMETIC_H

#include "paper_constants.h"

#include <stdint.h>

/* x / R, reduced, for x <= MONTGOMERY_LIMIT. Past that, the sum overflows. */
static inline uint32_t montgomery_reduce(uint32_t x)
{
    uint32_t multiple = x * MINUS_Q_INVERSE & ((1U << R_BITS) - 1);
    return (x + multiple * Q) >> R_BITS;
}

/* x, reduced, for x <= BARRETT_LIMIT. 5 / 2^16 is just under 1 / q. */
static inline uint32_t barrett_reduce(uint32_t x)
{
    return x - (5 * x >> 16) * Q;
}

/* x div q for x = 4y, y < 2q: the reciprocal is rounded up, by too little to change a quotient. */
static inline uint32_t quadruple_over_q(uint32_t y)
{
    enum { SHIFT = 29, RECIPROCAL = (4ULL << SHIFT) / Q + 1 };
    return y * RECIPROCAL >> SHIFT;
}

#endif
