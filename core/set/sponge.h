/* The hashes of FIPS 202, on the set's Keccak kernels. */
#ifndef HS_SPONGE_H
#define HS_SPONGE_H

#include "set/kernels.h"

#define HS_SHAKE128_RATE 168
#define HS_SHAKE256_RATE 136
#define HS_SHA3_512_RATE 72
#define HS_SHAKE_SUFFIX  0x1f
#define HS_SHA3_SUFFIX   0x06

/* Absorbs the whole input and its padding. Permute before reading each block of output. */
void hs_sponge_start(hs_keccak_state *state, size_t rate, uint8_t suffix, const uint8_t *input,
                     size_t bytes);

/* The digest may overlap the input. Neither needs alignment. */
void hs_sha3_256(uint8_t *digest, const uint8_t *input, size_t bytes);
void hs_sha3_512(uint8_t *digest, const uint8_t *input, size_t bytes);

/* The same for SHAKE-256. The output is whole lanes of 8 bytes, and at most one block. */
void hs_shake256(uint8_t *output, size_t output_bytes, const uint8_t *input, size_t bytes);

#endif
