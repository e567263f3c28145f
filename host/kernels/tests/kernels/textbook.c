/* A cyclic transform by decimation in frequency, reducing with %, and its inverse. */
#include "ring.h"

static void layers(coefficient *poly, uint32_t root)
{
    for (unsigned span = N / 2; span >= 1; span /= 2, root = root * root % Q) {
        for (uint32_t offset = 0, twiddle = 1; offset < span; offset++) {
            for (unsigned i = offset; i < N; i += 2 * span) {
                const uint32_t a = poly[i];
                const uint32_t b = poly[i + span];
                poly[i] = (coefficient)((a + b) % Q);
                poly[i + span] = (coefficient)((a + Q - b) * twiddle % Q);
            }
            twiddle = twiddle * root % Q;
        }
    }
}

void cyclic(coefficient *poly, uint32_t root)
{
    layers(poly, root);
}

void cyclic_inverse(coefficient *poly, uint32_t inverse_root)
{
    layers(poly, inverse_root);
    for (unsigned i = 0; i < N; i++) {
        poly[i] = (coefficient)((uint32_t)poly[i] * (Q - (Q - 1) / N) % Q);
    }
}
