/* Either method of agreeing, on one group of d coefficients, as groups.ts calls it. */
#include "export.h"
#include "portable/encode.h"
#include "portable/reconcile.h"

/* groups.ts reads this as an array of words. */
static struct {
    uint32_t v[HS_MAX_GROUP];
    uint32_t tail[HS_MAX_GROUP]; /* the hint, or the compressed coefficients */
    uint32_t result[HS_MAX_GROUP];
    uint32_t norm;
    uint32_t limit;
} group;

EXPORT(groupAt) void *group_at(void)
{
    return &group;
}

EXPORT(groupHint) void hint_group(uint32_t q, unsigned d, uint32_t dither)
{
    group_hint(q, d, group.tail, group.v, dither);
}

/* Returns the bit. The corrected point, the norm and the limit are in eighths. */
EXPORT(groupRec) uint32_t rec_group(uint32_t q, unsigned d)
{
    for (unsigned j = 0; j < d; j++) {
        group.result[j] = group_corrected(q, d, group.v, group.tail, j) % (8 * q);
    }
    group.norm = group_norm(q, d, group.v, group.tail);
    group.limit = group_norm_limit(q, d);
    return group_bit(q, d, group.v, group.tail);
}

/* The result is the sum before compression. */
EXPORT(groupConceal) void conceal_group(uint32_t q, unsigned d, unsigned width, uint32_t bit)
{
    for (unsigned j = 0; j < d; j++) {
        group.result[j] = add_encoded(q, group.v[j], bit);
        group.tail[j] = compress(q, width, group.result[j]);
    }
}

/* Returns the bit. The result is v less the decompressed coefficients. */
EXPORT(groupReveal) uint32_t reveal_group(uint32_t q, unsigned d, unsigned width)
{
    group.norm = 0;
    for (unsigned j = 0; j < d; j++) {
        group.result[j] = unmask(q, group.v[j], decompress(q, width, group.tail[j]));
        group.norm += gap_from_one(q, group.result[j]);
    }
    group.limit = gap_limit(q, d);
    return decode(q, d, group.norm);
}

EXPORT(decompress) uint32_t decompress_one(uint32_t q, unsigned width, uint32_t t)
{
    return decompress(q, width, t);
}
