/* The transforms on those of the portable set, whichever set this is compiled for: each set keeps
 * its forms to itself, so only a replacement of this file can use the set's own. */
#include "systems/bliss/rounding.h"

void hs_portable_ntt(const hs_context *context, int16_t *noise);
void hs_portable_intt(const hs_context *context, int16_t *product);

void hs_bliss_to_spectrum(const hs_context *context, int16_t *spectrum, const int16_t *coefficients)
{
    for (size_t i = 0; i < BLISS_N; i++) {
        spectrum[hs_bliss_reversed[i]] =
            (int16_t)over_factor(coefficients[i] * BLISS_FACTOR_SQUARED);
    }
    hs_portable_ntt(context, spectrum);
}

void hs_bliss_to_coefficients(const hs_context *context, int16_t *product)
{
    for (size_t i = 0; i < BLISS_N; i++) {
        product[i] = (int16_t)non_negative(over_factor(product[i]), BLISS_Q);
    }
    hs_portable_intt(context, product);
}
