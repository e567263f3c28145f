/* Centred binomial noise for any k: the ones among k bits, minus the ones among the next k. */
#include "portable/modular.h"
#include "set/kernels.h"
#include "set/observe.h"

typedef struct {
    _Alignas(8) uint8_t block[64];
    const uint8_t *seed;
    uint32_t next_byte; /* counted from the start of the stream */
    uint32_t pending;   /* bits read but not yet used, the next one lowest */
    unsigned have;
    uint8_t tag;
} bit_stream;

/* The next `count` bits, at most 24. */
static uint32_t take_bits(bit_stream *stream, unsigned count)
{
    for (; stream->have < count; stream->have += 8, stream->next_byte++) {
        if (stream->next_byte % 64 == 0) {
            hs_chacha20_block(stream->block, stream->seed, stream->next_byte / 64, stream->tag);
        }
        stream->pending |= (uint32_t)stream->block[stream->next_byte % 64] << stream->have;
    }
    uint32_t bits = stream->pending & ((1U << count) - 1);
    stream->pending >>= count;
    stream->have -= count;
    return bits;
}

static int count_ones(uint32_t bits)
{
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return (int)(((bits + (bits >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24);
}

static int ones_among_next(bit_stream *stream, unsigned count)
{
    int ones = 0;
    for (; count > 24; count -= 24) {
        ones += count_ones(take_bits(stream, 24));
    }
    return ones + count_ones(take_bits(stream, count));
}

static int16_t next_sample(bit_stream *stream, unsigned k)
{
    int plus = ones_among_next(stream, k);
    return (int16_t)(plus - ones_among_next(stream, k));
}

void hs_noise(const hs_context *context, int16_t *noise, const uint8_t *seed, uint8_t tag)
{
    bit_stream stream = {.seed = seed, .tag = tag};
    for (size_t i = 0; i < context->scheme->n; i++) {
        noise[i] = next_sample(&stream, context->scheme->k);
    }
    hs_erase(&stream, sizeof stream);
}

void hs_add_noise(const hs_context *context, int16_t *coefficients, const uint8_t *seed,
                  uint8_t tag)
{
    const modulus m = modulus_of(context->scheme->q);
    bit_stream stream = {.seed = seed, .tag = tag};
    for (size_t i = 0; i < context->scheme->n; i++) {
        int16_t sample = next_sample(&stream, context->scheme->k);
        show_value(context, "e2", i, sample);
        coefficients[i] = (int16_t)reduce_signed(&m, (int16_t)(coefficients[i] + sample));
    }
    hs_erase(&stream, sizeof stream);
}
