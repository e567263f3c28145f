/* The foot of the ladder. q is a variable, as in a general library: given a constant, a compiler
 * for the M4 would replace the division. */
#include "kernels/ladder/variant.h"
#include "ladder_plain.h"

static void ntt_plain_modulo(void *operand, void *other UNUSED, const paper_ring *ring)
{
    uint16_t *poly = operand;
    const size_t n = ring->n;
    const uint32_t q = ring->scheme->q;
    const uint16_t *psis = n == 1024 ? plain_psis_1024 : plain_psis_512;
    const uint16_t *omegas = n == 1024 ? plain_omegas_1024 : plain_omegas_512;

    for (size_t i = 0; i < n; i++) {
        poly[i] = (uint16_t)((uint32_t)poly[i] * psis[i] % q);
    }
    for (size_t span = 1; span < n; span *= 2) {
        const uint16_t *w = omegas;
        for (uint16_t *block = poly; block < poly + n; block += 2 * span, w++) {
            for (uint16_t *at = block; at < block + span; at++) {
                uint32_t a = at[0];
                uint32_t b = at[span];
                at[0] = (uint16_t)((a + b) % q);
                at[span] = (uint16_t)((a + q - b) * *w % q);
            }
        }
    }
}

VARIANT(ntt_plain_modulo, .kernel = "ntt", .width = 16, .scale = 1, .in = REDUCED(REVERSED),
        .out = EXACT(NATURAL),
        .story = {.name = "plain-modulo",
                  .note = "Every sum and product is reduced with %. A division takes longer for "
                          "some values than for others.",
                  .source = "The textbook transform, on Gentleman-Sande butterflies",
                  .leaks = true});
