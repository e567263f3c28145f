/* BLISS-B's entries in the catalogue of samplers. */
#ifndef HS_BLISS_SAMPLERS_H
#define HS_BLISS_SAMPLERS_H

#include "hopescope_samplers.h"
#include "set/names.h"

/* The parameter is the level, from 1 to 4. */
size_t HS_IN_SET(gaussian_batch)(hs_batch *batch);
size_t HS_IN_SET(table_search_batch)(hs_batch *batch);
size_t HS_IN_SET(delta_batch)(hs_batch *batch);

#endif
