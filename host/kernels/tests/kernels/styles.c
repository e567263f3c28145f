/*
 * One negacyclic transform, on unsigned coefficients, in the shapes that textbooks give it. Each
 * function takes a table of the root's 2N powers. One butterfly of layer FAULT has a wrong twiddle.
 */
#include "ring.h"

#ifndef FAULT
#define FAULT 0
#endif
#if WIDTH == 16
typedef uint16_t residue;
#else
typedef uint32_t residue;
#endif
typedef const uint16_t *table;

#ifdef DIVIDE
static volatile uint32_t modulus = Q;

static uint32_t times(uint32_t a, uint32_t b)
{
    return a * b % modulus;
}
#endif

static uint32_t fold(uint32_t x)
{
    x -= Q;
    return x + (Q & -(x >> 31));
}

#ifndef DIVIDE
static uint32_t times(uint32_t a, uint32_t b)
{
    const uint32_t companion = (b << 16) / Q;
    return fold(a * b - (a * companion >> 16) * Q);
}
#endif

static uint32_t twiddle(table powers, unsigned exponent, unsigned layer, unsigned at)
{
    return powers[exponent % (2 * N)] + (layer == FAULT && at == N / 2 - 3);
}

static unsigned reversed(unsigned i)
{
    unsigned result = 0;
    for (unsigned bit = 1; bit < N; bit *= 2, i /= 2) {
        result = 2 * result + i % 2;
    }
    return result;
}

static void reorder(residue *poly)
{
    for (unsigned i = 0; i < N; i++) {
        const unsigned j = reversed(i);
        if (i < j) {
            const residue kept = poly[i];
            poly[i] = poly[j];
            poly[j] = kept;
        }
    }
}

static void twist(residue *poly, table powers)
{
    for (unsigned i = 0; i < N; i++) {
        poly[i] = (residue)times(poly[i], powers[i]);
    }
}

static void multiply_first(residue *sum, residue *difference, uint32_t a, uint32_t b, uint32_t w)
{
    b = times(b, w);
    *sum = (residue)fold(a + b);
    *difference = (residue)fold(a + Q - b);
}

static void multiply_last(residue *sum, residue *difference, uint32_t a, uint32_t b, uint32_t w)
{
    *sum = (residue)fold(a + b);
    *difference = (residue)times(fold(a + Q - b), w);
}

/* From reversed to natural order. A `turn` of 1 goes forward, and one of 2N - 1 goes back. */
static void in_time(residue *poly, table powers, unsigned turn)
{
    for (unsigned span = 1, layer = 1; span < N; span *= 2, layer++) {
        for (unsigned at = 0; at < N / 2; at++) {
            residue *a = poly + 2 * at - (at & (span - 1));
            const uint32_t w = twiddle(powers, turn * (at & (span - 1)) * (N / span), layer, at);
            multiply_first(a, a + span, a[0], a[span], w);
        }
    }
}

void reversal_first(residue *poly, table powers)
{
    twist(poly, powers);
    reorder(poly);
    in_time(poly, powers, 1);
}

void reversal_last(residue *poly, table powers)
{
    twist(poly, powers);
    for (unsigned span = N / 2, layer = 1; span > 0; span /= 2, layer++) {
        for (unsigned at = 0; at < N / 2; at++) {
            residue *a = poly + 2 * at - (at & (span - 1));
            const uint32_t w = twiddle(powers, (at & (span - 1)) * (N / span), layer, at);
            multiply_last(a, a + span, a[0], a[span], w);
        }
    }
    reorder(poly);
}

void inverse(residue *poly, table powers)
{
    reorder(poly);
    in_time(poly, powers, 2 * N - 1);
    for (unsigned i = 0; i < N; i++) {
        poly[i] = (residue)times(times(poly[i], powers[-i % (2 * N)]), Q - (Q - 1) / N);
    }
}

/* Depth first, so that the layers interleave in time. */
// NOLINTNEXTLINE(misc-no-recursion): the style under test
static void split(residue *poly, table powers, unsigned span, unsigned layer, unsigned block)
{
    for (unsigned i = 0; i < span; i++) {
        const uint32_t w = twiddle(powers, reversed(block), layer, block * span + i - N / 2);
        multiply_first(poly + i, poly + i + span, poly[i], poly[i + span], w);
    }
    for (unsigned half = 0; half < 2 && span > 1; half++) {
        split(poly + half * span, powers, span / 2, layer + 1, 2 * block + half);
    }
}

void recursive(residue *poly, table powers)
{
    split(poly, powers, N / 2, 1, 1);
}

/* Even and odd coefficients go to arrays on the stack. */
// NOLINTNEXTLINE(misc-no-recursion): the style under test
static void merge(residue *poly, table powers, unsigned half, unsigned layer, unsigned first)
{
    residue even[half];
    residue odd[half];
    for (unsigned i = 0; i < half; i++) {
        even[i] = poly[2 * i];
        odd[i] = poly[2 * i + 1];
    }
    if (half > 1) {
        merge(even, powers, half / 2, layer - 1, first);
        merge(odd, powers, half / 2, layer - 1, first + half / 2);
    }
    for (unsigned i = 0; i < half; i++) {
        const uint32_t w = twiddle(powers, (2 * i + 1) * (N / 2 / half), layer, first + i);
        multiply_first(poly + i, poly + i + half, even[i], odd[i], w);
    }
}

void even_and_odd(residue *poly, table powers)
{
    merge(poly, powers, N / 2, LAYERS, 0);
}

/* Constant geometry: every layer reads one array and writes the other. */
static void shuffling_layer(residue *to, const residue *from, table powers, unsigned layer)
{
    for (unsigned at = 0; at < N / 2; at++) {
        const unsigned blocks = 1U << (layer - 1);
        const uint32_t w = twiddle(powers, reversed(blocks + (at & (blocks - 1))), layer, at);
        multiply_first(to + 2 * at, to + 2 * at + 1, from[at], from[at + N / 2], w);
    }
}

void out_of_place(residue *out, const residue *poly, table powers)
{
    residue scratch[2][N];
    for (unsigned layer = 1; layer <= LAYERS; layer++) {
        residue *to = layer == LAYERS ? out : scratch[layer % 2];
        shuffling_layer(to, poly, powers, layer);
        poly = to;
    }
}

void on_the_stack(residue *poly, table powers)
{
    out_of_place(poly, poly, powers);
}

/* The definition itself, which has no layers. */
void quadratic(residue *poly, table powers)
{
    residue result[N];
    for (unsigned j = 0; j < N; j++) {
        uint32_t sum = 0;
        for (unsigned i = 0; i < N; i++) {
            sum = fold(sum + times(poly[i], powers[i * (2 * j + 1) % (2 * N)]));
        }
        result[j] = (residue)sum;
    }
    for (unsigned i = 0; i < N; i++) {
        poly[i] = result[i];
    }
}
