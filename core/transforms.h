/* The transform taken apart for study: one stage at a time, with either butterfly, and beside the
 * definitions that it shortens. It is built from the portable set's layers, for any scheme that
 * hs_scheme_problem accepts. Values are in [0, q). Nothing here is meant to take constant time. */
#ifndef HS_TRANSFORMS_H
#define HS_TRANSFORMS_H

#include "hopescope.h"

typedef enum {
    HS_COOLEY_TUKEY,    /* layers that lead from bit-reversed order to natural order */
    HS_GENTLEMAN_SANDE, /* layers that lead from natural order to bit-reversed order */
    HS_TWIST,           /* entry j times root^j, or root^-j in an inverse */
    HS_DIVIDE,          /* every entry over n */
} hs_stage_kind;

/* Cooley-Tukey forwards and Gentleman-Sande backwards are hs_ntt and hs_intt, whose twiddles hold
 * the twist. The other two are cyclic transforms, and need it as a stage of its own. */
typedef struct {
    hs_stage_kind butterfly;
    bool is_inverse;
    bool omits_twist; /* which gives the transform for X^n - 1 */
} hs_plan;

typedef struct {
    uint32_t multiplications; /* mod q, with every constant taken as known in advance */
    uint32_t additions;       /* and subtractions */
} hs_tally;

typedef struct {
    hs_stage_kind kind;
    size_t span; /* between the entries of a butterfly, or 0 */
    int16_t values[HS_MAX_N];
    /* The constant that each entry met, or 0. A butterfly's stands at its second entry. */
    int16_t factors[HS_MAX_N];
} hs_stage;

/* Runs stage `index` on stage->values, and describes it. Returns false past the last stage. */
bool hs_run_stage(const hs_scheme *ring, hs_plan plan, unsigned index, hs_stage *stage,
                  hs_tally *tally);

void hs_reverse_order(const hs_scheme *ring, int16_t *poly);

/* Turns coefficient j into the term x[j] point^j, and adds up the even terms and the odd ones. */
void hs_evaluate(const hs_scheme *ring, int16_t *x, uint16_t point, int16_t sums[2]);

/* x *= y, entry by entry. */
void hs_multiply_entries(const hs_scheme *ring, int16_t *x, const int16_t *y, hs_tally *tally);

/* product = x y mod X^n + 1, by multiplying every coefficient with every other. */
void hs_schoolbook(const hs_scheme *ring, int16_t *product, const int16_t *x, const int16_t *y,
                   hs_tally *tally);

/* A transform in unsigned 16-bit words, whose layers need not reduce their sums. */
typedef struct {
    uint32_t stored_bound;     /* the most that any input could leave in `stored` */
    uint32_t formed_bound;     /* and in `formed` */
    uint32_t wrong;            /* entries that differ mod q from those of the exact transform */
    uint32_t formed[HS_MAX_N]; /* a layer's results, before they are cut to 16 bits or reduced */
    uint16_t stored[HS_MAX_N];
} hs_lazy;

void hs_start_lazily(const hs_scheme *ring, hs_lazy *lazy, const int16_t *poly);

/* Repeats on lazy->stored the stage that hs_run_stage has just run. Products are always reduced. */
void hs_follow_lazily(const hs_scheme *ring, hs_lazy *lazy, const hs_stage *exact,
                      bool reduces_sums);

#endif
