/* Runs the transforms on bounds. See worst-case.h. */
#include "worst-case.h"

#include "export.h"
#include "set/kernels.h"

static bool broken;

v128_t bound_of_sum(v128_t a, v128_t b)
{
    v128_t sum = wasm_i16x8_add_sat(a, b);
    broken |= wasm_v128_any_true(wasm_i16x8_ne(sum, wasm_i16x8_add(a, b)));
    return sum;
}

v128_t bound_of_times(v128_t x, factor w)
{
    (void)w;
    __i16x8 bounds = (__i16x8)x;
    for (int lane = 0; lane < LANES; lane++) {
        bounds[lane] = (int16_t)TIMES_BOUND(bounds[lane]);
    }
    return (v128_t)bounds;
}

v128_t bound_of_lift(v128_t x)
{
    broken |= wasm_v128_any_true(wasm_i16x8_ge(x, splat(Q)));
    return splat(Q - 1);
}

/* The largest output for inputs of at most this size, or -1 if some step may overflow. */
EXPORT(worstCase) int worst_case(const hs_context *context, bool inverse, int16_t input_bound)
{
    static int16_t poly[HS_MAX_N];
    for (size_t i = 0; i < HS_MAX_N; i++) {
        poly[i] = input_bound;
    }
    broken = false;
    (inverse ? hs_intt : hs_ntt)(context, poly);
    int largest = 0;
    for (size_t i = 0; i < context->scheme->n; i++) {
        largest = poly[i] > largest ? poly[i] : largest;
    }
    return broken ? -1 : largest;
}

EXPORT(spectrumBound) int spectrum_bound(void)
{
    return SPECTRUM_BOUND;
}

EXPORT(productBound) int product_bound(void)
{
    return PRODUCT_BOUND;
}
