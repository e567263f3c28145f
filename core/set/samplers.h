/* What a sampler needs in order to join the catalogue. */
#ifndef HS_SET_SAMPLERS_H
#define HS_SET_SAMPLERS_H

#include "portable/bits.h"

extern const hs_sampler hs_samplers[];

static inline bit_stream open_bits(const hs_batch *batch)
{
    return (bit_stream){.seed = batch->seed, .generator = batch->generator};
}

/* Charges the stream's bits, and any fault of its generator, to the batch. */
static inline void close_bits(hs_batch *batch, const bit_stream *stream)
{
    batch->bits_used += bits_taken(stream);
    if (stream->problem) {
        batch->problem = stream->problem;
    }
}

#endif
