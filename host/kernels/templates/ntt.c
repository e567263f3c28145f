/* A negacyclic NTT, from bit-reversed to natural order, with every value in [0, q).
 * It is right and constant time, but slow. Try a table of twiddles, or fewer reductions. */
#include <stdint.h>

#define N         1024
#define Q         12289
#define Q_INVERSE 12287 /* -1 / q mod 2^16 */

/* 7^(N / (2 span)) 2^16 mod q, for spans 1, 2, 4 and so on. */
static const uint16_t roots[] = {7888, 11060, 6960, 1591, 1134, 12210, 5569, 3580, 3835, 4059};

/* [0, 2q) -> [0, q), with no branch. */
static uint32_t fold(uint32_t x)
{
    x -= Q;
    return x + (Q & (uint32_t)((int32_t)x >> 31));
}

/* a b / 2^16 mod q */
static uint32_t multiply(uint32_t a, uint32_t b)
{
    const uint32_t product = a * b;
    return fold((product + (product * Q_INVERSE & 0xFFFF) * Q) >> 16);
}

void ntt(uint16_t poly[N])
{
    for (unsigned layer = 0, span = 1; span < N; layer++, span *= 2) {
        uint32_t twiddle = roots[layer];
        const uint32_t step = multiply(twiddle, twiddle);
        for (unsigned offset = 0; offset < span; offset++) {
            for (unsigned i = offset; i < N; i += 2 * span) {
                const uint32_t a = poly[i];
                const uint32_t b = multiply(poly[i + span], twiddle);
                poly[i] = (uint16_t)fold(a + b);
                poly[i + span] = (uint16_t)fold(a + Q - b);
            }
            twiddle = multiply(twiddle, step);
        }
    }
}
