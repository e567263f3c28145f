/* NewHope-Simple's replacement for reconciliation: add q/2 to every coefficient of a group whose
 * bit is 1, and send only the top bits. Both roundings are to nearest. Values are in [0, q). */
#ifndef HS_ENCODE_H
#define HS_ENCODE_H

#include "portable/modular.h"

static inline uint32_t add_encoded(uint32_t q, uint32_t v, uint32_t bit)
{
    return fold(v + (q / 2 & -bit), q);
}

static inline uint32_t compress(uint32_t q, unsigned width, uint32_t c)
{
    return small_quotient((c << width) + q / 2, q, width + 1) & ((1U << width) - 1);
}

static inline uint32_t decompress(uint32_t q, unsigned width, uint32_t t)
{
    return (t * q + (1U << width) / 2) >> width;
}

static inline uint32_t unmask(uint32_t q, uint32_t v, uint32_t c)
{
    return fold(v + q - c, q);
}

static inline uint32_t gap_from_one(uint32_t q, uint32_t unmasked)
{
    return distance(unmasked, q / 2);
}

/* A group of d coefficients whose gaps add up to less than this decodes to 1. */
static inline uint32_t gap_limit(uint32_t q, unsigned d)
{
    return d * q / 4;
}

static inline uint32_t decode(uint32_t q, unsigned d, uint32_t gap)
{
    return below(gap, gap_limit(q, d)) & 1;
}

#endif
