/* Whole exchanges on the portable set, to count how often the two sides disagree. */
#define HS_SET portable
#include "export.h"
#include "set/kernels.h"

#include <string.h>

extern const hs_set hs_portable_set;

static uint8_t disagreement[HS_KEY_BYTES];

/* Bob reports his bits as nu, and Alice hers as nu_prime. */
static void compare_bits(const char *name, const uint8_t *bytes, size_t count)
{
    if (strcmp(name, "nu") == 0 || strcmp(name, "nu_prime") == 0) {
        for (size_t i = 0; i < count; i++) {
            disagreement[i] ^= bytes[i];
        }
    }
}

/* Returns the number of bits that differ. The coins are blocks 0 and 1 of ChaCha20(seed), with the
 * trial's number and k in the nonce, so that no two noise levels share any. */
EXPORT(trial) unsigned trial(const hs_scheme *scheme, const uint8_t *seed, uint32_t number)
{
    const hs_context context = {scheme, &hs_portable_set, {.bytes = compare_bits}};
    const uint64_t nonce = (uint64_t)scheme->k << 32 | number;
    _Alignas(8) uint8_t coins[HS_MAX_COINS_BYTES];
    uint8_t key[HS_KEY_BYTES];
    hs_message message;
    hs_secret secret = {0};

    memset(disagreement, 0, sizeof disagreement);
    hs_chacha20_block(coins, seed, 0, nonce);
    hs_keygen(&context, &message, &secret, coins, hs_coins_a_bytes(scheme));
    hs_chacha20_block(coins, seed, 1, nonce);
    hs_encaps(&context, &message, key, coins, hs_coins_b_bytes(scheme));
    hs_decaps(&context, &message, key, &secret);

    unsigned wrong = 0;
    for (size_t i = 0; i < HS_KEY_BYTES; i++) {
        wrong += __builtin_popcount(disagreement[i]);
    }
    return wrong;
}

/* The size of msg_b, even at widths too large for the core's buffers. */
EXPORT(replyBytes)
size_t reply_bytes(bool encodes, uint16_t n, uint16_t q, uint8_t width, bool confirms)
{
    const hs_scheme scheme = {.method = encodes ? HS_ENCODE : HS_RECONCILE,
                              .n = n,
                              .q = q,
                              .compressed_bits = width,
                              .family = confirms ? HS_NIST_CCA : HS_2016};
    return hs_msg_b_bytes(&scheme);
}
