/* The set's forms of a polynomial. Every entry is signed, and a bound is its greatest size.
 *
 *     form           order          factor    range
 *     NOISE          as drawn       1         [-k, k], with k added to the even entries
 *     SPECTRUM       natural        -2^32     SPECTRUM_BOUND
 *     SUM            natural        1         [0, q)
 *     PRODUCT        natural        -2^32     PRODUCT_BOUND
 *     COEFFICIENTS   bit-reversed   1         COEFFICIENTS_BOUND
 *
 * The transforms check these bounds as they are assembled. */
#ifndef HS_M4_FORMS_H
#define HS_M4_FORMS_H

#include "m4_constants.h"

#define MAX_K              24
#define SPECTRUM_BOUND     (2 * (Q + 1))
#define PRODUCT_BOUND      (Q / 2 + 256)
#define COEFFICIENTS_BOUND Q

#endif
