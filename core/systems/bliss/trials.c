/* Rejection sampling of a wide Gaussian, two samples to a trial.
 *
 * A size is an edge, which is a multiple of the strips' width, plus a uniform offset. The edge is
 * drawn with the Gaussian's own weight, from a short table that is always read whole. Keeping the
 * size with chance exp(-(size^2 - edge^2) / 2 sigma^2) then corrects for the offset. The two
 * samples share one exponential and one coin, which costs less than their extra rejections. */
#include "systems/bliss/exponential.h"
#include "systems/bliss/parts.h"

static uint32_t strip_of(const hs_bliss_gaussian *gaussian, uint64_t uniform)
{
    uint32_t strip = 0;
    for (size_t i = 0; i < gaussian->count; i++) {
        strip += is_less(uniform, gaussian->tails[i]);
    }
    return strip;
}

uint32_t hs_bliss_try_pairs(int16_t pairs[BLISS_TRIALS][2], const bliss_trial *trials,
                            const hs_bliss_gaussian *gaussian)
{
    const unsigned offset_bits = gaussian->offset_bits;
    uint32_t verdicts = 0;
    for (size_t i = 0; i < BLISS_TRIALS; i++) {
        uint32_t excess = 0;
        uint32_t minus_zero = 0; /* or zero would come twice as often as it should */
        for (size_t j = 0; j < 2; j++) {
            const uint32_t byte = (uint8_t)(trials[i].coin >> 8 * j);
            const uint32_t edge = strip_of(gaussian, trials[i].strips[j]) << offset_bits;
            const uint32_t size = edge + (byte & ((1U << offset_bits) - 1));
            const uint32_t is_negative = byte >> 7;
            excess += size * size - edge * edge;
            minus_zero |= is_negative & (size - 1) >> 31;
            pairs[i][j] = (int16_t)((size ^ -is_negative) + is_negative);
        }
        const uint64_t coin = trials[i].coin & INT64_MAX;
        verdicts = verdicts << 1 | (is_less(coin, gaussian_weight(gaussian, excess)) & ~minus_zero);
    }
    return verdicts;
}
