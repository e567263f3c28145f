#include "systems/bliss/parts.h"

void hs_bliss_xor_block(hs_keccak_state *state, const uint8_t *w)
{
    _Alignas(8) uint16_t block[BLISS_VALUES_A_BLOCK];
    for (size_t i = 0; i < BLISS_VALUES_A_BLOCK; i++) {
        block[i] = w[i];
    }
    hs_keccak_xor_lanes(state, (const uint8_t *)block, sizeof block / 8);
    hs_erase(block, sizeof block);
}
