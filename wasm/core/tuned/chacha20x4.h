/* Four blocks of ChaCha20 at once. Vector i holds word i of each, one block to a 32-bit lane. */
#ifndef HS_CHACHA20X4_H
#define HS_CHACHA20X4_H

#include "lanes.h"
#include "set/names.h"

#define CHACHA_WORDS 16

#define hs_chacha20x4 HS_IN_SET(chacha20x4)

/* Each lane of `counters` numbers that lane's block. The nonce is the tag. */
void hs_chacha20x4(v128_t blocks[CHACHA_WORDS], const uint8_t *seed, v128_t counters, uint8_t tag);

#endif
