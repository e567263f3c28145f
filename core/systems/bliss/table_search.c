/* LEAKS, as an exhibit: the sampler of Poeppelmann, Ducas and Gueneysu (2014). It joins two narrow
 * samples, each found by binary search. The search's branches and addresses spell out the sample,
 * which is what "Flush, Gauss, and Reload" (2016) read from a cache. */
#include "systems/bliss/parts.h"

static int32_t narrow_sample(const hs_bliss_search *search, uint64_t bits)
{
    const uint64_t uniform = bits | 1; /* the lowest bit is the sign */
    size_t least = 0;
    for (size_t most = search->count; least < most;) {
        const size_t middle = (least + most) / 2;
        if (uniform < search->tails[middle]) {
            least = middle + 1;
        } else {
            most = middle;
        }
    }
    return bits & 1 ? -(int32_t)least : (int32_t)least;
}

void hs_bliss_search_gaussian(int16_t *poly, const hs_bliss_level *level, bit_stream *stream)
{
    const hs_bliss_search *search = &level->search;
    uint64_t block[4][2];
    for (size_t i = 0; i < BLISS_N; i++) {
        if (i % 4 == 0) {
            take_block(stream, (uint8_t *)block);
        }
        const int32_t fine = narrow_sample(search, block[i % 4][0]);
        poly[i] = (int16_t)(fine + search->multiplier * narrow_sample(search, block[i % 4][1]));
    }
    hs_erase(block, sizeof block);
}
