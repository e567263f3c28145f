/* The ring arithmetic of the thesis's Table 3.4, and a whole product of it: each in C, and in the
 * paper set's assembly. The table's other blocks are rows of the sets. */
#include "kernels/ladder/variant.h"
#include "paper/passes.h"

/* Declares NAME_in_c and NAME_in_assembly. */
#define BOTH_WAYS(function, kernel_name, in_order, out_order, what)                                \
    VARIANT(function##_in_c, .kernel = (kernel_name), .width = 16, .scale = 1,                     \
            .in = REDUCED(in_order), .out = REDUCED(out_order),                                    \
            .story = {.name = "c", .note = (what), .source = THESIS});                             \
    VARIANT(function##_in_assembly, .kernel = (kernel_name), .width = 16, .scale = 1,              \
            .in = REDUCED(in_order), .out = REDUCED(out_order),                                    \
            .story = {.name = "assembly",                                                          \
                      .builds_on = "c",                                                            \
                      .note = (what),                                                              \
                      .source = THESIS,                                                            \
                      .assembly = true})

static void twist_in_c(void *poly, void *other UNUSED, const paper_ring *ring)
{
    hs_paper_scale_in_c(poly, ring->psis, ring->n);
}

static void twist_in_assembly(void *poly, void *other UNUSED, const paper_ring *ring)
{
    hs_paper_scale(poly, ring->psis, ring->n);
}

BOTH_WAYS(twist, "twist", REVERSED, REVERSED, "Multiplies coefficient j by psi^j.");

static void cyclic_ntt_in_c(void *poly, void *other UNUSED, const paper_ring *ring)
{
    hs_paper_layers_in_c(poly, ring->omegas, ring->n);
}

static void cyclic_ntt_in_assembly(void *poly, void *other UNUSED, const paper_ring *ring)
{
    hs_paper_layers(poly, ring->omegas, ring->n);
}

BOTH_WAYS(cyclic_ntt, "cyclic-ntt", REVERSED, NATURAL, "The layers alone, without the twist.");

static void add_in_c(void *poly, void *other, const paper_ring *ring)
{
    hs_paper_add_in_c(poly, other, ring->n);
}

static void add_in_assembly(void *poly, void *other, const paper_ring *ring)
{
    hs_paper_add(poly, other, ring->n);
}

BOTH_WAYS(add, "add", NATURAL, NATURAL, "Adds entry by entry, with a short Barrett reduction.");

static void pointwise_in_c(void *poly, void *other, const paper_ring *ring)
{
    hs_paper_pointwise_in_c(poly, poly, other, ring->n);
}

static void pointwise_in_assembly(void *poly, void *other, const paper_ring *ring)
{
    hs_paper_pointwise(poly, poly, other, ring->n);
}

BOTH_WAYS(pointwise, "pointwise", NATURAL, NATURAL,
          "Multiplies entry by entry, with two Montgomery reductions.");

typedef void ring_pass(uint16_t *poly, const uint16_t *table, size_t n);

static void ring_product(void *poly, void *other, const paper_ring *ring, ring_pass *scale,
                         ring_pass *layers, ladder_function *pointwise)
{
    uint16_t *const operands[] = {poly, other};
    for (size_t i = 0; i < 2; i++) {
        scale(operands[i], ring->psis, ring->n);
        layers(operands[i], ring->omegas, ring->n);
    }
    pointwise(poly, other, ring);
    hs_paper_reverse(poly, ring);
    layers(poly, ring->inverse_omegas, ring->n);
    scale(poly, ring->inverse_psis, ring->n);
}

static void ring_product_in_c(void *poly, void *other, const paper_ring *ring)
{
    ring_product(poly, other, ring, hs_paper_scale_in_c, hs_paper_layers_in_c, pointwise_in_c);
}

static void ring_product_in_assembly(void *poly, void *other, const paper_ring *ring)
{
    ring_product(poly, other, ring, hs_paper_scale, hs_paper_layers, pointwise_in_assembly);
}

BOTH_WAYS(ring_product, "ring-product", REVERSED, NATURAL,
          "Two transforms, their pointwise product, and the inverse.");
