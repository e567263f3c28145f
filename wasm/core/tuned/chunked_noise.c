/* The NIST family's noise. In this set a state's lanes are its bytes, so a chunk is eight vectors,
 * and each 16-bit lane holds one sample's two bytes. */
#include "modular.h"
#include "set/chunks.h"

/* The ones in a lane's low byte, less the ones in its high byte. */
INLINE v128_t samples_in(v128_t bytes)
{
    const v128_t ones = wasm_i8x16_popcnt(bytes);
    return wasm_i16x8_sub(wasm_v128_and(ones, splat(0xff)), wasm_u16x8_shr(ones, 8));
}

/* In natural order. */
static void draw_samples(int16_t *samples, size_t n, const uint8_t *seed, uint8_t tag)
{
    struct {
        hs_keccak_state first;
        hs_keccak_state state;
    } work;
    open_noise_chunk(&work.first, seed, tag, 0);
    for (size_t index = 0; index < n / CHUNK_ENTRIES; index++, samples += CHUNK_ENTRIES) {
        work.state = work.first;
        ((uint8_t *)&work.state)[NOISE_INDEX_AT] = (uint8_t)index;
        hs_keccak_permute(&work.state);
        for (size_t i = 0; i < CHUNK_ENTRIES / LANES; i++) {
            store(samples, i, samples_in(wasm_v128_load(work.state.lanes + 2 * i)));
        }
    }
    hs_erase(&work, sizeof work);
}

void hs_chunked_noise(const hs_context *context, int16_t *noise, const uint8_t *seed, uint8_t tag)
{
    const size_t columns = context->scheme->n / 64;
    draw_samples(noise, context->scheme->n, seed, tag);
    for (size_t column = 0; column < columns; column++) {
        v128_t x[ROWS];
        load_eight(x, noise, column, columns);
        transpose(x);
        store_eight(noise, column, columns, x);
    }
}

void hs_add_chunked_noise(const hs_context *context, int16_t *coefficients, const uint8_t *seed,
                          uint8_t tag)
{
    const size_t n = context->scheme->n;
    _Alignas(16) int16_t samples[HS_MAX_N];

    draw_samples(samples, n, seed, tag);
    for (size_t i = 0; i < n / LANES; i++) {
        store(coefficients, i, reduce(add(load(coefficients, i), load(samples, i))));
    }
    hs_erase(samples, n * sizeof *samples);
}
