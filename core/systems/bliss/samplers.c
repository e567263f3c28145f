#include "systems/bliss/samplers.h"

#include "set/samplers.h"
#include "systems/bliss/parts.h"

static size_t draw(hs_batch *batch, bliss_sampler *sampler)
{
    if (batch->parameter < 1 || batch->parameter > HS_BLISS_LEVEL_COUNT) {
        return 0;
    }
    bit_stream stream = open_bits(batch);
    sampler(batch->samples, &hs_bliss_levels[batch->parameter - 1], &stream);
    close_bits(batch, &stream);
    return BLISS_N;
}

size_t HS_IN_SET(gaussian_batch)(hs_batch *batch)
{
    return draw(batch, hs_bliss_draw_gaussian);
}

size_t HS_IN_SET(table_search_batch)(hs_batch *batch)
{
    return draw(batch, hs_bliss_search_gaussian);
}

size_t HS_IN_SET(delta_batch)(hs_batch *batch)
{
    return draw(batch, hs_bliss_draw_delta);
}
