/* Signing: z = y +- v, where y is Gaussian and the short v depends on the key. Rejection then
 * leaves z with the very distribution of y, whatever v was. */
#include "declassify.h"
#include "set/observe.h"
#include "set/sponge.h"
#include "systems/bliss/exponential.h"
#include "systems/bliss/parts.h"

#include <string.h>

typedef struct {
    _Alignas(8) int16_t u[BLISS_N];
    int16_t y2[BLISS_N]; /* and then z2 */
    union {
        uint8_t w[BLISS_N];
        int32_t v[BLISS_N];
    };
} workspace;

/* 1 with chance exp(-(Pmax - |v|^2) / 2 sigma^2) / cosh(x / sigma^2), where x = |<z, v>|. With W
 * for the Gaussian's weight, that is W(Pmax - |v|^2 + 2x) over the mean of 1 and W(4x). */
static uint32_t survives_rejection(const hs_bliss_level *level, const bliss_attempt *attempt,
                                   uint64_t coin)
{
    const uint32_t x = (uint32_t)(attempt->overlap * sign_of(attempt->overlap));
    const uint32_t slack = level->most_shift - attempt->shift_norm;
    const uint64_t mean = (1ULL << 62) + gaussian_weight(&level->gaussian, 4 * x) / 2;
    const uint64_t scaled_coin =
        times_fraction(mean, (uint32_t)(coin >> 32)) + (times_fraction(mean, (uint32_t)coin) >> 32);
    return is_less(scaled_coin, gaussian_weight(&level->gaussian, slack + 2 * x));
}

void hs_bliss_attempt(const hs_context *context, bliss_attempt *attempt, bliss_signature *signature,
                      const hs_bliss_key *key, const uint8_t *digest, bliss_sampler *sampler,
                      bit_stream *stream)
{
    const hs_bliss_level *level = key->level;
    workspace work;

    sampler(signature->z1, level, stream); /* y1, for now */
    sampler(work.y2, level, stream);
    take_block(stream, stream->block);
    block_done(context, HS_BLOCK_NOISE);

    hs_bliss_to_spectrum(context, work.u, signature->z1);
    block_done(context, HS_BLOCK_NTT);
    hs_bliss_multiply(work.u, key->a_hat);
    block_done(context, HS_BLOCK_MULTIPLY);
    hs_bliss_to_coefficients(context, work.u);
    block_done(context, HS_BLOCK_INTT);
    hs_bliss_commit(level, work.w, work.u, work.y2);
    block_done(context, HS_BLOCK_AGREE);

    hs_bliss_challenge(signature->indices, level->kappa, digest, work.w);
    block_done(context, HS_BLOCK_HASH);
    hs_bliss_greedy_shift(work.v, key->s, signature->indices, level->kappa);
    block_done(context, HS_BLOCK_MULTIPLY);

    uint64_t coin = 0;
    memcpy(&coin, stream->block, sizeof coin);
    const int32_t sign = sign_of((int8_t)stream->block[sizeof coin]);
    hs_bliss_shift(attempt, signature->z1, work.y2, work.v, sign);
    hs_bliss_compress(level, signature->z_dagger, work.u, work.y2);
    attempt->is_accepted = survives_rejection(level, attempt, coin) & is_short(level, signature);
    block_done(context, HS_BLOCK_AGREE);
    hs_erase(&work, sizeof work);
    block_done(context, HS_BLOCK_ERASE);
}

void hs_bliss_sign_with(const hs_context *context, uint8_t *signature, const hs_bliss_key *key,
                        const uint8_t *digest, const uint8_t *coins, bliss_sampler *sampler)
{
    struct {
        uint8_t salt[sizeof key->salt];
        uint8_t coins[HS_BLISS_COINS_BYTES];
        uint8_t digest[HS_BLISS_DIGEST_BYTES];
    } source;
    uint8_t *seed = source.salt;
    memcpy(source.salt, key->salt, sizeof source.salt);
    memcpy(source.coins, coins, sizeof source.coins);
    memcpy(source.digest, digest, sizeof source.digest);
    hs_sha3_256(seed, (const uint8_t *)&source, sizeof source);
    block_done(context, HS_BLOCK_HASH);

    /* Two samplers on one stream would give related y, and with them the key. */
    bit_stream stream = {.seed = seed, .tag = sampler != hs_bliss_draw_gaussian};
    bliss_attempt attempt;
    do {
        hs_bliss_attempt(context, &attempt, (bliss_signature *)(void *)signature, key,
                         source.digest, sampler, &stream);
    } while (!declassified(attempt.is_accepted));

    hs_erase(&source, sizeof source);
    hs_erase(&stream, sizeof stream);
    hs_erase(&attempt, sizeof attempt);
    block_done(context, HS_BLOCK_ERASE);
}

void hs_bliss_sign(const hs_context *context, uint8_t *signature, const hs_bliss_key *key,
                   const uint8_t *digest, const uint8_t *coins)
{
    hs_bliss_sign_with(context, signature, key, digest, coins, hs_bliss_draw_gaussian);
}
