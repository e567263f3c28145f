/* One walk down the tree, compiled once for each stage. After de Clercq et al., section III-B and
 * III-E. `distance` counts the nodes of the current level that come before the walk's own. */
#include "systems/ring_lwe/knuth_yao.h"

#include "knuth_yao_constants.h"
#include "set/samplers.h"

#define SPECIALISED static inline __attribute__((always_inline))
#define EMPTY       1U
#define NO_LEAF     (-1)

typedef struct {
    const knuth_yao_stage stage;
    const knuth_yao_tree *const tree;
    bit_stream *const stream;
    const uint8_t *next;
    uint32_t pool; /* fresh bits, the next one lowest, below a 1 that marks their end */
} walker;

static inline const uint8_t *end_of_block(const bit_stream *stream)
{
    return stream->block + sizeof stream->block;
}

static __attribute__((noinline)) const uint8_t *next_block(bit_stream *stream)
{
    take_block(stream, stream->block);
    return stream->block;
}

SPECIALISED const uint8_t *fetch(walker *walk, size_t bytes)
{
    if (__builtin_expect(walk->next == end_of_block(walk->stream), 0)) {
        walk->next = next_block(walk->stream);
    }
    walk->next += bytes;
    return walk->next - bytes;
}

/* If the pool has too few bits, they are thrown away. The mark costs a word its top bit. */
SPECIALISED uint32_t take(walker *walk, unsigned count)
{
    if (walk->pool >> count == 0) {
        walk->pool = walk->stage == STAGE_BYTES ? *fetch(walk, 1) | 1U << 8
                                                : load32(fetch(walk, 4)) | 1U << 31;
    }
    const uint32_t bits = walk->pool & ((1U << count) - 1);
    walk->pool >>= count;
    return bits;
}

/* Passes the leaves among a word's first rows, from the last row down. Returns the row of the one
 * that the walk is on, or NO_LEAF. */
SPECIALISED int scan(const walker *walk, uint32_t word, int rows, int *distance)
{
    if (walk->stage < STAGE_CLZ) {
        for (int row = rows - 1; row >= 0; row--) {
            *distance -= (int)(word >> row & 1);
            if (*distance < 0) {
                return row;
            }
        }
        return NO_LEAF;
    }
    while (word) {
        const int row = 31 - __builtin_clz(word);
        if (--*distance < 0) {
            return row;
        }
        word ^= 1U << row;
    }
    return NO_LEAF;
}

/* Algorithm 1, from a short column on. Gives the magnitude. */
SPECIALISED int descend(walker *walk, unsigned column, int distance)
{
    const knuth_yao_tree *tree = walk->tree;
    const bool is_trimmed = walk->stage >= STAGE_TRIMMED;
    const uint32_t *word = is_trimmed ? tree->trimmed + column : tree->whole + 2 * column;

    for (; column < tree->columns; column++) {
        distance = 2 * distance + (int)take(walk, 1);
        if (!is_trimmed || column >= tree->short_columns) {
            const int row = scan(walk, *word++, tree->rows - 32, &distance);
            if (row != NO_LEAF) {
                return 32 + row;
            }
        }
        const int row = scan(walk, *word++, 32, &distance);
        if (row != NO_LEAF) {
            return row;
        }
    }
    return 0; /* the matrix is cut off, so fewer than one walk in 2^100 finds no leaf */
}

/* Algorithm 2, with both tables. */
SPECIALISED int look_up(walker *walk)
{
    int entry = walk->tree->first[take(walk, FIRST_LEVELS)];
    if (__builtin_expect(entry < UNFINISHED, 1)) {
        return entry;
    }
    entry = walk->tree->second[(entry - UNFINISHED) << SECOND_LEVELS | take(walk, SECOND_LEVELS)];
    if (entry < UNFINISHED) {
        return entry;
    }
    return descend(walk, FIRST_LEVELS + SECOND_LEVELS, entry - UNFINISHED);
}

SPECIALISED int next_sample(walker *walk, const int8_t *with_sign)
{
    if (walk->stage < STAGE_POOL) {
        walk->pool = EMPTY;
    }
    if (walk->stage == STAGE_BYTES) {
        const uint8_t byte = *fetch(walk, 1);
        if (__builtin_expect(with_sign[byte] != MISS, 1)) {
            return with_sign[byte];
        }
        walk->pool = byte | 1U << 8;
    }
    const int magnitude = walk->stage >= STAGE_TABLES ? look_up(walk) : descend(walk, 0, 0);
    return take(walk, 1) ? -magnitude : magnitude;
}

SPECIALISED unsigned fill(int16_t *samples, size_t count, const knuth_yao_tree *tree,
                          knuth_yao_stage stage, byte_source *source)
{
    const uint8_t *end = end_of_block(&source->stream);
    const int8_t *with_sign = tree->with_sign;
    walker walk = {stage, tree, &source->stream, end - source->unread, EMPTY};
    for (const int16_t *last = samples + count; samples != last; samples++) {
        *samples = (int16_t)next_sample(&walk, with_sign);
    }
    source->unread = (size_t)(end - walk.next);
    return 31 - (unsigned)__builtin_clz(walk.pool);
}

#define STAGES                                                                                     \
    X(STAGE_SCAN) X(STAGE_TRIMMED) X(STAGE_CLZ) X(STAGE_POOL) X(STAGE_TABLES) X(STAGE_BYTES)

#define X(stage)                                                                                   \
    static unsigned fill_##stage(int16_t *samples, size_t count, const knuth_yao_tree *tree,       \
                                 byte_source *source)                                              \
    {                                                                                              \
        return fill(samples, count, tree, stage, source);                                          \
    }
STAGES
#undef X

unsigned hs_knuth_yao(int16_t *samples, size_t count, const knuth_yao_tree *tree,
                      knuth_yao_stage stage, byte_source *source)
{
#define X(stage) [stage] = fill_##stage,
    static __typeof__(fill_STAGE_SCAN) *const fillers[STAGE_COUNT] = {STAGES};
    return fillers[stage](samples, count, tree, source);
}

size_t hs_knuth_yao_batch(hs_batch *batch)
{
    const uint32_t index = batch->parameter / 10 - 1;
    const uint32_t stage = batch->parameter % 10;
    if (index >= RING_LWE_SETS || stage >= STAGE_COUNT) {
        return 0;
    }
    const ring_lwe_set *set = &hs_ring_lwe_sets[index];
    byte_source source = {.stream = open_bits(batch)};
    hs_knuth_yao(batch->samples, set->ring.n, set->tree, (knuth_yao_stage)stage, &source);
    close_bits(batch, &source.stream);
    batch->bits_used = bits_fetched(&source);
    return set->ring.n;
}
