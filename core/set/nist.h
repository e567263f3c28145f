#ifndef HS_NIST_H
#define HS_NIST_H

#include "set/kernels.h"

/* The NIST family on this set's kernels. Only a build with HS_HAS_NIST defines it. */
extern const hs_nist_operations hs_nist;

#endif
