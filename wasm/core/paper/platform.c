/* What the paper set asks of its platform. A board answers in assembly, and the browser in C. */
#include "paper/passes.h"
#include "paper/ring.h"
#include "portable/modular.h"

void hs_paper_layers(uint16_t *poly, const uint16_t *omegas, size_t n)
{
    hs_paper_layers_in_c(poly, omegas, n);
}

void hs_paper_scale(uint16_t *poly, const uint16_t *factors, size_t count)
{
    hs_paper_scale_in_c(poly, factors, count);
}

void hs_paper_scale_sevenfold(uint16_t *poly, const uint16_t *factors, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        poly[i] = (uint16_t)montgomery_reduce(7U * poly[i] * factors[i]);
    }
}

void hs_paper_scale_exactly(uint16_t *poly, const uint16_t *factors, size_t count)
{
    hs_paper_scale_in_c(poly, factors, count);
    for (size_t i = 0; i < count; i++) {
        poly[i] = (uint16_t)fold(poly[i], Q);
    }
}

void hs_paper_pointwise(uint16_t *product, const uint16_t *a, const uint16_t *b, size_t count)
{
    hs_paper_pointwise_in_c(product, a, b, count);
}

void hs_paper_add(uint16_t *sum, const uint16_t *addend, size_t count)
{
    hs_paper_add_in_c(sum, addend, count);
}
