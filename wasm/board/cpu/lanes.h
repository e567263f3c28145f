/* Which halves of which registers each half of a result comes from. Kernels keep two coefficients
 * in a word, so following whole registers would see them mix where they do not. */
#ifndef LANES_H
#define LANES_H

#include "cpu/micro.h"

/* In the order of FORM in host/kernels/graph.ts. */
typedef enum {
    FORM_LOAD,
    FORM_SIGNED_LOAD,
    FORM_STORE,
    FORM_COPY,     /* whole halves are moved, extended or cleared */
    FORM_SUM,      /* rn and rm, each times its weight */
    FORM_LANE_SUM, /* the same in each half by itself */
    FORM_PRODUCT,
    FORM_OTHER,
} flow_form;

/* Each mask has two bits, for the low and the high half, for each of rn, rm, ra and rd. A spill is
 * a carry or a shift across the middle, which means nothing if the word holds two coefficients. */
typedef struct {
    uint8_t form;
    uint8_t low, high, low_spill, high_spill;
    int8_t rn_weight, rm_weight;
} lane_flow;

/* For a computation that is about to run. */
lane_flow lanes_of(const micro *m);

#endif
