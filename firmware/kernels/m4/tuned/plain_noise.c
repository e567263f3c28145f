#include "set/kernels.h"

void hs_plain_noise(const hs_context *context, int16_t *noise)
{
    for (size_t i = 0; i < context->scheme->n; i += 2) {
        noise[i] = (int16_t)(noise[i] - context->scheme->k);
    }
}
