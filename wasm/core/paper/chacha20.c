/* The paper took ChaCha20 from others. This set calls the tuned set's, as it does for Keccak. */
#include "set/kernels.h"

__typeof__(hs_chacha20_block) hs_tuned_chacha20_block;

void hs_chacha20_block(uint8_t block[64], const uint8_t *seed, uint32_t counter, uint64_t nonce)
{
    hs_tuned_chacha20_block(block, seed, counter, nonce);
}
