/* Put ahead of ntt.c, this makes each lane hold an upper bound on the size of its value. The real
 * loops then derive the worst case over all inputs, from bounds that ranges.c confirms. */
#ifndef HS_WORST_CASE_H
#define HS_WORST_CASE_H

#include "../tuned/modular.h"

v128_t bound_of_sum(v128_t a, v128_t b);
v128_t bound_of_times(v128_t x, factor w);
v128_t bound_of_lift(v128_t x);

#define add(a, b)      bound_of_sum(a, b)
#define subtract(a, b) bound_of_sum(a, b)
#define times(x, w)    bound_of_times(x, w)
#define shrink(x)      splat(SHRUNK_BOUND)
#define lift(x)        bound_of_lift(x)

#endif
