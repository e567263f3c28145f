/* For sets whose noise lies in the order drawn, either signed or with q added. */
#include "set/kernels.h"

void hs_plain_noise(const hs_context *context, int16_t *noise)
{
    const int q = context->scheme->q;
    for (size_t i = 0; i < context->scheme->n; i++) {
        noise[i] = (int16_t)(noise[i] > q / 2 ? noise[i] - q : noise[i]);
    }
}
