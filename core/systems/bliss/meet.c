#include "systems/bliss/parts.h"

int64_t hs_bliss_add_and_meet(int32_t *v, const int32_t *added, const int32_t *met, size_t count,
                              int32_t sign)
{
    int64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        v[i] += sign * added[i];
        sum += (int64_t)v[i] * met[i];
    }
    return sum;
}
