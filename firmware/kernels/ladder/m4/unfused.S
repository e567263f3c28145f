/* The paper set's transform, assembled without MLA and MLS. */
#define FUSED 0
#include "kernels/m4/paper/layers.inc"
#include "kernels/paper/entrywise.inc"

layers unfused_layers
entrywise unfused_scale, r2, scale_word
