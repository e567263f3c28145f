#include "kernels/ladder/rows.h"

#include <string.h>

extern const ladder_variant ladder_start[], ladder_end[]; /* gathered by the linker */

const char *ladder_problem;

/* The F407 has room for three polynomials. The F051 works in the message itself. */
#if __ARM_ARCH_ISA_THUMB == 2
static _Alignas(8) int16_t workspace[3 * HS_MAX_N];
#define WORKSPACE(message) workspace
#else
#define WORKSPACE(message) (message)->work
#endif

static size_t entries(const ladder_row *row)
{
    return row->ring->n * (1 + row->variant->extra_polys);
}

static size_t poly_bytes(const ladder_row *row)
{
    return entries(row) * row->variant->width / 8;
}

static bool runs_here(const ladder_row *row)
{
    const size_t only_n = row->variant->only_n;
    return (only_n == 0 || only_n == row->ring->n) &&
           poly_bytes(row) <= sizeof WORKSPACE((hs_message *)NULL);
}

bool ladder_row_at(ladder_row *row, size_t index)
{
    for (row->variant = ladder_start; row->variant < ladder_end; row->variant++) {
        for (size_t n = 1024; n >= 512; n /= 2) {
            row->ring = paper_ring_of(n);
            if (runs_here(row) && index-- == 0) {
                row->name = joined(row->variant->kernel, "-", n == 1024 ? "1024" : "512");
                return true;
            }
        }
    }
    return false;
}

/* The time of a variant that divides depends on its operands, so zeros would flatter it. */
static void fill(void *operand, size_t count, unsigned width, const ladder_form *form)
{
    uint32_t state = count + width;
    for (size_t i = 0; i < count; i++) {
        state = state * 1664525 + 1013904223; /* the generator of Numerical Recipes */
        int32_t value = form->min + (int32_t)((state >> 4) % (uint32_t)(form->max - form->min + 1));
        memcpy((uint8_t *)operand + i * width / 8, &value, width / 8);
    }
}

const char *ladder_run(const ladder_row *row, hs_message *message, void (*start)(void),
                       void (*stop)(hs_block))
{
    const ladder_variant *variant = row->variant;
    uint8_t *poly = (uint8_t *)WORKSPACE(message);
    _Alignas(8) int16_t other[HS_MAX_N];

    const size_t given = message->length < poly_bytes(row) ? message->length : poly_bytes(row);
    const size_t given_entries = given / (variant->width / 8);
    memmove(poly, message->bytes, given);
    fill(poly + given_entries * variant->width / 8, entries(row) - given_entries, variant->width,
         &variant->in);
    fill(other, HS_MAX_N, 16, &variant->in);

    ladder_problem = NULL;
    start();
    variant->run(poly, other, row->ring);
    stop(0);
    memmove(message->bytes, poly, given);
    return ladder_problem;
}
