/* The secret is s1 = f and s2 = 2g + 1, and the public key is a = -s2 / s1. */
#include "set/observe.h"
#include "systems/bliss/packing.h"

#include <string.h>

#define KEYGEN_NONCE 0x5353494c4200 /* a byte for the level, then "BLISS" */

void hs_bliss_keygen(const hs_context *context, const hs_bliss_level *level, uint8_t *public_key,
                     hs_bliss_key *key, const uint8_t *coins)
{
    struct {
        _Alignas(8) uint8_t seed_and_salt[64];
        int16_t poly[BLISS_N];
        int16_t spectrum[BLISS_N];
    } work;
    hs_chacha20_block(work.seed_and_salt, coins, 0, KEYGEN_NONCE + level->number);
    bit_stream stream = {.seed = work.seed_and_salt};
    memcpy(key->salt, work.seed_and_salt + HS_SEED_BYTES, sizeof key->salt);
    key->level = level;

    for (bool is_invertible = false; !is_invertible;) {
        hs_bliss_draw_delta(work.poly, level, &stream);
        block_done(context, HS_BLOCK_NOISE);
        hs_bliss_to_spectrum(context, work.spectrum, work.poly);
        block_done(context, HS_BLOCK_NTT);
        is_invertible = hs_bliss_invert(key->a_hat, work.spectrum);
        block_done(context, HS_BLOCK_MULTIPLY);
    }

    int16_t *minus_s2 = work.spectrum;
    hs_bliss_draw_delta(minus_s2, level, &stream);
#pragma GCC unroll 4
    for (size_t i = 0; i < BLISS_N; i++) {
        minus_s2[i] = (int16_t)(2 * minus_s2[i]); /* g is as likely as -g */
        key->s[i] = work.poly[i] - minus_s2[i] * 0x10000;
    }
    minus_s2[0]--;
    key->s[0] += 0x10000;
    block_done(context, HS_BLOCK_NOISE);

    hs_bliss_to_spectrum(context, work.poly, minus_s2);
    block_done(context, HS_BLOCK_NTT);
    hs_bliss_multiply(work.poly, key->a_hat);
    memcpy(key->a_hat, work.poly, sizeof key->a_hat);
    block_done(context, HS_BLOCK_MULTIPLY);
    hs_bliss_to_coefficients(context, work.poly);
    block_done(context, HS_BLOCK_INTT);
    pack_key(public_key, work.poly);
    block_done(context, HS_BLOCK_PACK);

    hs_erase(work.seed_and_salt, sizeof work.seed_and_salt);
    hs_erase(work.spectrum, sizeof work.spectrum); /* poly now holds a */
    block_done(context, HS_BLOCK_ERASE);
}
