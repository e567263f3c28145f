/* The transform of NewHope's reference code, with and without lazy reduction. */
#include "kernels/ladder/butterflies.h"

void scale_in_c(uint16_t *poly, const uint16_t *factors, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        poly[i] = (uint16_t)montgomery_reduce((uint32_t)poly[i] * factors[i]);
    }
}

static inline void layer(uint16_t *poly, const uint16_t *omegas, size_t n, size_t span,
                         bool reduces_sums)
{
    for (uint16_t *block = poly; block < poly + n; block += 2 * span) {
        butterflies(block, span, *omegas++, reduces_sums);
    }
}

void lazy_layers(uint16_t *poly, const uint16_t *omegas, size_t n)
{
    for (size_t span = 1; span < n; span *= 2) {
        if (lazy_layer_reduces(span, n)) {
            layer(poly, omegas, n, span, true);
        } else {
            layer(poly, omegas, n, span, false);
        }
    }
}

static void ntt_montgomery(void *poly, void *other UNUSED, const paper_ring *ring)
{
    scale_in_c(poly, ring->psis, ring->n);
    for (size_t span = 1; span < ring->n; span *= 2) {
        layer(poly, ring->omegas, ring->n, span, true);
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
    scale_in_c(poly, ring->psis, ring->n);
    lazy_layers(poly, ring->omegas, ring->n);
}

VARIANT(ntt_lazy, .kernel = "ntt", .width = 16, .scale = 1, .in = REDUCED(REVERSED),
        .out = REDUCED(NATURAL),
        .story = {.name = "lazy",
                  .builds_on = "montgomery",
                  .note = "A 14-bit value can double twice within 16 bits, so only every second "
                          "layer reduces its sums.",
                  .source = ARM_PAPER ", section 4"});
