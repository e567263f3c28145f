/* Signing: z = y +- v, where y is Gaussian and the short v depends on the key. Rejection then
 * leaves z with the very distribution of y, whatever v was. */
#include "declassify.h"
#include "set/observe.h"
#include "set/sponge.h"
#include "systems/bliss/exponential.h"
#include "systems/bliss/rounding.h"

#include <string.h>

typedef struct {
    _Alignas(8) int16_t u[BLISS_N];
    int16_t y2[BLISS_N];
    union {
        bliss_commitment commitment;
        int32_t v[BLISS_N];
    };
} workspace;

/* From u = a y1 mod q to u = Lift(a y1) + y2 mod 2q, and w = High(u). */
static void commit(const hs_bliss_level *level, workspace *work)
{
    const unsigned dropped_bits = level->dropped_bits;
    for (size_t i = 0; i < BLISS_N; i++) {
        const int32_t u = centred(lifted(work->u[i], 0) + work->y2[i], BLISS_Q);
        const int32_t w = non_negative(high_bits(u, dropped_bits), high_modulus(dropped_bits));
        work->u[i] = (int16_t)u;
        work->commitment.w[i] = (int16_t)w;
    }
}

/* z = y +- v. Of z2, the signature keeps only what it does to the high bits of u. */
static void respond(const hs_bliss_level *level, bliss_attempt *attempt, bliss_signature *signature,
                    const workspace *work, int32_t sign)
{
    const unsigned dropped_bits = level->dropped_bits;
    int32_t overlap = 0;
    int32_t norm = 0;
    for (size_t i = 0; i < BLISS_N; i++) {
        const int32_t v1 = first_of(work->v[i]);
        const int32_t v2 = second_of(work->v[i]);
        const int32_t z1 = signature->z1[i] + sign * v1;
        const int32_t z2 = work->y2[i] + sign * v2;
        overlap += z1 * v1 + z2 * v2;
        norm += v1 * v1 + v2 * v2;

        const int32_t u = work->u[i];
        const int32_t carry =
            high_bits(u, dropped_bits) - high_bits(centred(u - z2, BLISS_Q), dropped_bits);
        signature->z1[i] = (int16_t)z1;
        signature->z_dagger[i] = (int8_t)centred(carry, high_modulus(dropped_bits) / 2);
    }
    attempt->overlap = overlap;
    attempt->shift_norm = (uint32_t)norm;
}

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
    commit(level, &work);
    block_done(context, HS_BLOCK_AGREE);

    memcpy(work.commitment.digest, digest, HS_BLISS_DIGEST_BYTES);
    hs_bliss_challenge(signature->indices, level->kappa, &work.commitment);
    block_done(context, HS_BLOCK_HASH);
    hs_bliss_greedy_shift(work.v, key->s, signature->indices, level->kappa);
    block_done(context, HS_BLOCK_MULTIPLY);

    uint64_t coin = 0;
    memcpy(&coin, stream->block, sizeof coin);
    respond(level, attempt, signature, &work, sign_of((int8_t)stream->block[sizeof coin]));
    attempt->is_accepted =
        survives_rejection(level, attempt, coin) & hs_bliss_is_short(level, signature);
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
