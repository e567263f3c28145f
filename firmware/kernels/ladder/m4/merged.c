/* Merged layers alone. The next rung, in ../merged.c, fuses their multiplications. */
#include "kernels/ladder/variant.h"

void unfused_layers(uint16_t *poly, const uint16_t *omegas, size_t n);
void unfused_scale(uint16_t *poly, const uint16_t *factors, size_t count);

#define STORY                                                                                      \
    {.name = "merged",                                                                             \
     .builds_on = "lazy",                                                                          \
     .note = "Eight coefficients stay in registers for three layers, so there are three passes "   \
             "over memory, not one a layer. The last layer needs no twiddle.",                     \
     .source = ARM_PAPER ", section 4.2",                                                          \
     .assembly = true}

static void ntt_merged(void *poly, void *other UNUSED, const paper_ring *ring)
{
    unfused_scale(poly, ring->psis, ring->n);
    unfused_layers(poly, ring->omegas, ring->n);
}

VARIANT(ntt_merged, .kernel = "ntt", .width = 16, .scale = 1, .in = REDUCED(REVERSED),
        .out = REDUCED(NATURAL), .story = STORY);

static void intt_merged(void *poly, void *other UNUSED, const paper_ring *ring)
{
    hs_paper_reverse(poly, ring);
    unfused_layers(poly, ring->inverse_omegas, ring->n);
    unfused_scale(poly, ring->inverse_psis, ring->n);
}

VARIANT(intt_merged, .kernel = "intt", .width = 16, .scale = 1, .in = REDUCED(NATURAL),
        .out = REDUCED(NATURAL), .story = STORY);
