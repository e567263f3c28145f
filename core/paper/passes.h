/* The passes of ring.h in C. WebAssembly runs them, and the ladder sets them against assembly. */
#ifndef PAPER_PASSES_H
#define PAPER_PASSES_H

#include <stddef.h>
#include <stdint.h>

void hs_paper_layers_in_c(uint16_t *poly, const uint16_t *omegas, size_t n);
void hs_paper_scale_in_c(uint16_t *poly, const uint16_t *factors, size_t count);
void hs_paper_pointwise_in_c(uint16_t *product, const uint16_t *a, const uint16_t *b, size_t count);
void hs_paper_add_in_c(uint16_t *sum, const uint16_t *addend, size_t count);

#endif
