/* Reconciliation of one group of D coefficients in [0, q), after Algorithms 1 and 2 of "A new hope
 * on ARM Cortex-M". It follows the designers' code where the paper differs: the second branch of
 * Algorithm 1 rounds x - g, and a small norm decodes to 1.
 *
 * The lattice is spanned by the first D - 1 unit vectors and g = (1/2, ..., 1/2). */
#ifndef HS_RECONCILE_H
#define HS_RECONCILE_H

#include "portable/modular.h"

#define HS_MAX_GROUP 4

/* The coordinates, mod 4, of the lattice point nearest to 4 (v + dither g) / q. */
static inline void group_hint(uint32_t q, unsigned d, uint32_t *hint, const uint32_t *v,
                              uint32_t dither)
{
    uint32_t nearest[HS_MAX_GROUP] = {0};
    uint32_t beneath[HS_MAX_GROUP] = {0};
    uint32_t gap = 0;
    for (unsigned j = 0; j < d; j++) {
        uint32_t x = 8 * v[j] + 4 * dither; /* < 8q, in units of 1/2q */
        nearest[j] = small_quotient(x + q, 2 * q, 3);
        beneath[j] = small_quotient(x, 2 * q, 2);
        gap += distance(x, 2 * q * nearest[j]);
    }
    uint32_t whole = below(2 * gap, d * q); /* the integer point beats the half-integer one */
    uint32_t last = 0;
    for (unsigned j = 0; j < d; j++) {
        hint[j] = last = (nearest[j] & whole) | (beneath[j] & ~whole);
    }
    for (unsigned j = 0; j < d; j++) {
        hint[j] = (j + 1 < d ? hint[j] - last : 2 * last + 1 - (whole & 1)) % 4;
    }
}

/* Coordinate j of v/q less the hinted point, in units of 1/8q, lifted into [0, 24q). */
static inline uint32_t group_corrected(uint32_t q, unsigned d, const uint32_t *v,
                                       const uint32_t *hint, unsigned j)
{
    uint32_t eighths = hint[d - 1] + (j + 1 < d ? 2 * hint[j] : 0); /* at most 9 */
    return 8 * v[j] + (16 - eighths) * q;
}

/* The 1-norm, in units of 1/8q, from v/q less the hinted point to the nearest integer point. */
static inline uint32_t group_norm(uint32_t q, unsigned d, const uint32_t *v, const uint32_t *hint)
{
    uint32_t norm = 0;
    for (unsigned j = 0; j < d; j++) {
        uint32_t y = group_corrected(q, d, v, hint, j);
        norm += distance(y, 8 * q * small_quotient(y + 4 * q, 8 * q, 2));
    }
    return norm;
}

/* A norm below this decodes to 1. */
static inline uint32_t group_norm_limit(uint32_t q, unsigned d)
{
    return 2 * d * q;
}

static inline uint32_t group_bit(uint32_t q, unsigned d, const uint32_t *v, const uint32_t *hint)
{
    return below(group_norm(q, d, v, hint), group_norm_limit(q, d)) & 1;
}

#endif
