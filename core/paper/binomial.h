/* Binomial noise for k = 16 or 24, a batch at a time, with the bit counting left to the caller.
 *
 * The batches continue one ChaCha20 stream. The authors' M0 code restarts it for each quarter of
 * the polynomial, which repeats the noise and gives the secret away. */
#ifndef PAPER_BINOMIAL_H
#define PAPER_BINOMIAL_H

#include "paper_constants.h"
#include "set/kernels.h"

#define BATCH_SAMPLES 32 /* which use k / 8 whole blocks */

typedef union {
    _Alignas(8) uint8_t bytes[BATCH_SAMPLES * 24 / 4];
    uint32_t words[BATCH_SAMPLES * 24 / 16];
} noise_batch;

/* Gives, in each byte, the number of ones in that byte of the word. */
typedef uint32_t ones_counter(uint32_t word);

/* The designers' way, which the paper keeps: eight steps, each of which serves all four bytes. */
static inline uint32_t ones_by_byte_lanes(uint32_t word)
{
    uint32_t ones = 0;
#pragma GCC unroll 8
    for (unsigned bit = 0; bit < 8; bit++) {
        ones += word >> bit & 0x01010101;
    }
    return ones;
}

/* The part of the stream that samples `first` onwards come from. */
static inline void draw_batch(noise_batch *batch, unsigned k, size_t first, const uint8_t *seed,
                              uint8_t tag)
{
    const size_t blocks = k == 16 ? 2 : 3;
    for (size_t i = 0; i < blocks; i++) {
        hs_chacha20_block(batch->bytes + 64 * i, seed, first / BATCH_SAMPLES * blocks + i, tag);
    }
}

/* Writes q + sample. Multiplying byte counts by 0x0101 or 0x010101 adds to each byte the one or
 * two below it. */
static inline __attribute__((always_inline)) void
count_batch(uint16_t *samples, const noise_batch *batch, unsigned k, ones_counter *count_ones)
{
    const uint32_t *word = batch->words;
    const uint16_t *end = samples + BATCH_SAMPLES;
    if (k == 16) {
        while (samples < end) {
            uint32_t sums = count_ones(*word++) * 0x0101;
            *samples++ = (uint16_t)(Q + (sums >> 8 & 0xff) - (sums >> 24));
        }
        return;
    }
    for (; samples < end; word += 3) { /* 12 bytes hold four runs of 24 bits */
        uint32_t a = count_ones(word[0]);
        uint32_t b = count_ones(word[1]);
        uint32_t c = count_ones(word[2]);
        const uint32_t runs[4] = {a << 8, a >> 16 | b << 16, b >> 8 | c << 24, c};
        *samples++ = (uint16_t)(Q + (runs[0] * 0x010101 >> 24) - (runs[1] * 0x010101 >> 24));
        *samples++ = (uint16_t)(Q + (runs[2] * 0x010101 >> 24) - (runs[3] * 0x010101 >> 24));
    }
}

static inline __attribute__((always_inline)) void sample_noise(uint16_t *noise,
                                                               const hs_scheme *scheme,
                                                               const uint8_t *seed, uint8_t tag,
                                                               ones_counter *count_ones)
{
    noise_batch batch;
    for (size_t i = 0; i < scheme->n; i += BATCH_SAMPLES) {
        draw_batch(&batch, scheme->k, i, seed, tag);
        count_batch(noise + i, &batch, scheme->k, count_ones);
    }
    hs_erase(&batch, sizeof batch);
}

#endif
