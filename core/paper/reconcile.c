/* HelpRec and Rec for q = 12289, a word of hints at a time, after section 4.1 of the paper.
 * core/portable/reconcile.h has the geometry. D is a constant in each copy of the loops. */
#include "paper/arithmetic.h"
#include "portable/fields.h"
#include "set/kernels.h"

#define GROUPS          256
#define MAX_D           4
#define GROUPS_PER_WORD (32 / HS_HINT_BITS)
#define PLANE_BYTES     (GROUPS * HS_HINT_BITS / 8) /* the hints of one coordinate of every group */

#define FOR_EACH_D     static inline __attribute__((always_inline))
#define EACH_DIMENSION _Pragma("GCC unroll 4")

static inline int32_t magnitude(int32_t x)
{
    return (x ^ x >> 31) - (x >> 31);
}

/* Shifts one group's hints into the top of each word. */
FOR_EACH_D void push_hints(uint32_t *hints, const int16_t *v, uint32_t dither, size_t d)
{
    uint32_t halves[MAX_D]; /* the coordinate in half steps, rounded down */
    int32_t gap = 0;
    EACH_DIMENSION
    for (size_t j = 0; j < d; j++) {
        uint32_t y = 2 * v[j * GROUPS] + dither;
        halves[j] = quadruple_over_q(y);
        gap += magnitude((int32_t)(4 * y - (halves[j] + 1) / 2 * 2 * Q));
    }
    uint32_t whole = (uint32_t)(gap - (int32_t)d / 2 * Q) >> 31; /* 1 rounds to nearest, 0 down */
    uint32_t last = (halves[d - 1] + whole) / 2;
    EACH_DIMENSION
    for (size_t j = 0; j < d; j++) {
        uint32_t hint = j + 1 < d ? (halves[j] + whole) / 2 - last : 2 * last + 1 - whole;
        hints[j] = hints[j] >> HS_HINT_BITS | hint << (32 - HS_HINT_BITS);
    }
}

/* Shifts one group's hints out of the bottom of each word, and gives its key bit. */
FOR_EACH_D uint32_t pop_bit(uint32_t *hints, const int16_t *v, size_t d)
{
    const uint32_t last = hints[d - 1] % 4;
    int32_t norm = 0;
    EACH_DIMENSION
    for (size_t j = 0; j < d; j++) {
        uint32_t eighths = (j + 1 < d ? 2 * hints[j] + last : last) % 8;
        int32_t y = 8 * v[j * GROUPS] - (int32_t)eighths * Q; /* within 8q of zero */
        norm += 4 * Q - magnitude(magnitude(y) - 4 * Q);      /* to the nearest multiple of 8q */
        hints[j] >>= HS_HINT_BITS;
    }
    return (uint32_t)(norm - 2 * (int32_t)d * Q) >> 31;
}

FOR_EACH_D void help_rec(uint8_t *hint, const int16_t *v, const uint8_t *dither, size_t d)
{
    for (const uint8_t *end = hint + PLANE_BYTES; hint < end; hint += 4, dither += 2) {
        uint32_t hints[MAX_D] = {0};
        uint32_t coins = dither[0] | dither[1] << 8;
        for (const int16_t *stop = v + GROUPS_PER_WORD; v < stop; v++, coins >>= 1) {
            push_hints(hints, v, coins & 1, d);
        }
        EACH_DIMENSION
        for (size_t j = 0; j < d; j++) {
            store32(hint + j * PLANE_BYTES, hints[j]);
        }
    }
}

FOR_EACH_D void rec(uint8_t *bits, const int16_t *v, const uint8_t *hint, size_t d)
{
    for (const uint8_t *end = hint + PLANE_BYTES; hint < end; hint += 4) {
        uint32_t hints[MAX_D];
        uint32_t key = 0;
        EACH_DIMENSION
        for (size_t j = 0; j < d; j++) {
            hints[j] = load32(hint + j * PLANE_BYTES);
        }
        for (const int16_t *stop = v + GROUPS_PER_WORD; v < stop; v++) {
            key = key >> 1 | pop_bit(hints, v, d) << (GROUPS_PER_WORD - 1);
        }
        *bits++ = (uint8_t)key;
        *bits++ = (uint8_t)(key >> 8);
    }
}

void hs_rec(const hs_context *context, uint8_t *bits, int16_t *v, const uint8_t *hint)
{
    if (context->scheme->group == 4) {
        rec(bits, v, hint, 4);
    } else {
        rec(bits, v, hint, 2);
    }
}

void hs_help_rec(const hs_context *context, uint8_t *hint, uint8_t *bits, int16_t *v,
                 const uint8_t *dither)
{
    if (context->scheme->group == 4) {
        help_rec(hint, v, dither, 4);
    } else {
        help_rec(hint, v, dither, 2);
    }
    hs_rec(context, bits, v, hint);
}
