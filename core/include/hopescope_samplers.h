/* Samplers, run by themselves so that they can be studied. Each set has its own catalogue, in
 * set/samplers.c. See docs/view-samplers.md. */
#ifndef HOPESCOPE_SAMPLERS_H
#define HOPESCOPE_SAMPLERS_H

#include "hopescope.h"

/* Fills whole words with random bits. Returns NULL, or else what went wrong. */
typedef const char *hs_generator(uint8_t *bytes, size_t count);

/* One batch of samples: the order for it, and what came of it. */
typedef struct {
    hs_context context;      /* the observer's HS_BLOCK_NOISE is the time spent drawing */
    uint32_t parameter;      /* the K of binomial-K, or 0 */
    const uint8_t *seed;     /* 32 bytes */
    hs_generator *generator; /* if not NULL, it takes the place of the seed's stream */

    int16_t *samples; /* room for HS_MAX_N, aligned to 8 bytes */
    uint32_t bits_used;
    const char *problem; /* the generator's; the samples are then void */
} hs_batch;

struct hs_sampler {
    const char *name;
    /* Returns how many samples it drew, or 0 if it does not take that parameter. */
    size_t (*draw)(hs_batch *batch);
};

/* Draws with the named sampler of the context's set. Returns 0 if the set has no such sampler. */
size_t hs_draw(hs_batch *batch, const char *name);

#endif
