#include "systems/bliss/parts.h"

void hs_bliss_three_blocks(uint8_t blocks[3][64], const uint8_t *seed, uint32_t counter,
                           uint8_t tag)
{
    for (uint32_t i = 0; i < 3; i++) {
        hs_chacha20_block(blocks[i], seed, counter + i, tag);
    }
}
