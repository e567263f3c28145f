/* Three ways to count the bits of the same ChaCha20 stream. */
#include "kernels/ladder/noise.h"

static inline uint32_t ones_bit_by_bit(uint32_t word)
{
    uint32_t ones = 0;
    for (unsigned bit = 0; bit < 32; bit++) {
        ones += (word >> bit & 1) << (bit & 24);
    }
    return ones;
}

static void noise_bit_by_bit(void *poly, void *seed, const paper_ring *ring)
{
    sample_noise(poly, ring->scheme, seed, 0, ones_bit_by_bit);
}

VARIANT(noise_bit_by_bit, .kernel = "noise", NOISE_FORMS,
        .story = {.name = "bit-by-bit",
                  .note = "The definition: a loop adds up the 2k bits of a sample one at a time.",
                  .source = ARM_PAPER ", section 4.2"});

static void noise_byte_lanes(void *poly, void *seed, const paper_ring *ring)
{
    const hs_context context = {.scheme = ring->scheme};
    hs_noise(&context, poly, seed, 0);
}

VARIANT(noise_byte_lanes, .kernel = "noise", NOISE_FORMS,
        .story = {.name = "byte-lanes",
                  .builds_on = "bit-by-bit",
                  .note = "A mask takes one bit from each byte of a word, so 8 steps do for 32.",
                  .source = "NewHope's reference code"});

static void noise_parallel_count(void *poly, void *seed, const paper_ring *ring)
{
    sample_noise(poly, ring->scheme, seed, 0, ones_in_parallel);
}

VARIANT(noise_parallel_count, .kernel = "noise", NOISE_FORMS,
        .story = {.name = "parallel-count",
                  .builds_on = "byte-lanes",
                  .note = "Masks add all neighbouring bits at once, then pairs, then nibbles: 3 "
                          "steps a word. Most of what is left is ChaCha20.",
                  .source = "The usual population count by masks"});
