/* The portable transform's layers, three at a time on eight vectors. See lanes.h for the orders.
 *
 * In sliced order, spans 1, 2 and 4 pair the rows of a column, and spans 8 to n/16 pair the columns
 * of a row, with one twiddle for all lanes. In natural order, the last three spans pair the rows
 * again, with a twiddle for each lane. So one transposition serves, and noise arrives sliced. */
#include "modular.h"
#include "set/kernels.h"
#include "wasm_ntt_tables.h"

/* Which of a pass's three layers shrink the value that they do not multiply. */
enum { NO_LAYER = 0, NARROW_LAYER = 1, MIDDLE_LAYER = 2, WIDE_LAYER = 4 };

typedef enum { SLICED, NATURAL } order;

/* Entry span + j of each array belongs to offset j in the layer of that span. */
typedef struct {
    const int16_t *values;
    const int16_t *quotients;
} twiddle_table;

INLINE twiddle_table table_for(size_t n)
{
    const int16_t *values = n == 1024 ? twiddles_1024 : twiddles_512;
    return (twiddle_table){values, values + n};
}

INLINE factor twiddle(twiddle_table table, order form, size_t at)
{
    if (form == SLICED) {
        return (factor){wasm_v128_load16_splat(table.values + at),
                        wasm_v128_load16_splat(table.quotients + at)};
    }
    return (factor){wasm_v128_load(table.values + at), wasm_v128_load(table.quotients + at)};
}

INLINE v128_t reverse_lanes(v128_t x)
{
    return wasm_i8x16_swizzle(
        x, wasm_i8x16_const(14, 15, 12, 13, 10, 11, 8, 9, 6, 7, 4, 5, 2, 3, 0, 1));
}

/* Minus the inverse of a twiddle, which is the twiddle as far from the layer's other end. */
INLINE factor mirrored_twiddle(twiddle_table table, order form, size_t span, size_t offset)
{
    if (form == SLICED) {
        return twiddle(table, form, 2 * span - 1 - offset);
    }
    factor w = twiddle(table, form, 2 * span - LANES - offset);
    return (factor){reverse_lanes(w.value), reverse_lanes(w.quotient)};
}

/* (a, b) -> (a + wb, a - wb) */
INLINE void cooley_tukey(v128_t *a, v128_t *b, factor w, bool shrinks)
{
    v128_t kept = shrinks ? shrink(*a) : *a;
    v128_t product = times(*b, w);
    *a = add(kept, product);
    *b = subtract(kept, product);
}

/* (a, b) -> (a + b, w (b - a)) */
INLINE void gentleman_sande(v128_t *a, v128_t *b, factor w, bool shrinks)
{
    v128_t sum = add(*a, *b);
    *b = times(subtract(*b, *a), w);
    *a = shrinks ? shrink(sum) : sum;
}

/* The layers of span, 2 span and 4 span, where x[i] is at offset + i span in its block. */
INLINE void forward_layers(v128_t x[8], twiddle_table table, order form, size_t span, size_t offset,
                           unsigned shrinking)
{
    UNROLLED
    for (unsigned layer = 0; layer < 3; layer++) {
        const size_t step = 1U << layer;
        UNROLLED
        for (size_t pair = 0; pair < 4; pair++) {
            const size_t j = pair % step;
            const size_t i = 2 * pair - j;
            factor w = twiddle(table, form, (step + j) * span + offset);
            cooley_tukey(&x[i], &x[i + step], w, shrinking & step);
        }
    }
}

/* Undoes forward_layers, but for a factor of 8. */
INLINE void inverse_layers(v128_t x[8], twiddle_table table, order form, size_t span, size_t offset,
                           unsigned shrinking)
{
    UNROLLED
    for (unsigned layer = 0; layer < 3; layer++) {
        const size_t step = 4U >> layer;
        UNROLLED
        for (size_t pair = 0; pair < 4; pair++) {
            const size_t j = pair % step;
            const size_t i = 2 * pair - j;
            factor w = mirrored_twiddle(table, form, step * span, j * span + offset);
            gentleman_sande(&x[i], &x[i + step], w, shrinking & step);
        }
    }
}

/* In units of q, the first four layers reach 0.50, 1.10, 1.80 and 2.64. From then on, a layer that
 * shrinks leaves at most 1.78, and one that follows it without shrinking at most 2.62. */
void hs_ntt(const hs_context *context, int16_t *noise)
{
    const size_t n = context->scheme->n;
    const size_t columns = n / 64;
    const twiddle_table table = table_for(n);
    v128_t x[8];

    for (size_t column = 0; column < columns; column++) {
        load_eight(x, noise, column, columns);
        forward_layers(x, table, SLICED, 1, 0, NO_LAYER);
        store_eight(noise, column, columns, x);
    }
    for (size_t row = 0; row < ROWS; row++) {
        int16_t *entries = noise + row * n / ROWS;
        for (size_t column = 0; column < columns; column += 8) {
            load_eight(x, entries, column, 1);
            forward_layers(x, table, SLICED, 8, row, MIDDLE_LAYER);
            store_eight(entries, column, 1, x);
        }
        for (size_t column = 0; column + 8 < columns; column++) { /* n = 1024 has one more layer */
            v128_t a = load(entries, column);
            v128_t b = load(entries, column + 8);
            cooley_tukey(&a, &b, twiddle(table, SLICED, 64 + 8 * column + row), true);
            store(entries, column, a);
            store(entries, column + 8, b);
        }
    }
    for (size_t column = 0; column < columns; column++) {
        load_eight(x, noise, column, columns);
        transpose(x);
        forward_layers(x, table, NATURAL, n / 8, LANES * column, NARROW_LAYER | WIDE_LAYER);
        store_eight(noise, column, columns, x);
    }
}

/* Bit reversal of the numbers of eight vectors. It only renames registers. */
INLINE void reverse_eight(v128_t x[8])
{
    const v128_t old[8] = {x[0], x[1], x[2], x[3], x[4], x[5], x[6], x[7]};
    UNROLLED
    for (size_t i = 0; i < 8; i++) {
        x[i] = old[reversed_16[i] / 2];
    }
}

static void reverse_columns(int16_t *poly, size_t columns)
{
    for (size_t column = 0; column < columns; column++) {
        const size_t partner = reversed_16[column] * columns / 16;
        if (column < partner) {
            v128_t x[8];
            v128_t y[8];
            load_eight(x, poly, column, columns);
            load_eight(y, poly, partner, columns);
            store_eight(poly, column, columns, y);
            store_eight(poly, partner, columns, x);
        }
    }
}

/* Every value stays below q between layers. The layers leave the coefficients bit-reversed and
 * sliced, so reversing the lane, row and column numbers, each by itself, gives natural order. */
void hs_intt(const hs_context *context, int16_t *product)
{
    const size_t n = context->scheme->n;
    const size_t columns = n / 64;
    const twiddle_table table = table_for(n);
    const factor scale = n == 1024 ? FACTOR(R_OVER_1024) : FACTOR(R_OVER_512);
    const unsigned every_layer = NARROW_LAYER | MIDDLE_LAYER | WIDE_LAYER;
    v128_t x[8];

    for (size_t column = 0; column < columns; column++) {
        load_eight(x, product, column, columns);
        inverse_layers(x, table, NATURAL, n / 8, LANES * column, every_layer);
        reverse_eight(x);
        transpose(x);
        store_eight(product, column, columns, x);
    }
    for (size_t row = 0; row < ROWS; row++) {
        int16_t *entries = product + row * n / ROWS;
        for (size_t column = 0; column + 8 < columns; column++) {
            v128_t a = load(entries, column);
            v128_t b = load(entries, column + 8);
            gentleman_sande(&a, &b, mirrored_twiddle(table, SLICED, 64, 8 * column + row), true);
            store(entries, column, a);
            store(entries, column + 8, b);
        }
        for (size_t column = 0; column < columns; column += 8) {
            load_eight(x, entries, column, 1);
            inverse_layers(x, table, SLICED, 8, row, every_layer);
            store_eight(entries, column, 1, x);
        }
    }
    for (size_t column = 0; column < columns; column++) {
        load_eight(x, product, column, columns);
        inverse_layers(x, table, SLICED, 1, 0, MIDDLE_LAYER | WIDE_LAYER);
        UNROLLED
        for (size_t row = 0; row < ROWS; row++) {
            x[row] = lift(times(x[row], scale));
        }
        reverse_eight(x);
        store_eight(product, column, columns, x);
    }
    reverse_columns(product, columns);
}
