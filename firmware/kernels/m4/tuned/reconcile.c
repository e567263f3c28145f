/* HelpRec and Rec on fractions of a turn. A step, the unit of the schemes' integers, is 1 / 8q. */
#include "groups.h"
#include "set/kernels.h"

#define HINT_MASK 3

INLINE void help_rec(size_t d, word *hint, halfword *bits, const int16_t *v, const halfword *dither)
{
    /* The gap is an even number of steps, so an odd threshold leaves a step for rounding. */
    const uint32_t threshold = TURNS((d * Q / 2 - 1) | 1, 8 * Q);
    const uint32_t past_ties = TURNS(1, 64 * Q);

    for (size_t at = 0; at < RUNS; at++) {
        const int16_t *run = run_at(v, d, at);
        uint32_t hints[MAX_GROUP] = {0};
        uint32_t dithers = dither[at];
        UNROLLED
        for (size_t i = 0; i < RUN; i++) {
            const uint32_t shift = (dithers >> i & 1) * TURNS(1, 2 * Q) + past_ties;
            uint32_t x[MAX_GROUP];
            uint32_t gap = 0;
            UNROLLED
            for (size_t j = 0; j < d; j++) {
                x[j] = fraction_of(member(run, d, i, j), shift);
                gap += distance_of(x[j] << 2) >> 2;
            }
            /* The top two bits are z. Adding an eighth first makes them round to nearest. */
            const uint32_t rounding = is_below(gap, threshold) << 29;
            const uint32_t last = (x[d - 1] + rounding) & 0xc0000000;
            UNROLLED
            for (size_t j = 0; j + 1 < d; j++) {
                hints[j] = hints[j] >> 2 | ((x[j] + (rounding - last)) & 0xc0000000);
            }
            hints[d - 1] = hints[d - 1] >> 2 | (last | rounding) << 1;
            dithers |= last >> 31 << (RUN + i);
        }
        hints[d - 1] ^= 0x55555555; /* h is 1 where z was not rounded */
        UNROLLED
        for (size_t j = 0; j < d; j++) {
            hint[RUNS * j + at] = hints[j];
        }
        /* Bob need not run Rec. The hinted point is within a quarter turn of his own, in all,
         * except that it is half a turn off in each coordinate if the last z is 2 or 3. */
        bits[at] = (uint16_t)(~dithers >> RUN);
    }
}

INLINE void rec(size_t d, halfword *bits, const int16_t *v, const word *hint)
{
    const uint32_t threshold = TURNS(4 * d * Q - 1, 16 * Q * 4); /* half a step short */

    for (size_t at = 0; at < RUNS; at++) {
        const int16_t *run = run_at(v, d, at);
        uint32_t found = 0;
        UNROLLED
        for (size_t i = 0; i < RUN; i++) {
            const uint32_t eighths = -(hint[RUNS * (d - 1) + at] >> 2 * i & HINT_MASK) << 29;
            uint32_t quarter_norm = 0;
            UNROLLED
            for (size_t j = 0; j < d; j++) {
                const uint32_t quarters = j + 1 < d ? hint[RUNS * j + at] >> 2 * i << 30 : 0;
                const uint32_t y = fraction_of(member(run, d, i, j), eighths) - quarters;
                quarter_norm += distance_of(y) >> 2;
            }
            found |= is_below(quarter_norm, threshold) << i;
        }
        bits[at] = (uint16_t)found;
    }
}

void hs_help_rec(const hs_context *context, uint8_t *hint, uint8_t *bits, int16_t *v,
                 const uint8_t *dither)
{
    WITH_GROUP_SIZE(context, help_rec, (word *)hint, (halfword *)bits, v, (const halfword *)dither);
}

void hs_rec(const hs_context *context, uint8_t *bits, int16_t *v, const uint8_t *hint)
{
    WITH_GROUP_SIZE(context, rec, (halfword *)bits, v, (const word *)hint);
}
