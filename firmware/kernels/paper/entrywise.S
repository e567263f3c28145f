/* The entry-by-entry functions of core/paper/ring.h. */
#include "kernels/paper/entrywise.inc"

entrywise hs_paper_scale, r2, scale_word
entrywise hs_paper_scale_sevenfold, r2, scale_word sevenfold=1
entrywise hs_paper_scale_exactly, r2, scale_word exact=1
entrywise hs_paper_pointwise, r3, multiply_word
entrywise hs_paper_add, r2, add_word
