/* The contract of a single kernel on the ladder. See docs/ladder.md.
 *
 * One VARIANT(...) in any C file of this folder, or of its m0/ or m4/, enrols the kernel in the
 * images, the tests and the benchmarks. */
#ifndef LADDER_VARIANT_H
#define LADDER_VARIANT_H

#include "paper/ring.h"

/* What a reader of the ladder is told. Rows of whole sets have one too. */
typedef struct {
    const char *name;
    const char *builds_on; /* the variant of the same kernel to compare it with, or NULL */
    const char *note;      /* its idea, in a sentence or two */
    const char *source;
    bool assembly; /* its inner loops are */
    bool leaks;    /* its operands steer a branch, an address or a division */
} ladder_story;

typedef enum {
    NATURAL,
    REVERSED,    /* entry i is number rev(i) */
    INTERLEAVED, /* entries 2i and 2i + 1 are numbers i and i + n/2 */
} ladder_order;

typedef struct {
    int32_t min;
    int32_t max; /* inclusive */
    ladder_order order;
} ladder_form;

#define REDUCED(order) {0, REDUCED_MAX, order}
#define EXACT(order)   {0, Q - 1, order}

/* The result replaces `poly`. `other` is a second polynomial of the same form, or for noise a seed;
 * it may be overwritten. Both are aligned to 8 bytes. */
typedef void ladder_function(void *poly, void *other, const paper_ring *ring);
#define UNUSED __attribute__((unused))

typedef struct {
    const char *kernel; /* what it computes: one of those in docs/ladder.md, such as "ntt" */
    ladder_function *run;
    ladder_story story;
    ladder_form in;
    ladder_form out;
    uint16_t scale;      /* the result is this many times the kernel's, mod q */
    uint16_t only_n;     /* 0 if it runs at both sizes */
    uint8_t width;       /* of a coefficient, in bits: 16 or 32 */
    uint8_t extra_polys; /* that follow the first in `poly` */
    bool random;         /* it draws from the hardware generator, and ignores the seed */
} ladder_variant;

#define VARIANT(function, ...)                                                                     \
    static const ladder_variant function##_variant                                                 \
        __attribute__((used, section(".ladder"))) = {.run = function, __VA_ARGS__}

/* A variant whose hardware fails points this at the reason. */
extern const char *ladder_problem;

#define ARM_PAPER "Alkim, Jakubeit and Schwabe, A new hope on ARM Cortex-M"
#define THESIS    "Jakubeit, NewHope for ARM, Table 3.4"

/* The name of the paper set's hs_paper_layers, as a variant. */
#define PAPER_LAYERS (__ARM_ARCH_ISA_THUMB == 2 ? "fused" : "merged")

#endif
