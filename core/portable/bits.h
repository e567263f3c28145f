/* Random bits, handed out a few at a time, and the binomial sample that 2k of them make. */
#ifndef HS_BITS_H
#define HS_BITS_H

#include "hopescope_samplers.h"
#include "portable/fields.h"
#include "set/kernels.h"

/* ChaCha20(seed, nonce = tag), or the generator's words if there is one. */
typedef struct {
    _Alignas(8) uint8_t block[64];
    const uint8_t *seed;
    hs_generator *generator;
    const char *problem; /* the generator's. ChaCha20 then stands in, so that loops still end. */
    uint32_t words_read;
    uint32_t pending; /* bits read but not yet used, the next one lowest */
    unsigned have;
    uint8_t tag;
} bit_stream;

static inline void refill(bit_stream *stream, uint8_t block[64])
{
    if (stream->generator && !stream->problem) {
        stream->problem = stream->generator(block, sizeof stream->block);
    }
    if (!stream->generator || stream->problem) {
        hs_chacha20_block(block, stream->seed, stream->words_read / 16, stream->tag);
    }
}

/* The next 512 bits, for a sampler that takes nothing but whole blocks. */
static inline void take_block(bit_stream *stream, uint8_t block[64])
{
    refill(stream, block);
    stream->words_read += 16;
}

/* The next `count` bits, at most 31. */
static inline uint32_t take_bits(bit_stream *stream, unsigned count)
{
    uint32_t bits = stream->pending;
    if (count <= stream->have) {
        stream->pending >>= count;
    } else {
        if (stream->words_read % 16 == 0) {
            refill(stream, stream->block);
        }
        uint32_t word = load32(stream->block + (size_t)4 * (stream->words_read++ % 16));
        bits |= word << stream->have;
        stream->pending = word >> (count - stream->have);
        stream->have += 32;
    }
    stream->have -= count;
    return bits & ((1U << count) - 1);
}

static inline uint32_t bits_taken(const bit_stream *stream)
{
    return 32 * stream->words_read - stream->have;
}

static inline int count_ones(uint32_t bits)
{
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return (int)(((bits + (bits >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24);
}

/* The ones among k bits, minus the ones among the next k. */
static inline int16_t next_binomial(bit_stream *stream, unsigned k)
{
    int sample = 0;
    for (int sign = 1; sign >= -1; sign -= 2) {
        for (unsigned left = k, count = 0; left > 0; left -= count) {
            count = left < 31 ? left : 31;
            sample += sign * count_ones(take_bits(stream, count));
        }
    }
    return (int16_t)sample;
}

#endif
