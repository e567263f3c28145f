/* The default Gaussian sampler. Which trials fail is public, and says nothing of the others. */
#include "declassify.h"
#include "systems/bliss/parts.h"

#include <string.h>

void hs_bliss_draw_gaussian(int16_t *poly, const hs_bliss_level *level, bit_stream *stream)
{
    struct {
        bliss_trial trials[BLISS_TRIALS];
        _Alignas(4) int16_t pairs[BLISS_TRIALS][2];
    } work;
    _Static_assert(sizeof work.trials % 64 == 0, "the trials take whole blocks");

    for (const int16_t *end = poly + BLISS_N; poly < end;) {
        take_blocks(stream, (uint8_t *)work.trials, sizeof work.trials / 64);
        uint32_t verdicts = hs_bliss_try_pairs(work.pairs, work.trials, &level->gaussian);
        verdicts = declassified(verdicts);
#pragma GCC unroll 8
        for (size_t i = 0; i < BLISS_TRIALS && poly < end; i++) {
            memcpy(poly, work.pairs[i], sizeof work.pairs[i]);
            poly += 2 * (verdicts >> (BLISS_TRIALS - 1 - i) & 1);
        }
    }
    hs_erase(&work, sizeof work);
}
