/* A chunk of the NIST family's noise. For a k other than 8, its stream simply runs on. */
#ifndef HS_CHUNKED_NOISE_H
#define HS_CHUNKED_NOISE_H

#include "portable/bits.h"
#include "set/chunks.h"

typedef struct {
    hs_keccak_state state;
    uint8_t block[HS_SHAKE256_RATE];
    size_t unread; /* bytes, at the end of the block */
    uint32_t pending;
    unsigned have;
} shake_bits;

/* The next `count` bits, at most 8. */
static inline uint32_t take_shake_bits(shake_bits *stream, unsigned count)
{
    if (stream->have < count) {
        if (stream->unread == 0) {
            hs_keccak_permute(&stream->state);
            hs_keccak_read_lanes(&stream->state, stream->block, sizeof stream->block / 8);
            stream->unread = sizeof stream->block;
        }
        const uint32_t byte = stream->block[sizeof stream->block - stream->unread--];
        stream->pending |= byte << stream->have;
        stream->have += 8;
    }
    const uint32_t bits = stream->pending & ((1U << count) - 1);
    stream->pending >>= count;
    stream->have -= count;
    return bits;
}

static inline int ones_among_next(shake_bits *stream, unsigned k)
{
    int ones = 0;
    for (; k > 8; k -= 8) {
        ones += count_ones(take_shake_bits(stream, 8));
    }
    return ones + count_ones(take_shake_bits(stream, k));
}

/* Each sample is stored with `offset` added. */
static inline void draw_noise_chunk(int16_t samples[CHUNK_ENTRIES], int offset, unsigned k,
                                    const uint8_t *seed, uint8_t tag, size_t index)
{
    shake_bits stream = {0};
    open_noise_chunk(&stream.state, seed, tag, index);
    for (size_t i = 0; i < CHUNK_ENTRIES; i++) {
        const int positive = ones_among_next(&stream, k);
        samples[i] = (int16_t)(offset + positive - ones_among_next(&stream, k));
    }
    hs_erase(&stream, sizeof stream);
}

#endif
