/* Longa and Naehrig's transform: Cooley-Tukey butterflies with the twist inside the twiddles, on
 * signed words. Theirs lets products grow to 64 bits, which the M0 cannot multiply. This one keeps
 * them within 32 by passing every third layer's results through K-RED, which triples them. */
#include "kernels/ladder/k_red.h"

#include "kernels/ladder/variant.h"
#include "ladder_k_red.h"

#define SHRINKING 0444 /* a bit for each layer: the third, sixth and ninth */
_Static_assert(((SHRINKING | SHRINKING >> 1 | SHRINKING >> 2) & 0777) == 0777,
               "the ninth layer shrinks, and so does one of any three before it");

/* The worst case, layer by layer. Twiddles are centred. */
#define PRODUCT_MAX(size) ((size) * (int64_t)(Q / 2))
#define GROWN(size)       ((size) + K_RED_MAX(PRODUCT_MAX(size)))
enum {
    AFTER_ONE = GROWN(REDUCED_MAX),
    AFTER_TWO = GROWN(AFTER_ONE),
    AFTER_THREE = K_RED_MAX(GROWN(AFTER_TWO)),
    AFTER_TEN = GROWN(AFTER_THREE),
};
_Static_assert(PRODUCT_MAX(AFTER_TWO) <= K_RED_LIMIT, "the third layer's products fit");
_Static_assert(AFTER_THREE <= REDUCED_MAX, "three layers end no larger than they start");

static inline void layer(int32_t *poly, const int16_t *twiddles, size_t n, size_t span,
                         bool shrinks)
{
    for (int32_t *block = poly; block < poly + n; block += 2 * span) {
        const int32_t w = *twiddles++;
        for (int32_t *at = block; at < block + span; at++) {
            int32_t a = at[0];
            int32_t product = k_red(at[span] * w);
            at[0] = shrinks ? k_red(a + product) : a + product;
            at[span] = shrinks ? k_red(a - product) : a - product;
        }
    }
}

static void ntt_k_red(void *poly, void *other UNUSED, const paper_ring *ring)
{
    const size_t n = ring->n;
    const int16_t *twiddles = n == 1024 ? k_red_twiddles_1024 : k_red_twiddles_512;
    for (size_t blocks = 1, span = n / 2; blocks < n; blocks *= 2, span /= 2) {
        if (blocks & SHRINKING) {
            layer(poly, twiddles + blocks, n, span, true);
        } else {
            layer(poly, twiddles + blocks, n, span, false);
        }
    }
}

VARIANT(ntt_k_red, .kernel = "ntt", .width = 32, .scale = 3 * 3 * 3,
        .in = {-REDUCED_MAX, REDUCED_MAX, NATURAL}, .out = {-AFTER_TEN, AFTER_TEN, REVERSED},
        .story = {
            .name = "k-red",
            .builds_on = "lazy",
            .note = "Since q = 3 * 2^12 + 1, a mask, a shift and a subtraction give 3x mod q. "
                    "The twist is inside the twiddles. Values outgrow 16 bits, so the polynomial "
                    "takes twice the RAM.",
            .source = "Longa and Naehrig, Speeding up the number theoretic transform for "
                      "faster ideal lattice-based cryptography"});
