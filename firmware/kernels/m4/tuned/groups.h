/* The groups of a polynomial in the form COEFFICIENTS.
 *
 * Bit reversal puts the d members of a group side by side. The kernels take the groups in runs
 * of 16, so that within a run every place and every shift is a constant. */
#ifndef HS_M4_GROUPS_H
#define HS_M4_GROUPS_H

#include "fraction.h"

#include <stddef.h>

#define GROUPS    256
#define RUN       16
#define RUNS      (GROUPS / RUN)
#define MAX_GROUP 4

/* Byte buffers are aligned to 4. */
typedef uint16_t __attribute__((may_alias)) halfword;
typedef uint32_t __attribute__((may_alias)) word;

INLINE size_t reversed_nibble(size_t x)
{
    return (x & 1) << 3 | (x & 2) << 1 | (x & 4) >> 1 | x >> 3;
}

INLINE const int16_t *run_at(const int16_t *v, size_t d, size_t run)
{
    return v + d * reversed_nibble(run);
}

/* Member j of the run's group i. */
INLINE int32_t member(const int16_t *run, size_t d, size_t i, size_t j)
{
    return run[d * RUNS * reversed_nibble(i) + d * reversed_nibble(j) / RUN];
}

/* 1 if a < b, else 0. They differ by less than 2^31. */
INLINE uint32_t is_below(uint32_t a, uint32_t b)
{
    return (a - b) >> 31;
}

/* Calls a kernel with the size of a group as a constant. */
#define WITH_GROUP_SIZE(context, kernel, ...)                                                      \
    ((context)->scheme->group == 4 ? kernel(4, __VA_ARGS__) : kernel(2, __VA_ARGS__))

#endif
