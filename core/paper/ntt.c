/* The paper's transforms, with its choices between flash and time: the powers of psi come from the
 * omegas, the inverse has tables of its own, and bit reversal is a loop. */
#include "paper/ring.h"
#include "paper_tables.h"
#include "set/kernels.h"

#define RING(size, its_scheme)                                                                     \
    const paper_ring hs_paper_ring_##size = {                                                      \
        .n = (size),                                                                               \
        .scheme = &hs_schemes[its_scheme],                                                         \
        .omegas = hs_paper_omegas_##size,                                                          \
        .inverse_omegas = hs_paper_inverse_omegas_##size,                                          \
        .psis = hs_paper_psis_##size,                                                              \
        .inverse_psis = hs_paper_inverse_psis_##size,                                              \
        .swaps = hs_paper_swaps_##size,                                                            \
        .swaps_end = hs_paper_swaps_##size + sizeof hs_paper_swaps_##size / sizeof(uint16_t),      \
    }
RING(1024, HS_NEWHOPE);
RING(512, HS_JARJAR);

/* In bit-reversed order, the powers of psi are those of omega, and then the same times psi = 7. */
void hs_paper_twist_by_omegas(uint16_t *poly)
{
    hs_paper_scale(poly, hs_paper_omegas_1024, 512);
    hs_paper_scale_sevenfold(poly + 512, hs_paper_omegas_1024, 512);
}

void hs_paper_reverse(uint16_t *poly, const paper_ring *ring)
{
    for (const uint16_t *pair = ring->swaps; pair < ring->swaps_end; pair += 2) {
        uint16_t *first = poly + pair[0];
        uint16_t *second = poly + pair[1];
        uint16_t held = *first;
        *first = *second;
        *second = held;
    }
}

void hs_ntt(const hs_context *context, int16_t *noise)
{
    const paper_ring *ring = paper_ring_of(context->scheme->n);
    uint16_t *poly = (uint16_t *)noise;
    _Static_assert(Q + 24 <= SEVENFOLD_MAX, "noise is small enough to twist");
    if (ring == &hs_paper_ring_1024) {
        hs_paper_twist_by_omegas(poly);
    } else { /* JarJar's psi is too large to multiply by without reducing */
        hs_paper_scale(poly, ring->psis, ring->n);
    }
    hs_paper_layers(poly, ring->omegas, ring->n);
}

void hs_intt(const hs_context *context, int16_t *product)
{
    const paper_ring *ring = paper_ring_of(context->scheme->n);
    uint16_t *poly = (uint16_t *)product;
    hs_paper_reverse(poly, ring);
    hs_paper_layers(poly, ring->inverse_omegas, ring->n);
    hs_paper_scale_exactly(poly, ring->inverse_psis, ring->n);
}
