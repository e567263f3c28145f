/* What the noise variants share. Each gives q + sample, and all but one follow the stream with
 * tag 0 of the seed in `other`. */
#ifndef LADDER_NOISE_H
#define LADDER_NOISE_H

#include "kernels/ladder/variant.h"
#include "paper/binomial.h"

#define NOISE_FORMS                                                                                \
    .width = 16, .scale = 1, .in = {0, UINT16_MAX, NATURAL}, .out = {Q - 24, Q + 24, NATURAL}

/* Adds neighbouring bits, then pairs, then nibbles. */
static inline uint32_t ones_in_parallel(uint32_t word)
{
    word -= word >> 1 & 0x55555555;
    word = (word & 0x33333333) + (word >> 2 & 0x33333333);
    return (word + (word >> 4)) & 0x0f0f0f0f;
}

#endif
