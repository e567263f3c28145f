/* Binomial noise for k = 16 and k = 24. Each lane reads its own eighth of the ChaCha20 stream, so
 * the samples come out in sliced order and the blocks are never transposed.
 *
 * With the k bits that count negatively flipped, a sample is the ones among all 2k bits, less k. */
#include "chacha20x4.h"
#include "modular.h"
#include "set/kernels.h"

/* A run is the fewest blocks that hold a whole number of samples: 1 for k = 16, 3 for k = 24. */
#define MAX_RUN_BLOCKS 3

/* One run for lanes 0 to 3, and one for lanes 4 to 7. */
typedef struct {
    v128_t low[MAX_RUN_BLOCKS * CHACHA_WORDS];
    v128_t high[MAX_RUN_BLOCKS * CHACHA_WORDS];
} runs;

INLINE v128_t ones_by_byte(v128_t words, uint32_t flipped)
{
    return wasm_i8x16_popcnt(wasm_v128_xor(words, wasm_i32x4_splat((int32_t)flipped)));
}

INLINE v128_t sum_of_bytes(v128_t words)
{
    return wasm_u32x4_shr(wasm_i32x4_mul(words, wasm_i32x4_splat(0x01010101)), 24);
}

/* Eight samples, from counts that are still spread over the bytes of each 32-bit lane. */
INLINE v128_t samples(v128_t low, v128_t high, int k)
{
    return wasm_i16x8_sub(wasm_i16x8_narrow_i32x4(sum_of_bytes(low), sum_of_bytes(high)), splat(k));
}

/* Three words hold two samples of 48 bits, which share the middle word. */
INLINE void ones_by_byte_48(v128_t counts[2], const v128_t words[3])
{
    v128_t shared = ones_by_byte(words[1], 0x0000ffff);
    counts[0] = wasm_i8x16_add(ones_by_byte(words[0], 0xff000000), wasm_i32x4_shl(shared, 16));
    counts[1] = wasm_i8x16_add(ones_by_byte(words[2], 0xffffff00), wasm_u32x4_shr(shared, 16));
}

/* Sample i of each lane, counted from the start of a column. */
INLINE void store_sliced(int16_t *column, size_t columns, size_t i, v128_t x)
{
    store(column, i % ROWS * columns + i / ROWS, x);
}

static void count_run_16(int16_t *column, size_t columns, const runs *stream)
{
    for (size_t i = 0; i < CHACHA_WORDS; i++) {
        v128_t low = ones_by_byte(stream->low[i], 0xffff0000);
        v128_t high = ones_by_byte(stream->high[i], 0xffff0000);
        store_sliced(column, columns, i, samples(low, high, 16));
    }
}

static void count_run_24(int16_t *column, size_t columns, const runs *stream)
{
    for (size_t i = 0; i < CHACHA_WORDS; i++) {
        v128_t low[2];
        v128_t high[2];
        ones_by_byte_48(low, stream->low + 3 * i);
        ones_by_byte_48(high, stream->high + 3 * i);
        store_sliced(column, columns, 2 * i, samples(low[0], high[0], 24));
        store_sliced(column, columns, 2 * i + 1, samples(low[1], high[1], 24));
    }
}

void hs_noise(const hs_context *context, int16_t *noise, const uint8_t *seed, uint8_t tag)
{
    const int k = context->scheme->k;
    const size_t columns = context->scheme->n / 64;
    const size_t run_blocks = k == 16 ? 1 : 3;
    const size_t run_columns = k == 16 ? 2 : 4;
    const int lane_blocks = (int)columns * k / 32; /* a column takes 16k of a block's 512 bits */
    const v128_t to_high = wasm_i32x4_splat(4 * lane_blocks);
    v128_t counters = wasm_i32x4_make(0, lane_blocks, 2 * lane_blocks, 3 * lane_blocks);
    runs stream;

    for (size_t column = 0; column < columns; column += run_columns) {
        for (size_t at = 0; at < run_blocks * CHACHA_WORDS; at += CHACHA_WORDS) {
            hs_chacha20x4(stream.low + at, seed, counters, tag);
            hs_chacha20x4(stream.high + at, seed, wasm_i32x4_add(counters, to_high), tag);
            counters = wasm_i32x4_add(counters, wasm_i32x4_splat(1));
        }
        if (k == 16) {
            count_run_16(noise + LANES * column, columns, &stream);
        } else {
            count_run_24(noise + LANES * column, columns, &stream);
        }
    }
    hs_erase(&stream, sizeof stream);
}

void hs_add_noise(const hs_context *context, int16_t *coefficients, const uint8_t *seed,
                  uint8_t tag)
{
    const size_t columns = context->scheme->n / 64;
    _Alignas(16) int16_t noise[HS_MAX_N];

    hs_noise(context, noise, seed, tag);
    for (size_t column = 0; column < columns; column++) {
        v128_t x[ROWS];
        load_eight(x, noise, column, columns);
        transpose(x);
        UNROLLED
        for (size_t row = 0; row < ROWS; row++) {
            const size_t at = row * columns + column;
            store(coefficients, at, reduce(add(load(coefficients, at), x[row])));
        }
    }
    hs_erase(noise, context->scheme->n * sizeof *noise);
}
