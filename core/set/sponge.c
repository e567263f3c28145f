#include "set/sponge.h"

#include <string.h>

#define SHA3_256_RATE 136

void hs_sponge_start(hs_keccak_state *state, size_t rate, uint8_t suffix, const uint8_t *input,
                     size_t bytes)
{
    _Alignas(8) uint8_t block[HS_SHAKE128_RATE];
    memset(state, 0, sizeof *state);
    for (; bytes >= rate; input += rate, bytes -= rate) {
        const bool is_aligned = (uintptr_t)input % 4 == 0;
        hs_keccak_xor_lanes(state, is_aligned ? input : memcpy(block, input, rate), rate / 8);
        hs_keccak_permute(state);
    }
    memset(block, 0, rate);
    memcpy(block, input, bytes);
    block[bytes] = suffix;
    block[rate - 1] |= 0x80;
    hs_keccak_xor_lanes(state, block, rate / 8);
    hs_erase(block, bytes);
}

/* For outputs of whole lanes, up to one block. Inlined, so that each hash has constant sizes. */
static inline __attribute__((always_inline)) void hash(size_t rate, uint8_t suffix, uint8_t *output,
                                                       size_t output_bytes, const uint8_t *input,
                                                       size_t bytes)
{
    struct {
        hs_keccak_state state;
        uint8_t output[HS_SHAKE256_RATE];
    } work;
    hs_sponge_start(&work.state, rate, suffix, input, bytes);
    hs_keccak_permute(&work.state);
    hs_keccak_read_lanes(&work.state, work.output, output_bytes / 8);
    memcpy(output, work.output, output_bytes);
    hs_erase(&work, sizeof work.state + output_bytes);
}

void hs_sha3_256(uint8_t *digest, const uint8_t *input, size_t bytes)
{
    hash(SHA3_256_RATE, HS_SHA3_SUFFIX, digest, 256 / 8, input, bytes);
}

void hs_sha3_512(uint8_t *digest, const uint8_t *input, size_t bytes)
{
    hash(HS_SHA3_512_RATE, HS_SHA3_SUFFIX, digest, 512 / 8, input, bytes);
}

void hs_shake256(uint8_t *output, size_t output_bytes, const uint8_t *input, size_t bytes)
{
    hash(HS_SHAKE256_RATE, HS_SHAKE_SUFFIX, output, output_bytes, input, bytes);
}
