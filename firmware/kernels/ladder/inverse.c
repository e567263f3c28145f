/* The inverse transform in C, with and without a table of its own. */
#include "kernels/ladder/variant.h"
#include "paper/passes.h"

static void intt_lazy(void *poly, void *other UNUSED, const paper_ring *ring)
{
    hs_paper_reverse(poly, ring);
    hs_paper_layers_in_c(poly, ring->inverse_omegas, ring->n);
    hs_paper_scale_in_c(poly, ring->inverse_psis, ring->n);
}

VARIANT(intt_lazy, .kernel = "intt", .width = 16, .scale = 1, .in = REDUCED(NATURAL),
        .out = REDUCED(NATURAL),
        .story = {.name = "lazy",
                  .note = "Bit reversal, the forward layers with inverse twiddles, and a last pass "
                          "that undoes the twist and divides by n.",
                  .source = ARM_PAPER ", section 4"});

/* With omega in place of its inverse, coefficient j comes out at index -j mod n. */
static void intt_shared_table(void *operand, void *other UNUSED, const paper_ring *ring)
{
    uint16_t *poly = operand;
    const size_t n = ring->n;
    const uint16_t *factors = ring->inverse_psis;
    hs_paper_reverse(poly, ring);
    hs_paper_layers_in_c(poly, ring->omegas, n);
    hs_paper_scale_in_c(poly, factors, 1);
    for (size_t low = 1, high = n - 1; low <= high; low++, high--) {
        uint32_t for_low = poly[high];
        uint32_t for_high = poly[low];
        poly[low] = (uint16_t)montgomery_reduce(for_low * factors[low]);
        poly[high] = (uint16_t)montgomery_reduce(for_high * factors[high]);
    }
}

VARIANT(intt_shared_table, .kernel = "intt", .width = 16, .scale = 1, .in = REDUCED(NATURAL),
        .out = REDUCED(NATURAL),
        .story = {.name = "shared-table",
                  .builds_on = "lazy",
                  .note = "The forward twiddles serve for the inverse too, which saves a table of "
                          "n bytes. The result comes out backwards, and the last pass turns it.",
                  .source = ARM_PAPER ", section 4, which decides against it"});
