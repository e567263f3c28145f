/* The ladder as rows of a benchmark: each variant, at each size that it runs at on this chip. */
#ifndef LADDER_ROWS_H
#define LADDER_ROWS_H

#include "kernels/ladder/variant.h"

#include <string.h>

typedef struct {
    char text[32];
} short_text;

static inline short_text joined(const char *first, const char *separator, const char *second)
{
    short_text all = {""};
    const char *const parts[] = {first, separator, second};
    for (size_t i = 0; i < 3; i++) {
        strncat(all.text, parts[i], sizeof all.text - 1 - strlen(all.text));
    }
    return all;
}

typedef struct {
    const ladder_variant *variant;
    const paper_ring *ring;
    short_text name; /* such as ntt-1024 */
} ladder_row;

/* False past the last row. */
bool ladder_row_at(ladder_row *row, size_t index);

/* Runs the row between calls of `start` and `stop`, on pseudo-random operands in its range. The
 * message replaces the start of `poly`, and is then replaced by the start of the result.
 * Returns NULL, or else what went wrong with the hardware. */
const char *ladder_run(const ladder_row *row, hs_message *message, void (*start)(void),
                       void (*stop)(hs_block));

#endif
