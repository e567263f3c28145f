/* The Knuth-Yao sampler. AN EXHIBIT: in every stage, its time depends on the sample. */
#ifndef HS_KNUTH_YAO_H
#define HS_KNUTH_YAO_H

#include "portable/bits.h"
#include "systems/ring_lwe/sets.h"

#define hs_knuth_yao       HS_IN_SET(knuth_yao)
#define hs_knuth_yao_batch HS_IN_SET(knuth_yao_batch)

/* Each keeps the ideas of those before it. All but the last are the paper's. */
typedef enum {
    STAGE_SCAN,    /* looks at every row of a column, and spends a random word on each sample */
    STAGE_TRIMMED, /* leaves out the words that hold only zeros */
    STAGE_CLZ,     /* jumps from one 1 to the next */
    STAGE_POOL,    /* keeps unused random bits for the next sample */
    STAGE_TABLES,  /* looks up levels 1 to 8, and 9 to 13 */
    STAGE_BYTES,   /* takes whole bytes, and looks up the sign along with seven levels */
    STAGE_COUNT
} knuth_yao_stage;

/* A stream that is read a whole word or byte at a time. */
typedef struct {
    bit_stream stream;
    size_t unread; /* the last bytes of its block */
} byte_source;

static inline uint32_t bits_fetched(const byte_source *source)
{
    return bits_taken(&source->stream) - 8 * source->unread;
}

/* Returns how many of the bits that it fetched are still fresh. */
unsigned hs_knuth_yao(int16_t *samples, size_t count, const knuth_yao_tree *tree,
                      knuth_yao_stage stage, byte_source *source);

/* For the catalogue. The parameter is 10 times the set's number, 1 or 2, plus the stage. */
size_t hs_knuth_yao_batch(hs_batch *batch);

#endif
