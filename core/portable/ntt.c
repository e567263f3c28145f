/* The negacyclic transform for any n and q. Every value stays in [0, q).
 *
 * In the layer that pairs entries `span` apart, the pair at offset j of each block has the twiddle
 * root^((2j + 1) n / (2 span)). These are odd powers of one number, so no table is needed, and the
 * twist by powers of the root is already inside them. */
#include "portable/butterflies.h"
#include "set/kernels.h"
#include "set/observe.h"

void hs_ntt(const hs_context *context, int16_t *noise)
{
    const size_t n = context->scheme->n;
    const modulus m = modulus_of(context->scheme->q);
    unsigned layer = 0;

    for (size_t i = 0; i < n; i++) {
        noise[i] = (int16_t)reduce_signed(&m, noise[i]);
    }
    show_layer(context, layer, noise);
    for (size_t span = 1, blocks = n / 2; span < n; span *= 2, blocks /= 2) {
        const uint32_t twiddle = scaled_power(&m, context->scheme->root, blocks);
        const uint32_t step = multiply_scaled(&m, twiddle, twiddle);
        run_layer(cooley_tukey, &m, noise, n, span, twiddle, step);
        show_layer(context, ++layer, noise);
    }
}

/* Undoes the layers above from last to first, which leaves n times the coefficients, reversed. */
void hs_intt(const hs_context *context, int16_t *product)
{
    const size_t n = context->scheme->n;
    const modulus m = modulus_of(context->scheme->q);
    unsigned layer = 0;

    show_layer(context, layer, product);
    for (size_t span = n / 2, blocks = 1; span > 0; span /= 2, blocks *= 2) {
        const uint32_t twiddle = scaled_power(&m, context->scheme->root, 2 * n - blocks);
        const uint32_t step = multiply_scaled(&m, twiddle, twiddle);
        run_layer(gentleman_sande, &m, product, n, span, twiddle, step);
        show_layer(context, ++layer, product);
    }

    const uint32_t scaled_inverse_of_n = scaled_power(&m, n, m.q - 2);
    for (size_t i = 0; i < n; i++) {
        product[i] = (int16_t)multiply_scaled(&m, (uint16_t)product[i], scaled_inverse_of_n);
    }
    reverse_order(product, n);
}
