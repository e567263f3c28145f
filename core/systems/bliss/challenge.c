/* The random oracle, as in SRI-CSL's implementation: from a commitment to kappa distinct indices.
 */
#include "declassify.h"
#include "set/sponge.h"
#include "systems/bliss/parts.h"

#include <string.h>

/* Each 8 bytes hold seven candidates: their lowest bits, and then the rest of each. */
static bool read_indices(uint16_t *indices, size_t kappa, const uint8_t *digest)
{
    uint32_t taken[BLISS_N / 32] = {0};
    for (const uint8_t *piece = digest; piece < digest + HS_BLISS_DIGEST_BYTES; piece += 8) {
        for (unsigned j = 0; j < 7; j++) {
            const unsigned index = 2U * piece[1 + j] + (piece[0] >> j & 1);
            if (taken[index / 32] >> index % 32 & 1) {
                continue;
            }
            taken[index / 32] |= 1U << index % 32;
            *indices++ = (uint16_t)index;
            if (--kappa == 0) {
                return true;
            }
        }
    }
    return false;
}

static void widen_four(uint8_t *bytes, const uint8_t *values)
{
    for (size_t i = 0; i < 4; i++) {
        bytes[2 * i] = values[i];
        bytes[2 * i + 1] = 0;
    }
}

/* SHA3-512 of the digest and then w, whose last byte gives way to the attempt's number. Four values
 * of w lie in the first block, and four in the last. */
static void hash_commitment(hs_keccak_state *state, uint8_t block[HS_SHA3_512_RATE],
                            const uint8_t *digest, const uint8_t *w, uint8_t attempt)
{
    memset(state, 0, sizeof *state);
    memcpy(block, digest, HS_BLISS_DIGEST_BYTES);
    widen_four(block + HS_BLISS_DIGEST_BYTES, w);
    hs_keccak_xor_lanes(state, block, HS_SHA3_512_RATE / 8);
    hs_keccak_permute(state);
    for (size_t at = 4; at < BLISS_N - 4; at += BLISS_VALUES_A_BLOCK) {
        hs_bliss_xor_block(state, w + at);
        hs_keccak_permute(state);
    }
    memset(block, 0, HS_SHA3_512_RATE);
    widen_four(block, w + BLISS_N - 4);
    block[7] = attempt;
    block[8] = HS_SHA3_SUFFIX;
    block[HS_SHA3_512_RATE - 1] = 0x80;
    hs_keccak_xor_lanes(state, block, HS_SHA3_512_RATE / 8);
    hs_keccak_permute(state);
    hs_keccak_read_lanes(state, block, HS_BLISS_DIGEST_BYTES / 8);
}

void hs_bliss_challenge(uint16_t *indices, size_t kappa, const uint8_t *digest, const uint8_t *w)
{
    hs_keccak_state state;
    _Alignas(8) uint8_t block[HS_SHA3_512_RATE];
    uint8_t attempt = 0;
    do {
        hash_commitment(&state, block, digest, w, ++attempt);
        hs_declassify_digest(block);
    } while (!read_indices(indices, kappa, block));
    hs_erase(&state, sizeof state);
}
