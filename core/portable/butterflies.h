/* The parts of a transform, for any n and q. Every value stays in [0, q). */
#ifndef HS_BUTTERFLIES_H
#define HS_BUTTERFLIES_H

#include "portable/modular.h"

#include <stddef.h>

static inline uint32_t scaled_power(const modulus *m, uint32_t base, size_t exponent)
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

typedef void butterfly(const modulus *m, int16_t *a, int16_t *b, uint32_t scaled_w);

/* Pairs entries `span` apart. The pair at offset j of each block gets twiddle * step^j, scaled. */
static inline void run_layer(butterfly *apply, const modulus *m, int16_t *poly, size_t n,
                             size_t span, uint32_t twiddle, uint32_t step)
{
    for (size_t j = 0; j < span; j++) {
        for (size_t i = j; i < n; i += 2 * span) {
            apply(m, &poly[i], &poly[i + span], twiddle);
        }
        twiddle = multiply_scaled(m, twiddle, step);
    }
}

static inline void reverse_order(int16_t *poly, size_t n)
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

#endif
