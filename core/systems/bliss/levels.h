/* The four parameter sets of BLISS-B. All have n = 512 and q = 12289. */
#ifndef HS_BLISS_LEVELS_H
#define HS_BLISS_LEVELS_H

#include <stdint.h>

#define HS_BLISS_N         512
#define HS_BLISS_Q         12289
#define HS_BLISS_MAX_KAPPA 39

/* Entry x of a table of tails is 2^64 times the chance of more than x. */

typedef struct {
    uint64_t scale;        /* 2^BLISS_SCALE_BITS / (2 sigma^2 ln 2) */
    const uint64_t *tails; /* of the strip, x >= 0, weighted as the Gaussian at its inner edge */
    uint32_t count;
    uint32_t offset_bits; /* a strip is 2^offset_bits wide */
} hs_bliss_gaussian;

typedef struct {
    const uint64_t *tails; /* of |x|, for a Gaussian of variance sigma^2 / (1 + multiplier^2) */
    uint32_t count;
    int32_t multiplier;
} hs_bliss_search;

typedef struct {
    uint8_t number;
    uint8_t ones, twos;   /* d1 and d2: the coefficients of f and of g that are +-1 and +-2 */
    uint8_t kappa;        /* the ones in a challenge */
    uint8_t dropped_bits; /* d */
    uint16_t most_length; /* B2 */
    uint16_t most_entry;  /* B-infinity */
    uint32_t most_shift;  /* Pmax, which bounds |v|^2 */
    hs_bliss_gaussian gaussian;
    hs_bliss_search search;
} hs_bliss_level;

enum { HS_BLISS_B1, HS_BLISS_B2, HS_BLISS_B3, HS_BLISS_B4, HS_BLISS_LEVEL_COUNT };
extern const hs_bliss_level hs_bliss_levels[HS_BLISS_LEVEL_COUNT];

/* Each index below 512, with its nine bits in the opposite order. */
extern const uint16_t hs_bliss_reversed[];

/* See exponential.h. */
extern const uint64_t hs_bliss_power_of_two[];

#endif
