/* The observer that reports to module.ts. */
#ifndef OBSERVER_H
#define OBSERVER_H

#include "export.h"
#include "hopescope.h"

IMPORT(values) void host_values(const char *name, size_t at, const int16_t *values, size_t count);
IMPORT(bytes) void host_bytes(const char *name, const uint8_t *bytes, size_t count);
IMPORT(layer) void host_layer(unsigned layer, const int16_t *values, size_t count);

static inline hs_observer host_observer(bool observed)
{
    return observed ? (hs_observer){NULL, host_values, host_bytes, host_layer} : (hs_observer){0};
}

#endif
