/* The lazy transform with no table. Tables are in bit-reversed order and powers come in natural
 * order, so the entries and the blocks are visited by a reversed counter. */
#include "kernels/ladder/variant.h"
#include "paper/butterflies.h"

/* Adds one at the bit `top`, carrying downwards. */
static inline size_t next_reversed(size_t index, size_t top)
{
    for (; index & top; top /= 2) {
        index ^= top;
    }
    return index | top;
}

static inline void layer(uint16_t *poly, size_t n, size_t span, uint32_t step, bool reduces_sums)
{
    uint32_t w = R_MOD_Q;
    for (size_t done = 0, at = 0; done < n; done += 2 * span, at = next_reversed(at, n / 2)) {
        butterflies(poly + at, span, w, reduces_sums);
        w = montgomery_reduce(w * step);
    }
}

static void ntt_on_the_fly(void *operand, void *other UNUSED, const paper_ring *ring)
{
    uint16_t *poly = operand;
    const size_t n = ring->n;
    uint32_t step = montgomery_reduce(ring->scheme->root * R_SQUARED);

    uint32_t psi_power = R_MOD_Q;
    for (size_t done = 0, at = 0; done < n; done++, at = next_reversed(at, n / 2)) {
        poly[at] = (uint16_t)montgomery_reduce(poly[at] * psi_power);
        psi_power = montgomery_reduce(psi_power * step);
    }
    for (size_t span = 1; span < n; span *= 2) {
        step = montgomery_reduce(step * step);
        if (lazy_layer_reduces(span, n)) {
            layer(poly, n, span, step, true);
        } else {
            layer(poly, n, span, step, false);
        }
    }
}

VARIANT(ntt_on_the_fly, .kernel = "ntt", .width = 16, .scale = 1, .in = REDUCED(REVERSED),
        .out = REDUCED(NATURAL),
        .story = {.name = "on-the-fly",
                  .builds_on = "lazy",
                  .note = "Flash for time: each twiddle is the last one times a root, which "
                          "saves tables of 3n bytes and costs a reduction a twiddle.",
                  .source = ARM_PAPER ", section 4, which decides against it"});
