/* Runs the C reductions on every input of their ranges, against the compiler's own % and /.
 * Prints, for each, the number of inputs and how many came out wrong or out of bounds. */
#include "kernels/ladder/k_red.h"
#include "paper/arithmetic.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static inline bool congruent(uint32_t a, uint32_t b)
{
    return (a > b ? a - b : b - a) % Q == 0;
}

static inline bool montgomery_holds(int32_t x)
{
    uint32_t result = montgomery_reduce(x);
    return (result <= REDUCED_MAX) & congruent(result << R_BITS, x);
}

static inline bool barrett_holds(int32_t x)
{
    uint32_t result = barrett_reduce(x);
    return (result <= REDUCED_MAX) & congruent(result, x);
}

static inline bool quotient_holds(int32_t y)
{
    return quadruple_over_q(y) == 4U * y / Q;
}

static inline bool k_red_holds(int32_t x)
{
    int32_t result = k_red(x);
    int32_t sign = x < 0 ? -1 : 1; /* so that 3x fits an unsigned word */
    return (abs(result) <= K_RED_MAX(abs(x))) & congruent(sign * result + 64 * Q, 3U * abs(x));
}

static inline __attribute__((always_inline)) void check(const char *name, bool (*holds)(int32_t),
                                                        int32_t first, int32_t last)
{
    uint32_t wrong = 0;
    for (int32_t x = first; x <= last; x++) {
        wrong += !holds(x);
    }
    printf("%s %lld %u\n", name, (long long)last - first + 1, wrong);
}

int main(void)
{
    check("montgomery", montgomery_holds, 0, MONTGOMERY_LIMIT);
    check("montgomery-past-limit", montgomery_holds, MONTGOMERY_LIMIT + 1, MONTGOMERY_LIMIT + 1);
    check("barrett", barrett_holds, 0, BARRETT_LIMIT);
    check("barrett-past-limit", barrett_holds, BARRETT_LIMIT + 1, BARRETT_LIMIT + 1);
    check("quotient", quotient_holds, 0, 2 * Q - 1);
    check("k-red", k_red_holds, -K_RED_LIMIT, K_RED_LIMIT);
    return 0;
}
