/* The public polynomial a, by rejection sampling, multiplied and added a batch at a time. */
#include "paper/ring.h"
#include "set/sponge.h"

#define BATCH_ENTRIES 32
#define BLOCK_WORDS   (HS_SHAKE128_RATE / 2)

void hs_add_uniform_product(const hs_context *context, int16_t *spectrum, const int16_t *secret,
                            const uint8_t *seed)
{
    hs_keccak_state state;
    _Alignas(8) uint16_t block[BLOCK_WORDS];
    _Alignas(8) uint16_t batch[BATCH_ENTRIES];
    const uint16_t *next = block + BLOCK_WORDS;

    hs_sponge_start(&state, HS_SHAKE128_RATE, HS_SHAKE_SUFFIX, seed, HS_SEED_BYTES);
    for (size_t i = 0; i < context->scheme->n; i += BATCH_ENTRIES) {
        for (uint16_t *entry = batch; entry < batch + BATCH_ENTRIES; next++) {
            if (next == block + BLOCK_WORDS) {
                hs_keccak_permute(&state);
                hs_keccak_read_lanes(&state, (uint8_t *)block, sizeof block / 8);
                next = block;
            }
            if (*next < 5 * Q) {
                *entry++ = *next;
            }
        }
        hs_paper_pointwise(batch, (const uint16_t *)secret + i, batch, BATCH_ENTRIES);
        hs_paper_add((uint16_t *)spectrum + i, batch, BATCH_ENTRIES);
    }
    hs_erase(batch, sizeof batch);
}
