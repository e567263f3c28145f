/* The delta sampler: exactly d1 coefficients +-1 and d2 coefficients +-2, placed uniformly.
 *
 * It visits the positions in order, so no secret is an address. With m positions left, it draws a
 * number below m, and compares that with how many ones and twos are still to be placed. */
#include "declassify.h"
#include "portable/modular.h"
#include "systems/bliss/parts.h"

/* The next digit of the fraction in `word`, in this base. */
static inline uint32_t next_digit(uint32_t *word, uint32_t base)
{
    const uint64_t product = (uint64_t)*word * base;
    *word = (uint32_t)product;
    return (uint32_t)(product >> 32);
}

/* One word gives two signs and two digits. They are exactly uniform unless what is left of it lies
 * below 2^32 mod the product of the bases (Lemire, 2019). Returns all ones if that ever happened.
 */
static uint32_t try_delta(int16_t *poly, const hs_bliss_level *level, bit_stream *stream)
{
    uint32_t block[16];
    uint32_t non_zeros = level->ones + level->twos;
    uint32_t twos = level->twos;
    uint32_t is_biased = 0;

    for (uint32_t left = BLISS_N; left > 0;) {
        take_block(stream, (uint8_t *)block);
        for (size_t i = 0; i < 16; i++) {
            const uint32_t bases = left * (left - 1);
            uint32_t word = block[i];
#pragma GCC unroll 2
            for (size_t j = 0; j < 2; j++) {
                const uint32_t sign = (uint32_t)((int32_t)word >> 31);
                word <<= 1;
                const uint32_t digit = next_digit(&word, left--);
                const uint32_t minus_one = below(digit, non_zeros);
                const uint32_t minus_two = below(digit, twos);
                non_zeros += minus_one;
                twos += minus_two;
                *poly++ = (int16_t)(((minus_one + minus_two) ^ sign) - sign);
            }
            is_biased |= below(word >> 2, (1U << 30) % bases);
        }
    }
    hs_erase(block, sizeof block);
    return is_biased;
}

void hs_bliss_draw_delta(int16_t *poly, const hs_bliss_level *level, bit_stream *stream)
{
    while (declassified(try_delta(poly, level, stream))) {
    }
}
