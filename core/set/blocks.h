#ifndef HS_BLOCKS_H
#define HS_BLOCKS_H

#include "set/kernels.h"

/* The set's building blocks, for benchmarks. */
extern const hs_kernel hs_kernels[];

#endif
