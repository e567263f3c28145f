/* The parameters of Ring-LWE encryption, after de Clercq, Roy, Vercauteren and Verbauwhede.
 * AN EXHIBIT: its sampler's time depends on its secrets. See docs/ring-lwe.md. */
#ifndef HS_RING_LWE_SETS_H
#define HS_RING_LWE_SETS_H

#include "hopescope.h"

#define RING_LWE_SETS  2
#define RING_LWE_MAX_N 512

/* A matrix whose row r is the chance of magnitude r, in binary. Column c is level c + 1 of a tree,
 * with a leaf for each 1. Bit r of a column is its row r. */
typedef struct {
    uint8_t rows;
    uint8_t columns;
    uint8_t short_columns;   /* the first columns, which have no 1 past row 31 */
    const uint32_t *whole;   /* each column's upper word, then its lower */
    const uint32_t *trimmed; /* the same without the short columns' upper words */
    /* A magnitude, or UNFINISHED plus the distance so far. */
    const uint8_t *first;  /* by FIRST_LEVELS bits */
    const uint8_t *second; /* by the distance, and SECOND_LEVELS more bits */
    /* By seven bits and a sign: a sample, or MISS. */
    const int8_t *with_sign;
} knuth_yao_tree;

typedef struct {
    hs_scheme ring;
    const knuth_yao_tree *tree;
} ring_lwe_set;

extern const ring_lwe_set hs_ring_lwe_sets[RING_LWE_SETS];

#endif
