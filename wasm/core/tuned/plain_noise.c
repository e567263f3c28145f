/* Noise from sliced order, where lane l holds the l-th eighth of the samples, to the order drawn.
 */
#include "lanes.h"
#include "set/kernels.h"

#include <string.h>

void hs_plain_noise(const hs_context *context, int16_t *noise)
{
    const size_t columns = context->scheme->n / 64;
    _Alignas(16) int16_t sliced[HS_MAX_N];

    memcpy(sliced, noise, context->scheme->n * sizeof *noise);
    for (size_t column = 0; column < columns; column++) {
        v128_t x[ROWS];
        load_eight(x, sliced, column, columns);
        transpose(x);
        for (size_t lane = 0; lane < LANES; lane++) {
            store(noise, lane * columns + column, x[lane]);
        }
    }
}
