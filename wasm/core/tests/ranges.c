/* Each function of modular.h over its whole range, against plain C. Each returns its failures. */
#include "../tuned/modular.h"
#include "export.h"
#include "wasm_ntt_tables.h"

#include <stdlib.h>

static int lane(v128_t x)
{
    return wasm_i16x8_extract_lane(x, 0);
}

static int residue(int x)
{
    return (x % Q + Q) % Q;
}

EXPORT(checkReductions) int check_reductions(void)
{
    int failures = 0;
    for (int x = INT16_MIN; x <= INT16_MAX; x++) {
        const int shrunk = lane(shrink(splat(x)));
        failures += (shrunk - x) % Q != 0 || abs(shrunk) > SHRUNK_BOUND;
        failures += lane(reduce(splat(x))) != residue(x);
        failures += -Q <= x && x < Q && lane(lift(splat(x))) != residue(x);
    }
    return failures;
}

static int check_factor(factor w)
{
    int failures = 0;
    for (int x = INT16_MIN; x <= INT16_MAX; x++) {
        const int product = lane(times(splat(x), w));
        failures += (product - x * lane(w.value)) % Q != 0 || abs(product) > TIMES_BOUND(abs(x));
    }
    return failures;
}

static int check_table(const int16_t *table, size_t n)
{
    int failures = 0;
    for (size_t i = 1; i < n; i++) {
        failures += check_factor((factor){splat(table[i]), splat(table[n + i])});
    }
    return failures;
}

EXPORT(checkFactors) int check_factors(void)
{
    return check_table(twiddles_1024, 1024) + check_table(twiddles_512, 512) +
           check_factor(FACTOR(MONTGOMERY_R)) + check_factor(FACTOR(R_OVER_1024)) +
           check_factor(FACTOR(R_OVER_512));
}

/* Every entry of a, or field of a message, times every SPECTRUM value. To be quick, the expected
 * value moves by additions, and the residue is taken by `reduce`, which is checked above. */
EXPORT(checkMontgomery) int check_montgomery(void)
{
    int inverse_of_r = 1;
    while ((inverse_of_r << 16) % Q != 1) {
        inverse_of_r++;
    }
    int failures = 0;
    for (int first = -Q; first < 2 * Q; first += LANES) {
        __i16x8 a = {0};
        __i16x8 step = {0};
        __i16x8 bound = {0};
        __i16x8 expected = {0};
        for (int i = 0; i < LANES; i++) {
            a[i] = (int16_t)(first + i);
            step[i] = (int16_t)residue(a[i] * inverse_of_r);
            bound[i] = (int16_t)MONTGOMERY_BOUND(abs(a[i]) * SPECTRUM_BOUND);
            expected[i] = (int16_t)residue(-SPECTRUM_BOUND * step[i]);
        }
        for (int b = -SPECTRUM_BOUND; b <= SPECTRUM_BOUND; b++) {
            v128_t product = montgomery_product(a, splat(b));
            failures +=
                wasm_v128_any_true(wasm_v128_or(wasm_i16x8_ne(reduce(product), expected),
                                                wasm_i16x8_gt(wasm_i16x8_abs(product), bound)));
            expected = lift(expected + step - Q);
        }
    }
    return failures;
}

EXPORT(checkEighths) int check_eighths(void)
{
    int failures = 0;
    for (int u = 0; u < 2 * Q; u++) {
        for (int bias = 0; bias <= Q / 2; bias += Q / 2) {
            failures += lane(eighths_of(splat(u), bias)) != (4 * u + bias) / Q;
        }
    }
    for (int eighths = 0; eighths <= 9; eighths++) {
        failures += lane(from_eighths(splat(eighths))) != (eighths * Q + 4) / 8;
    }
    return failures;
}
