#include "hopescope_samplers.h"
#include "set/observe.h"

#include <string.h>

size_t hs_draw(hs_batch *batch, const char *name)
{
    for (const hs_sampler *sampler = batch->context.set->samplers; sampler->name; sampler++) {
        if (strcmp(sampler->name, name) == 0) {
            size_t count = sampler->draw(batch);
            block_done(&batch->context, HS_BLOCK_NOISE);
            return count;
        }
    }
    return 0;
}
