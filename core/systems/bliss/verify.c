/* Verification: a short z must lead back to the commitment that gave its challenge. */
#include "set/observe.h"
#include "systems/bliss/rounding.h"

#include <string.h>

/* Seven bytes to four coefficients, which may exceed q. */
static void unpack(int16_t *a, const uint8_t *bytes)
{
    for (const int16_t *end = a + BLISS_N; a < end; a += 4, bytes += 7) {
        uint32_t first = 0;
        uint32_t last = 0;
        memcpy(&first, bytes, sizeof first);
        memcpy(&last, bytes + 3, sizeof last);
        a[0] = (int16_t)(first & 0x3fff);
        a[1] = (int16_t)(first >> 14 & 0x3fff);
        a[2] = (int16_t)(last >> 4 & 0x3fff);
        a[3] = (int16_t)(last >> 18);
    }
}

/* From t = a z1 to w, in place. False if an index is out of range. */
static bool recover(const hs_bliss_level *level, int16_t *t, const bliss_signature *signature)
{
    int16_t challenged[HS_BLISS_MAX_KAPPA];
    const size_t kappa = level->kappa;
    for (size_t k = 0; k < kappa; k++) {
        const size_t i = signature->indices[k];
        if (i >= BLISS_N) {
            return false;
        }
        challenged[k] = recovered(t[i], 1, signature->z_dagger[i], level->dropped_bits);
    }
    hs_bliss_round(level, t, signature->z_dagger);
    for (size_t k = 0; k < kappa; k++) {
        t[signature->indices[k]] = challenged[k];
    }
    return true;
}

bool hs_bliss_verify(const hs_context *context, const hs_bliss_level *level,
                     const uint8_t *public_key, const uint8_t *digest, const uint8_t *signature)
{
    const bliss_signature *parts = (const bliss_signature *)(const void *)signature;
    bliss_commitment commitment;
    _Alignas(8) int16_t a_hat[BLISS_N];
    uint16_t indices[HS_BLISS_MAX_KAPPA];

    if (!hs_bliss_is_short(level, parts)) {
        return false;
    }
    block_done(context, HS_BLOCK_AGREE);
    unpack(commitment.w, public_key);
    block_done(context, HS_BLOCK_PACK);
    hs_bliss_to_spectrum(context, a_hat, commitment.w);
    hs_bliss_to_spectrum(context, commitment.w, parts->z1);
    block_done(context, HS_BLOCK_NTT);
    hs_bliss_multiply(commitment.w, a_hat);
    block_done(context, HS_BLOCK_MULTIPLY);
    hs_bliss_to_coefficients(context, commitment.w);
    block_done(context, HS_BLOCK_INTT);
    if (!recover(level, commitment.w, parts)) {
        return false;
    }
    block_done(context, HS_BLOCK_AGREE);

    memcpy(commitment.digest, digest, sizeof commitment.digest);
    hs_bliss_challenge(indices, level->kappa, &commitment);
    block_done(context, HS_BLOCK_HASH);
    return memcmp(indices, parts->indices, level->kappa * sizeof *indices) == 0;
}
