/* The negacyclic transform for any n and q. Every value stays in [0, q).
 *
 * In the layer that pairs entries `span` apart, the pair at offset j of each block has the twiddle
 * root^((2j + 1) n / (2 span)). These are odd powers of one number, so no table is needed, and the
 * twist by powers of the root is already inside them. */
#include "portable/modular.h"
#include "set/kernels.h"
#include "set/observe.h"

static uint32_t scaled_power(const modulus *m, uint32_t base, size_t exponent)
{
    uint32_t result = m->scaled_one;
    for (uint32_t square = scale(m, base); exponent > 0; exponent /= 2) {
        if (exponent % 2) {
            result = multiply_scaled(m, result, square);
        }
        square = multiply_scaled(m, square, square);
    }
    return result;
}

/* (a, b) -> (a + wb, a - wb) */
static inline void cooley_tukey(const modulus *m, int16_t *a, int16_t *b, uint32_t scaled_w)
{
    uint32_t product = multiply_scaled(m, (uint16_t)*b, scaled_w);
    *b = (int16_t)fold(*a + m->q - product, m->q);
    *a = (int16_t)fold(*a + product, m->q);
}

/* (a, b) -> (a + b, w (a - b)) */
static inline void gentleman_sande(const modulus *m, int16_t *a, int16_t *b, uint32_t scaled_w)
{
    uint32_t difference = *a + m->q - *b;
    *a = (int16_t)fold(*a + *b, m->q);
    *b = (int16_t)multiply_scaled(m, difference, scaled_w);
}

static void reverse_order(int16_t *poly, size_t n)
{
    for (size_t i = 0, reversed = 0; i < n; i++) {
        if (i < reversed) {
            int16_t held = poly[i];
            poly[i] = poly[reversed];
            poly[reversed] = held;
        }
        size_t bit = n / 2; /* add one, carrying downwards */
        for (; reversed & bit; bit /= 2) {
            reversed ^= bit;
        }
        reversed |= bit;
    }
}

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
        uint32_t twiddle = scaled_power(&m, context->scheme->root, blocks);
        const uint32_t step = multiply_scaled(&m, twiddle, twiddle);
        for (size_t j = 0; j < span; j++) {
            for (size_t i = j; i < n; i += 2 * span) {
                cooley_tukey(&m, &noise[i], &noise[i + span], twiddle);
            }
            twiddle = multiply_scaled(&m, twiddle, step);
        }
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
        uint32_t twiddle = scaled_power(&m, context->scheme->root, 2 * n - blocks);
        const uint32_t step = multiply_scaled(&m, twiddle, twiddle);
        for (size_t j = 0; j < span; j++) {
            for (size_t i = j; i < n; i += 2 * span) {
                gentleman_sande(&m, &product[i], &product[i + span], twiddle);
            }
            twiddle = multiply_scaled(&m, twiddle, step);
        }
        show_layer(context, ++layer, product);
    }

    const uint32_t scaled_inverse_of_n = scaled_power(&m, n, m.q - 2);
    for (size_t i = 0; i < n; i++) {
        product[i] = (int16_t)multiply_scaled(&m, (uint16_t)product[i], scaled_inverse_of_n);
    }
    reverse_order(product, n);
}
