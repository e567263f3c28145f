/* The random oracle, as in SRI-CSL's implementation: from a commitment to kappa distinct indices.
 */
#include "declassify.h"
#include "set/sponge.h"
#include "systems/bliss/parts.h"

#include <string.h>

#define SHA3_512_RATE 72
#define SHA3_SUFFIX   0x06

void hs_bliss_digest(uint8_t *digest, const uint8_t *message, size_t bytes)
{
    struct {
        hs_keccak_state state;
        uint8_t output[HS_BLISS_DIGEST_BYTES];
    } work;
    hs_sponge_start(&work.state, SHA3_512_RATE, SHA3_SUFFIX, message, bytes);
    hs_keccak_permute(&work.state);
    hs_keccak_read_lanes(&work.state, work.output, HS_BLISS_DIGEST_BYTES / 8);
    memcpy(digest, work.output, HS_BLISS_DIGEST_BYTES);
    hs_erase(&work, sizeof work);
}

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

void hs_bliss_challenge(uint16_t *indices, size_t kappa, bliss_commitment *commitment)
{
    uint8_t *bytes = (uint8_t *)commitment;
    uint8_t digest[HS_BLISS_DIGEST_BYTES];
    uint8_t attempt = 0;
    do {
        bytes[sizeof *commitment - 1] = ++attempt;
        hs_bliss_digest(digest, bytes, sizeof *commitment);
        hs_declassify_digest(digest);
    } while (!read_indices(indices, kappa, digest));
}
