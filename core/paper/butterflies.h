/* Gentleman-Sande butterflies in C, and the bounds that let their sums go unreduced. */
#ifndef PAPER_BUTTERFLIES_H
#define PAPER_BUTTERFLIES_H

#include "paper/arithmetic.h"

#include <stdbool.h>
#include <stddef.h>

#define REDUCING_SPANS 0xAAAA /* a bit for each layer that reduces its sums */
_Static_assert(((REDUCING_SPANS | REDUCING_SPANS >> 1) & 0x1FF) == 0x1FF,
               "of any two neighbouring layers, one reduces");

/* The worst case: a layer reads sums that the layer before left unreduced, and its twiddle is a
 * product of two others that is itself only reduced. */
#define LAZY_MAX    (2 * REDUCED_MAX)
#define TWIDDLE_MAX 13056
_Static_assert(LAZY_MAX <= 3 * Q, "a difference is never negative");
_Static_assert((LAZY_MAX + 3 * Q) * TWIDDLE_MAX <= MONTGOMERY_LIMIT, "a product can be reduced");
_Static_assert(LAZY_MAX <= UINT16_MAX, "an unreduced sum fits its halfword");
_Static_assert(2 * LAZY_MAX <= BARRETT_LIMIT, "a sum can be reduced");
_Static_assert(TWIDDLE_MAX *TWIDDLE_MAX / (1 << R_BITS) + Q < TWIDDLE_MAX, "twiddles stay small");

/* (a, b) -> (a + b, (a - b) w), for each pair `span` apart in a block. */
static inline void butterflies(uint16_t *block, size_t span, uint32_t w, bool reduces_sums)
{
    for (uint16_t *at = block; at < block + span; at++) {
        uint32_t a = at[0];
        uint32_t b = at[span];
        at[0] = (uint16_t)(reduces_sums ? barrett_reduce(a + b) : a + b);
        at[span] = (uint16_t)montgomery_reduce((a + 3 * Q - b) * w);
    }
}

static inline void layer_from_table(uint16_t *poly, const uint16_t *omegas, size_t n, size_t span,
                                    bool reduces_sums)
{
    for (uint16_t *block = poly; block < poly + n; block += 2 * span) {
        butterflies(block, span, *omegas++, reduces_sums);
    }
}

/* Every second layer reduces its sums, and so does the last. */
static inline bool lazy_layer_reduces(size_t span, size_t n)
{
    return (span & REDUCING_SPANS) || 2 * span == n;
}

#endif
