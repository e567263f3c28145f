/* Bit reversal, as a loop and unrolled. */
#include "kernels/ladder/variant.h"

static void reverse_looped(void *poly, void *other UNUSED, const paper_ring *ring)
{
    hs_paper_reverse(poly, ring);
}

VARIANT(reverse_looped, .kernel = "bit-reversal", .width = 16, .scale = 1, .in = REDUCED(NATURAL),
        .out = REDUCED(REVERSED),
        .story = {.name = "looped",
                  .note = "A loop over a table of the pairs that change places.",
                  .source = THESIS});

ladder_function reverse_unrolled;

VARIANT(reverse_unrolled, .kernel = "bit-reversal", .only_n = 1024, .width = 16, .scale = 1,
        .in = REDUCED(NATURAL), .out = REDUCED(REVERSED),
        .story = {.name = "unrolled",
                  .builds_on = "looped",
                  .note = "Time for flash: all 496 swaps are written out, with their addresses in "
                          "the instructions.",
                  .source = ARM_PAPER ", section 4.2, which decides against it",
                  .assembly = true});
