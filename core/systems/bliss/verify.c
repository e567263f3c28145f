/* Verification: a short z must lead back to the commitment that gave its challenge. */
#include "set/observe.h"
#include "systems/bliss/packing.h"
#include "systems/bliss/rounding.h"

#include <string.h>

/* From t = a z1 to w. False if an index is out of range. */
static bool recover(const hs_bliss_level *level, uint8_t *w, const int16_t *t,
                    const bliss_signature *signature)
{
    const unsigned dropped_bits = level->dropped_bits;
    hs_bliss_round(w, t, signature->z_dagger, dropped_bits);
    for (size_t k = level->kappa; k-- > 0;) {
        const size_t i = signature->indices[k];
        if (i >= BLISS_N) {
            return false;
        }
        w[i] = recovered(t[i], 1, signature->z_dagger[i], dropped_bits);
    }
    return true;
}

void hs_bliss_prepare(const hs_context *context, hs_bliss_prepared *key, const uint8_t *public_key)
{
    _Alignas(8) int16_t poly[BLISS_N];
    unpack_key(poly, public_key);
    block_done(context, HS_BLOCK_PACK);
    hs_bliss_to_spectrum(context, key->a_hat, poly);
    block_done(context, HS_BLOCK_NTT);
}

bool hs_bliss_verify_prepared(const hs_context *context, const hs_bliss_level *level,
                              const hs_bliss_prepared *key, const uint8_t *digest,
                              const uint8_t *signature)
{
    const bliss_signature *parts = (const bliss_signature *)(const void *)signature;
    _Alignas(8) int16_t poly[BLISS_N];
    _Alignas(8) uint8_t w[BLISS_N];
    uint16_t indices[HS_BLISS_MAX_KAPPA];

    if (!is_short(level, parts)) {
        return false;
    }
    block_done(context, HS_BLOCK_AGREE);
    hs_bliss_to_spectrum(context, poly, parts->z1);
    block_done(context, HS_BLOCK_NTT);
    hs_bliss_multiply(poly, key->a_hat);
    block_done(context, HS_BLOCK_MULTIPLY);
    hs_bliss_to_coefficients(context, poly);
    block_done(context, HS_BLOCK_INTT);
    if (!recover(level, w, poly, parts)) {
        return false;
    }
    block_done(context, HS_BLOCK_AGREE);

    hs_bliss_challenge(indices, level->kappa, digest, w);
    block_done(context, HS_BLOCK_HASH);
    show_bytes(context, "challenge", (const uint8_t *)indices, level->kappa * sizeof *indices);
    return memcmp(indices, parts->indices, level->kappa * sizeof *indices) == 0;
}

bool hs_bliss_verify(const hs_context *context, const hs_bliss_level *level,
                     const uint8_t *public_key, const uint8_t *digest, const uint8_t *signature)
{
    hs_bliss_prepared key;
    hs_bliss_prepare(context, &key, public_key);
    return hs_bliss_verify_prepared(context, level, &key, digest, signature);
}
