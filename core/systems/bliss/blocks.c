#include "systems/bliss/parts.h"

void hs_bliss_blocks(uint8_t *blocks, size_t count, const uint8_t *seed, uint32_t counter,
                     uint8_t tag)
{
    for (size_t i = 0; i < count; i++) {
        hs_chacha20_block(blocks + 64 * i, seed, counter + i, tag);
    }
}
