/* The transforms of de Clercq's Ring-LWE encryption, which needs three at a time. */
#include "kernels/ladder/variant.h"
#include "ladder_layer_roots.h"

#define DE_CLERCQ                                                                                  \
    "de Clercq, Roy, Vercauteren and Verbauwhede, Efficient software implementation of Ring-LWE "  \
    "encryption, section III-D"

void packed_ntt(uint16_t *poly, const uint16_t *layer_roots, size_t n);
void packed_three_ntts(uint16_t *polys, const uint16_t *layer_roots, size_t n);

static const uint16_t *layer_roots(const paper_ring *ring)
{
    return ring->n == 1024 ? layer_roots_1024 : layer_roots_512;
}

static void ntt_packed(void *poly, void *other UNUSED, const paper_ring *ring)
{
    packed_ntt(poly, layer_roots(ring), ring->n);
}

VARIANT(ntt_packed, .kernel = "ntt", .width = 16, .scale = 1, .in = EXACT(REVERSED),
        .out = EXACT(INTERLEAVED),
        .story = {.name = "packed",
                  .builds_on = "plain-modulo",
                  .note = "Two coefficients a word halve the loads, stores and loop steps. It "
                          "computes its twiddles, and still reduces by dividing.",
                  .source = DE_CLERCQ,
                  .assembly = true,
                  .leaks = true});

static void three_ntts_in_turn(void *polys, void *other, const paper_ring *ring)
{
    for (size_t i = 0; i < 3; i++) {
        ntt_packed((uint16_t *)polys + i * ring->n, other, ring);
    }
}

VARIANT(three_ntts_in_turn, .kernel = "three-ntts", .extra_polys = 2, .width = 16, .scale = 1,
        .in = EXACT(REVERSED), .out = EXACT(INTERLEAVED),
        .story = {.name = "packed",
                  .note = "The packed transform, three times over.",
                  .source = DE_CLERCQ,
                  .assembly = true,
                  .leaks = true});

static void three_ntts_in_parallel(void *polys, void *other UNUSED, const paper_ring *ring)
{
    packed_three_ntts(polys, layer_roots(ring), ring->n);
}

VARIANT(three_ntts_in_parallel, .kernel = "three-ntts", .extra_polys = 2, .width = 16, .scale = 1,
        .in = EXACT(REVERSED), .out = EXACT(INTERLEAVED),
        .story = {.name = "parallel",
                  .builds_on = "packed",
                  .note = "One loop serves all three polynomials, so its steps and its twiddles "
                          "are paid for once.",
                  .source = DE_CLERCQ,
                  .assembly = true,
                  .leaks = true});
