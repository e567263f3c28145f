/* Calls to the observer. Intermediates are compiled out of every set but portable. */
#ifndef HS_OBSERVE_H
#define HS_OBSERVE_H

#include "hopescope.h"

#ifndef HS_SHOWS_VALUES
#define HS_SHOWS_VALUES 0
#endif

static inline void block_done(const hs_context *context, hs_block block)
{
    if (context->observer.block_done) {
        context->observer.block_done(block);
    }
}

static inline void show_value(const hs_context *context, const char *name, size_t at, int16_t value)
{
    if (HS_SHOWS_VALUES && context->observer.values) {
        context->observer.values(name, at, &value, 1);
    }
}

static inline void show_poly(const hs_context *context, const char *name, const int16_t *poly)
{
    if (HS_SHOWS_VALUES && context->observer.values) {
        context->observer.values(name, 0, poly, context->scheme->n);
    }
}

static inline void show_bytes(const hs_context *context, const char *name, const uint8_t *bytes,
                              size_t count)
{
    if (HS_SHOWS_VALUES && context->observer.bytes) {
        context->observer.bytes(name, bytes, count);
    }
}

static inline void show_layer(const hs_context *context, unsigned layer, const int16_t *poly)
{
    if (HS_SHOWS_VALUES && context->observer.layer) {
        context->observer.layer(layer, poly, context->scheme->n);
    }
}

#endif
