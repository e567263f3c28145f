/* Ring arithmetic as in "A new hope on ARM Cortex-M" (Alkim, Jakubeit and Schwabe, 2016), written
 * from the paper's description. The paper set of every platform and the ladder share it.
 *
 * A transform is a twist by powers of psi, then a cyclic transform in omega = psi^2. Coefficients
 * are unsigned, word-aligned and reduced (see arithmetic.h) unless a comment says otherwise.
 *
 * In the set, NOISE is q + the sample; SPECTRUM, SUM and PRODUCT are reduced; COEFFICIENTS are in
 * [0, q). All are in the portable set's order, with no factor. */
#ifndef PAPER_RING_H
#define PAPER_RING_H

#include "hopescope.h"
#include "paper/arithmetic.h"

/* Every factor is stored times R. */
typedef struct {
    size_t n;
    const hs_scheme *scheme;
    const uint16_t *omegas;         /* n/2 powers, in bit-reversed order */
    const uint16_t *inverse_omegas; /* the same */
    const uint16_t *psis;           /* n powers, in bit-reversed order */
    const uint16_t *inverse_psis;   /* n powers, each over n, in natural order */
    const uint16_t *swaps;          /* the pairs of indices that bit reversal exchanges */
    const uint16_t *swaps_end;
} paper_ring;

extern const paper_ring hs_paper_ring_1024;
extern const paper_ring hs_paper_ring_512;

static inline const paper_ring *paper_ring_of(size_t n)
{
    return n == hs_paper_ring_1024.n ? &hs_paper_ring_1024 : &hs_paper_ring_512;
}

/* The largest coefficient whose product with 7 omega^i can still be reduced. */
#define SEVENFOLD_MAX (MONTGOMERY_LIMIT / (7 * (Q - 1)))

/* The twist, for n = 1024, with no table of its own. Coefficients are at most SEVENFOLD_MAX. */
void hs_paper_twist_by_omegas(uint16_t *poly);
void hs_paper_reverse(uint16_t *poly, const paper_ring *ring);

/* ---- Each platform supplies these. Counts are multiples of 4. ---- */

/* The cyclic transform, from bit-reversed to natural order, on Gentleman-Sande butterflies. */
void hs_paper_layers(uint16_t *poly, const uint16_t *omegas, size_t n);

/* poly *= factors / R; the same times 7; and the same as the first, leaving poly in [0, q). */
void hs_paper_scale(uint16_t *poly, const uint16_t *factors, size_t count);
void hs_paper_scale_sevenfold(uint16_t *poly, const uint16_t *factors, size_t count);
void hs_paper_scale_exactly(uint16_t *poly, const uint16_t *factors, size_t count);

/* product = a * b, where b is any halfwords. The product may be written over either. */
void hs_paper_pointwise(uint16_t *product, const uint16_t *a, const uint16_t *b, size_t count);
void hs_paper_add(uint16_t *sum, const uint16_t *addend, size_t count);

#endif
