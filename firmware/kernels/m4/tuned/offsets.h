/* Where assembly finds n. A context opens with its scheme. */
#ifndef HS_M4_OFFSETS_H
#define HS_M4_OFFSETS_H

#define SCHEME_N_OFFSET 6

#ifndef __ASSEMBLER__
#include "hopescope.h"
_Static_assert(offsetof(hs_scheme, n) == SCHEME_N_OFFSET, "hs_scheme has changed");
_Static_assert(offsetof(hs_context, scheme) == 0, "hs_context has changed");
#endif

#endif
