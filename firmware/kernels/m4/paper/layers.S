/* hs_paper_layers for the M4. */
#include "kernels/m4/paper/layers.inc"

layers hs_paper_layers
