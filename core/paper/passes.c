#include "paper/passes.h"

#include "paper/butterflies.h"

void hs_paper_layers_in_c(uint16_t *poly, const uint16_t *omegas, size_t n)
{
    for (size_t span = 1; span < n; span *= 2) {
        if (lazy_layer_reduces(span, n)) {
            layer_from_table(poly, omegas, n, span, true);
        } else {
            layer_from_table(poly, omegas, n, span, false);
        }
    }
}

void hs_paper_scale_in_c(uint16_t *poly, const uint16_t *factors, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        poly[i] = (uint16_t)montgomery_reduce((uint32_t)poly[i] * factors[i]);
    }
}

void hs_paper_pointwise_in_c(uint16_t *product, const uint16_t *a, const uint16_t *b, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t b_times_r = montgomery_reduce(b[i] * R_SQUARED);
        product[i] = (uint16_t)montgomery_reduce(a[i] * b_times_r);
    }
}

void hs_paper_add_in_c(uint16_t *sum, const uint16_t *addend, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        sum[i] = (uint16_t)barrett_reduce(sum[i] + addend[i]);
    }
}
