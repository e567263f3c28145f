/* The steps that every key exchange shares.
 *
 *     Alice: b = a s + e        Bob: u = a t + e',  v = b t + e''        Alice: v' = u s
 *
 * v and v' differ only by small terms, and the tail of msg_b lets both turn them into equal bits.
 *
 * The families expand seeds differently. So that none pays for the choice, the file that includes
 * this names its three kernels first: DRAW_NOISE, ADD_NOISE and ADD_UNIFORM_PRODUCT. */
#ifndef HS_STEPS_H
#define HS_STEPS_H

#include "set/kernels.h"
#include "set/observe.h"

#include <string.h>

enum { TAG_SECRET, TAG_ERROR, TAG_SECOND_ERROR };

static size_t poly_bytes(const hs_scheme *scheme)
{
    return scheme->n * sizeof(int16_t);
}

static void noise_spectrum(const hs_context *context, int16_t *poly, const uint8_t *seed,
                           uint8_t tag, const char *name, const char *spectrum_name)
{
    DRAW_NOISE(context, poly, seed, tag);
    block_done(context, HS_BLOCK_NOISE);
    show_poly(context, name, poly);
    hs_ntt(context, poly);
    block_done(context, HS_BLOCK_NTT);
    show_poly(context, spectrum_name, poly);
}

/* Turns the error in message->work into the whole message: packed a * secret + error, and tail. */
static void publish(const hs_context *context, hs_message *message, const int16_t *secret,
                    const uint8_t *seed_of_a, const uint8_t *tail, const char *name)
{
    ADD_UNIFORM_PRODUCT(context, message->work, secret, seed_of_a);
    block_done(context, HS_BLOCK_UNIFORM);
    show_poly(context, name, message->work);

    size_t packed = hs_packed_bytes(context->scheme);
    hs_pack(context, message);
    /* How an unreduced sum represents its value would say something about the secret. */
    memset(message->bytes + packed, 0, poly_bytes(context->scheme) - packed);
    memcpy(message->bytes + packed, tail, message->length - packed);
    block_done(context, HS_BLOCK_PACK);
}

static void multiply_by_secret(const hs_context *context, int16_t *product, const uint8_t *packed,
                               const int16_t *secret)
{
    hs_multiply_packed(context, product, packed, secret);
    block_done(context, HS_BLOCK_MULTIPLY);
    hs_intt(context, product);
    block_done(context, HS_BLOCK_INTT);
}

static void make_key(const hs_context *context, hs_message *msg_a, int16_t *s_hat,
                     const uint8_t *seed_of_a, const uint8_t *noise_seed)
{
    show_bytes(context, "seed", seed_of_a, HS_SEED_BYTES);
    show_bytes(context, "noise_seed_a", noise_seed, HS_SEED_BYTES);
    noise_spectrum(context, s_hat, noise_seed, TAG_SECRET, "s", "s_hat");
    noise_spectrum(context, msg_a->work, noise_seed, TAG_ERROR, "e", "e_hat");
    publish(context, msg_a, s_hat, seed_of_a, seed_of_a, "b_hat");
}

/* Bob makes v before u, because each in turn takes the place of b in the message. */
typedef struct {
    _Alignas(8) int16_t t_hat[HS_MAX_N];
    uint8_t seed_of_a[HS_SEED_BYTES];
} reply_state;

/* Replaces msg_a by v, in message->work. */
static void start_reply(const hs_context *context, reply_state *reply, hs_message *message,
                        const uint8_t *noise_seed)
{
    memcpy(reply->seed_of_a, message->bytes + hs_packed_bytes(context->scheme), HS_SEED_BYTES);
    show_bytes(context, "seed", reply->seed_of_a, HS_SEED_BYTES);
    show_bytes(context, "noise_seed_b", noise_seed, HS_SEED_BYTES);
    noise_spectrum(context, reply->t_hat, noise_seed, TAG_SECRET, "s1", "t_hat");

    int16_t *v = message->work;
    multiply_by_secret(context, v, message->bytes, reply->t_hat);
    show_poly(context, "bt", v);
    ADD_NOISE(context, v, noise_seed, TAG_SECOND_ERROR);
    block_done(context, HS_BLOCK_NOISE);
    show_poly(context, "v", v);
}

/* Replaces v by msg_b, and erases Bob's secret. */
static void finish_reply(const hs_context *context, reply_state *reply, hs_message *message,
                         const uint8_t *noise_seed, const uint8_t *tail)
{
    noise_spectrum(context, message->work, noise_seed, TAG_ERROR, "e1", "e1_hat");
    publish(context, message, reply->t_hat, reply->seed_of_a, tail, "u_hat");
    hs_erase(reply->t_hat, poly_bytes(context->scheme));
}

#endif
