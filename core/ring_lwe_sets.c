/* The two parameter sets of Ring-LWE encryption, which every set of kernels shares. */
#include "systems/ring_lwe/sets.h"

/* The generated trees need their type, so they come second. */
#include "knuth_yao_trees.h"

const ring_lwe_set hs_ring_lwe_sets[RING_LWE_SETS] = {
    {{.name = "ring-lwe-p1", .n = 256, .q = 7681, .root = 1065, .group = 1}, &tree_p1},
    {{.name = "ring-lwe-p2", .n = 512, .q = 12289, .root = 10968, .group = 1}, &tree_p2},
};
