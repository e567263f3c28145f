/* Arithmetic on spectra, whose factor F = -2^32 is what Plantard's reduction divides by. */
#include "declassify.h"
#include "systems/bliss/parts.h"

void hs_bliss_multiply(int16_t *restrict spectrum, const int16_t *restrict other)
{
#pragma GCC unroll 4
    for (size_t i = 0; i < BLISS_N; i++) {
        spectrum[i] = (int16_t)over_factor(spectrum[i] * other[i]);
    }
}

/* Montgomery's trick: invert the product of all the entries, and peel each off again. */
bool hs_bliss_invert(int16_t *restrict inverse, const int16_t *restrict spectrum)
{
    int32_t product = BLISS_FACTOR;
#pragma GCC unroll 4
    for (size_t i = 0; i < BLISS_N; i++) {
        inverse[i] = (int16_t)product;
        product = over_factor(product * spectrum[i]);
    }
    if (declassified((uint32_t)(product * product - 1) >> 31)) {
        return false;
    }
    int32_t rest = BLISS_FACTOR;
    for (uint32_t exponent = BLISS_Q - 2; exponent > 0; exponent /= 2) {
        rest = exponent % 2 ? over_factor(rest * product) : rest;
        product = over_factor(product * product);
    }
#pragma GCC unroll 4
    for (size_t i = BLISS_N; i-- > 0;) {
        inverse[i] = (int16_t)over_factor(rest * inverse[i]);
        rest = over_factor(rest * spectrum[i]);
    }
    return true;
}
