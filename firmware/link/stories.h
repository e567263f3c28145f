/* What the ladder says about the rows of whole sets. */
#ifndef STORIES_H
#define STORIES_H

#include "kernels/ladder/variant.h"

/* NULL for a set that has no story. */
const ladder_story *story_of(const hs_set *set, const hs_kernel *kernel);

#endif
