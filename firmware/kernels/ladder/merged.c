/* The paper set's assembly, as rungs of the ladder. */
#include "kernels/ladder/variant.h"

#if __ARM_ARCH_ISA_THUMB == 2
#define BELOW "merged"
#define NOTE                                                                                       \
    "MLA and MLS multiply and accumulate in one cycle, which takes an instruction out of every "   \
    "reduction."
#define SOURCE ARM_PAPER ", section 4.2"
#else
#define BELOW "lazy"
#define NOTE                                                                                       \
    "The first two layers share one pass over memory, the others work on two coefficients a "      \
    "word, and the last needs no twiddle."
#define SOURCE ARM_PAPER ", section 4.1"
#endif
#define STORY                                                                                      \
    {.name = PAPER_LAYERS, .builds_on = BELOW, .note = NOTE, .source = SOURCE, .assembly = true}

static void ntt_paper_layers(void *poly, void *other UNUSED, const paper_ring *ring)
{
    hs_paper_scale(poly, ring->psis, ring->n);
    hs_paper_layers(poly, ring->omegas, ring->n);
}

VARIANT(ntt_paper_layers, .kernel = "ntt", .width = 16, .scale = 1, .in = REDUCED(REVERSED),
        .out = REDUCED(NATURAL), .story = STORY);

static void intt_paper_layers(void *poly, void *other UNUSED, const paper_ring *ring)
{
    hs_paper_reverse(poly, ring);
    hs_paper_layers(poly, ring->inverse_omegas, ring->n);
    hs_paper_scale(poly, ring->inverse_psis, ring->n);
}

VARIANT(intt_paper_layers, .kernel = "intt", .width = 16, .scale = 1, .in = REDUCED(NATURAL),
        .out = REDUCED(NATURAL), .story = STORY);

static void ntt_derived_psi(void *poly, void *other UNUSED, const paper_ring *ring)
{
    hs_paper_twist_by_omegas(poly);
    hs_paper_layers(poly, ring->omegas, ring->n);
}

VARIANT(ntt_derived_psi, .kernel = "ntt", .only_n = 1024, .width = 16, .scale = 1,
        .in = {0, SEVENFOLD_MAX, REVERSED}, .out = REDUCED(NATURAL),
        .story = {.name = "derived-psi",
                  .builds_on = PAPER_LAYERS,
                  .note = "Flash for time: half of the powers of psi are the omegas, and the rest "
                          "are 7 times those, which saves a table of 2n bytes.",
                  .source = ARM_PAPER ", section 4",
                  .assembly = true});
