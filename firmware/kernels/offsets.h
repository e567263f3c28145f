/* Where assembly finds the fields of C structures. Any C file that includes this checks them. */
#ifndef HS_OFFSETS_H
#define HS_OFFSETS_H

#define CONTEXT_SCHEME 0
#define SCHEME_N       6

#ifndef __ASSEMBLER__
#include "hopescope.h"

_Static_assert(offsetof(hs_context, scheme) == CONTEXT_SCHEME, "CONTEXT_SCHEME is out of date");
_Static_assert(offsetof(hs_scheme, n) == SCHEME_N, "SCHEME_N is out of date");
_Static_assert(offsetof(hs_message, work) == 0, "hs_pack takes a message for its polynomial");
#endif

#endif
