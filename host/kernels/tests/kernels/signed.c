/* Signed Montgomery transforms in the manner of FIPS 203 and 204, for any ring that ring.h gives.
 * Each macro that is tested here plants one fault, on the line that names it in a comment. */
#include "ring.h"

static coefficient multiply(coefficient a, coefficient b)
{
    const product wide = (product)a * b;
    const coefficient multiple = (coefficient)((uint32_t)wide * Q_INVERSE);
    return (coefficient)((wide - (product)multiple * Q) >> WIDTH);
}

static coefficient reduce(coefficient a)
{
    return multiply(a, ONE);
}

static coefficient planted_leak(coefficient a)
{
#if defined(BRANCH)
    static volatile unsigned negatives;
    if (a < 0) { /* BRANCH */
        negatives++;
    }
#elif defined(TABLE)
    static const volatile coefficient nothing[8];
    a += nothing[a & 7]; /* TABLE */
#endif
    return a;
}

/* Natural to bit-reversed order. Bit k of REDUCED says to reduce before layer k. */
void ntt(coefficient *poly, const coefficient *twiddles)
{
    for (unsigned layer = 1, span = N / 2; layer <= LAYERS; layer++, span /= 2) {
        for (unsigned start = 0; start < N; start += 2 * span) {
            const coefficient twiddle = *++twiddles;
            for (unsigned i = start; i < start + span; i++) {
                const coefficient b = multiply(poly[i + span], twiddle);
                const coefficient a =
                    planted_leak(REDUCED >> layer & 1 ? reduce(poly[i]) : poly[i]);
                poly[i] = (coefficient)(a + b);        /* FORWARD SUM */
                poly[i + span] = (coefficient)(a - b); /* FORWARD SUM */
            }
        }
    }
}

/* Leaves the result times 2^WIDTH. Bit k of REDUCED says to reduce the sums of layer k. */
void intt(coefficient *poly, const coefficient *twiddles)
{
    twiddles += 1U << LAYERS;
    for (unsigned layer = 1, span = N >> LAYERS; layer <= LAYERS; layer++, span *= 2) {
        for (unsigned start = 0; start < N; start += 2 * span) {
            const coefficient twiddle = *--twiddles;
            for (unsigned i = start; i < start + span; i++) {
                const coefficient sum = (coefficient)(poly[i] + poly[i + span]); /* INVERSE SUM */
                poly[i + span] = multiply((coefficient)(poly[i + span] - poly[i]), twiddle);
                poly[i] = REDUCED >> layer & 1 ? reduce(sum) : sum;
            }
        }
    }
    for (unsigned i = 0; i < N; i++) {
        poly[i] = multiply(poly[i], SCALE);
    }
}

/* Hides its inner values' size, so that no output shows how near they came to overflowing. */
void reduced_ntt(coefficient *poly, const coefficient *twiddles)
{
    ntt(poly, twiddles);
    for (unsigned i = 0; i < N; i++) {
        poly[i] = reduce(poly[i]);
    }
}

void ntt_into(coefficient *out, const coefficient *poly, const coefficient *twiddles)
{
    for (unsigned i = 0; i < N; i++) {
        out[i] = poly[i];
    }
    ntt(out, twiddles);
}
