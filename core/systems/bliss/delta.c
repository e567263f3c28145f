/* The delta sampler: exactly d1 coefficients +-1 and d2 coefficients +-2, placed uniformly.
 *
 * It visits the positions in order, so no secret is an address. With m positions left, it draws a
 * number below m, and compares that with how many ones and twos are still to be placed. */
#include "declassify.h"
#include "portable/modular.h"
#include "systems/bliss/parts.h"

#include <string.h>

typedef struct {
    uint32_t non_zeros, twos;
} unplaced;

/* Takes a sign and then a digit below `left` from the top of the fraction in `word`. */
static inline int16_t next_coefficient(unplaced *counts, uint32_t *word, uint32_t left)
{
    const uint32_t sign = (uint32_t)((int32_t)*word >> 31);
    const uint64_t product = (uint64_t)(*word << 1) * left;
    const uint32_t minus_one = below((uint32_t)(product >> 32), counts->non_zeros);
    const uint32_t minus_two = below((uint32_t)(product >> 32), counts->twos);
    *word = (uint32_t)product;
    counts->non_zeros += minus_one;
    counts->twos += minus_two;
    return (int16_t)(((minus_one + minus_two) ^ sign) - sign);
}

/* Turns each random word into two coefficients. They are exactly uniform unless what is left of it
 * lies below 2^32 mod the product of the bases (Lemire, 2019). Returns 1 if that ever happened. */
static uint32_t place(int16_t *poly, unplaced counts)
{
    uint32_t biased = 0;
    for (uint32_t left = BLISS_N; left > 0; left -= 2, poly += 2) {
        uint32_t word = 0;
        memcpy(&word, poly, sizeof word);
        poly[0] = next_coefficient(&counts, &word, left);
        poly[1] = next_coefficient(&counts, &word, left - 1);
        biased |= (word >> 2) - (1U << 30) % (left * (left - 1));
    }
    return biased >> 31;
}

void hs_bliss_draw_delta(int16_t *poly, const hs_bliss_level *level, bit_stream *stream)
{
    const unplaced counts = {level->ones + level->twos, level->twos};
    do {
        take_blocks(stream, (uint8_t *)poly, BLISS_N * sizeof *poly / 64);
    } while (declassified(place(poly, counts)));
}
