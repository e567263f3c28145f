/* The transform of NewHope's reference code, with and without lazy reduction. */
#include "kernels/ladder/variant.h"
#include "paper/butterflies.h"
#include "paper/passes.h"

static void ntt_montgomery(void *poly, void *other UNUSED, const paper_ring *ring)
{
    hs_paper_scale_in_c(poly, ring->psis, ring->n);
    for (size_t span = 1; span < ring->n; span *= 2) {
        layer_from_table(poly, ring->omegas, ring->n, span, true);
    }
}

VARIANT(ntt_montgomery, .kernel = "ntt", .width = 16, .scale = 1, .in = REDUCED(REVERSED),
        .out = REDUCED(NATURAL),
        .story = {.name = "montgomery",
                  .builds_on = "plain-modulo",
                  .note = "Multiplications replace the divisions: Montgomery's reduction with R = "
                          "2^18 for products, and a short Barrett reduction for sums.",
                  .source = ARM_PAPER ", Listings 1 and 2"});

static void ntt_lazy(void *poly, void *other UNUSED, const paper_ring *ring)
{
    hs_paper_scale_in_c(poly, ring->psis, ring->n);
    hs_paper_layers_in_c(poly, ring->omegas, ring->n);
}

VARIANT(ntt_lazy, .kernel = "ntt", .width = 16, .scale = 1, .in = REDUCED(REVERSED),
        .out = REDUCED(NATURAL),
        .story = {.name = "lazy",
                  .builds_on = "montgomery",
                  .note = "A 14-bit value can double twice within 16 bits, so only every second "
                          "layer reduces its sums.",
                  .source = ARM_PAPER ", section 4"});
