/* Encoding and compression on fractions of a turn. A run's 16 fields fill three halfwords. */
#include "groups.h"
#include "set/kernels.h"

#define HALF_Q     (Q / 2)
#define FIELD_BITS 3

INLINE void conceal(size_t d, halfword *compressed, const int16_t *v, const halfword *bits)
{
    const uint32_t rounding = TURNS(2 * HALF_Q + 1, 16 * Q); /* half a step past any tie */

    for (size_t j = 0; j < d; j++) {
        for (size_t at = 0; at < RUNS; at++) {
            const int16_t *run = run_at(v, d, at) + d * reversed_nibble(j) / RUN;
            const uint32_t message = bits[at];
            uint32_t fields[2] = {0};
            UNROLLED
            for (size_t i = 0; i < RUN; i++) {
                const uint32_t shift = (message >> i & 1) * TURNS(HALF_Q, Q) + rounding;
                fields[i / 8] |=
                    fraction_of(member(run, d, i, 0), shift) >> 29 << FIELD_BITS * (i % 8);
            }
            *compressed++ = (uint16_t)fields[0];
            *compressed++ = (uint16_t)(fields[0] >> 16 | fields[1] << 8);
            *compressed++ = (uint16_t)(fields[1] >> 8);
        }
    }
}

INLINE void reveal(size_t d, uint8_t *bits, const int16_t *v, const uint8_t *compressed)
{
    const uint32_t threshold = TURNS(2 * (d * Q / 4) - 1, 2 * Q * 4); /* half a step short */

    for (size_t at = 0; at < 2 * RUNS; at++) {
        const int16_t *run = run_at(v, d, at / 2) + at % 2 * d * RUNS;
        uint32_t fields[MAX_GROUP];
        UNROLLED
        for (size_t j = 0; j < d; j++) {
            const uint8_t *three = compressed + FIELD_BITS * (2 * RUNS * j + at);
            fields[j] = three[0] | three[1] << 8 | three[2] << 16;
        }
        uint32_t found = 0;
        UNROLLED
        for (size_t i = 0; i < 8; i++) {
            uint32_t quarter_gap = 0;
            UNROLLED
            for (size_t j = 0; j < d; j++) {
                /* Read as signed, a field t decompresses to exactly t (q - 1) / 8 mod q. */
                const int32_t t = (int32_t)(fields[j] << (29 - FIELD_BITS * i)) >> 29;
                const int32_t x = member(run, d, i, j) - t * (Q / 8);
                quarter_gap += distance_of(fraction_of(x, -TURNS(HALF_Q, Q))) >> 2;
            }
            found |= is_below(quarter_gap, threshold) << i;
        }
        bits[at] = (uint8_t)found;
    }
}

void hs_conceal(const hs_context *context, uint8_t *compressed, int16_t *v, const uint8_t *bits)
{
    WITH_GROUP_SIZE(context, conceal, (halfword *)compressed, v, (const halfword *)bits);
}

void hs_reveal(const hs_context *context, uint8_t *bits, int16_t *v, const uint8_t *compressed)
{
    WITH_GROUP_SIZE(context, reveal, bits, v, compressed);
}
