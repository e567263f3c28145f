/* The catalogue of samplers, on this set's kernels. These serve study alone: nothing here is
 * secret, so nothing is erased. */
#include "set/samplers.h"

#include "portable/modular.h"
#include "set/chunks.h"
#include "set/observe.h"
#include "systems/bliss/samplers.h"
#include "systems/ring_lwe/knuth_yao.h"

static const hs_scheme *const newhope = &hs_schemes[HS_NEWHOPE];

/* Samples from the start of the stream. */
static __attribute__((noinline)) void count_bits(hs_batch *batch, int16_t *samples, size_t count,
                                                 unsigned k)
{
    bit_stream stream = open_bits(batch);
    while (count-- > 0) {
        *samples++ = next_binomial(&stream, k);
    }
    close_bits(batch, &stream);
}

/* The very kernel that the key exchange calls. Putting its output in order is not timed. */
static size_t run_noise_kernel(hs_batch *batch, const hs_scheme *scheme)
{
    const hs_context context = {.scheme = scheme};
    hs_noise(&context, batch->samples, batch->seed, 0);
    block_done(&batch->context, HS_BLOCK_NOISE);
    hs_plain_noise(&context, batch->samples);
    block_done(&batch->context, HS_BLOCK_PACK);
    batch->bits_used = 2U * scheme->k * scheme->n;
    return scheme->n;
}

static size_t draw_binomial(hs_batch *batch)
{
    const uint32_t k = batch->parameter;
    if (k < 1 || k > UINT8_MAX) {
        return 0;
    }
    const hs_scheme *scheme = k == newhope->k ? newhope : &hs_schemes[HS_JARJAR];
    if (k == scheme->k && !batch->generator) {
        return run_noise_kernel(batch, scheme);
    }
    count_bits(batch, batch->samples, HS_MAX_N, k);
    return HS_MAX_N;
}

/* BROKEN, as an exhibit: each quarter of the polynomial starts the stream again. */
static size_t draw_repeated_stream(hs_batch *batch)
{
    for (size_t at = 0; at < HS_MAX_N; at += HS_MAX_N / 4) {
        count_bits(batch, batch->samples + at, HS_MAX_N / 4, newhope->k);
    }
    return HS_MAX_N;
}

/* The 16-bit words below `limit`, mod q. A set's own kernel multiplies each as it appears and so
 * has no samples to give; this shares its Keccak, where most of the time goes. */
static void fill_with_words(hs_batch *batch, const modulus *m, uint32_t limit,
                            hs_keccak_state *state, size_t count, size_t end)
{
    _Alignas(8) uint8_t block[HS_SHAKE128_RATE];
    while (count < end) {
        if (!batch->generator) {
            hs_keccak_permute(state);
            hs_keccak_read_lanes(state, block, sizeof block / 8);
        } else {
            batch->problem = batch->generator(block, sizeof block);
            if (batch->problem) {
                break;
            }
        }
        size_t at = 0;
        for (; at < sizeof block && count < end; at += 2) {
            uint32_t word = block[at] | (uint32_t)block[at + 1] << 8;
            show_bytes(&batch->context, word < limit ? "kept" : "rejected", block + at, 2);
            if (word < limit) {
                batch->samples[count++] = (int16_t)reduce(m, word);
            }
        }
        batch->bits_used += 8 * at;
    }
}

static size_t draw_words_below(hs_batch *batch, const modulus *m, uint32_t limit)
{
    hs_keccak_state state;
    if (!batch->generator) {
        hs_sponge_start(&state, HS_SHAKE128_RATE, HS_SHAKE_SUFFIX, batch->seed, HS_SEED_BYTES);
    }
    fill_with_words(batch, m, limit, &state, 0, HS_MAX_N);
    return HS_MAX_N;
}

static size_t draw_uniform(hs_batch *batch)
{
    const modulus m = modulus_of(newhope->q);
    return draw_words_below(batch, &m, (1U << 16) - m.scaled_one);
}

#if HS_HAS_NIST
static size_t draw_chunked_uniform(hs_batch *batch)
{
    const modulus m = modulus_of(newhope->q);
    hs_keccak_state state;
    for (size_t at = 0; at < HS_MAX_N && !batch->problem; at += CHUNK_ENTRIES) {
        open_uniform_chunk(&state, batch->seed, at / CHUNK_ENTRIES);
        fill_with_words(batch, &m, (1U << 16) - m.scaled_one, &state, at, at + CHUNK_ENTRIES);
    }
    return HS_MAX_N;
}
#endif

/* BROKEN, as an exhibit: no word is rejected. */
static size_t draw_modulo_bias(hs_batch *batch)
{
    const modulus m = modulus_of(newhope->q);
    return draw_words_below(batch, &m, 1U << 16);
}

const hs_sampler hs_samplers[] = {
    {"binomial", draw_binomial},
    {"uniform", draw_uniform},
    {"modulo-bias", draw_modulo_bias},
    {"repeated-stream", draw_repeated_stream},
#ifndef HS_SMALL_FLASH /* those below stay out of the F051 */
    {"chunked-uniform", draw_chunked_uniform},
    {"knuth-yao", hs_knuth_yao_batch},
    {"gaussian", HS_IN_SET(gaussian_batch)},
    {"table-search", HS_IN_SET(table_search_batch)},
    {"delta", HS_IN_SET(delta_batch)},
#endif
    {NULL, NULL},
};
