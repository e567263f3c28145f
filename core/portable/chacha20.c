/* One block of Bernstein's ChaCha20. */
#include "portable/fields.h"
#include "set/kernels.h"

#include <string.h>

static inline uint32_t rotate(uint32_t word, unsigned left)
{
    return word << left | word >> (32 - left);
}

static inline void quarter_round(uint32_t x[16], int a, int b, int c, int d)
{
    x[a] += x[b];
    x[d] = rotate(x[d] ^ x[a], 16);
    x[c] += x[d];
    x[b] = rotate(x[b] ^ x[c], 12);
    x[a] += x[b];
    x[d] = rotate(x[d] ^ x[a], 8);
    x[c] += x[d];
    x[b] = rotate(x[b] ^ x[c], 7);
}

void hs_chacha20_block(uint8_t block[64], const uint8_t *seed, uint32_t counter, uint64_t nonce)
{
    uint32_t start[16] = {0x61707865, 0x3320646e, 0x79622d32, 0x6b206574}; /* expand 32-byte k */
    for (size_t i = 0; i < 8; i++) {
        start[4 + i] = load32(seed + 4 * i);
    }
    start[12] = counter;
    start[14] = (uint32_t)nonce;
    start[15] = (uint32_t)(nonce >> 32);

    uint32_t x[16];
    memcpy(x, start, sizeof x);
    for (int round = 0; round < 20; round += 2) {
        quarter_round(x, 0, 4, 8, 12);
        quarter_round(x, 1, 5, 9, 13);
        quarter_round(x, 2, 6, 10, 14);
        quarter_round(x, 3, 7, 11, 15);
        quarter_round(x, 0, 5, 10, 15);
        quarter_round(x, 1, 6, 11, 12);
        quarter_round(x, 2, 7, 8, 13);
        quarter_round(x, 3, 4, 9, 14);
    }
    for (size_t i = 0; i < 16; i++) {
        store32(block + 4 * i, x[i] + start[i]);
    }
    hs_erase(start, sizeof start);
    hs_erase(x, sizeof x);
}
