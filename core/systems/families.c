/* Each folder here defines HS_IN_SET(FOLDER_systems), which ends with a NULL name. */
#include "routines.h"
#include "set/names.h"

/* clang-format off */
#define FAMILIES \
    X(ring_lwe) \
    X(bliss) \
    X(ake) \
    /* one X(FOLDER) a line */
/* clang-format on */

#define X(folder) extern const hs_system HS_IN_SET(folder##_systems)[];
FAMILIES
#undef X
#define X(folder) HS_IN_SET(folder##_systems),
const hs_system *const HS_IN_SET(families)[] = {FAMILIES NULL};
