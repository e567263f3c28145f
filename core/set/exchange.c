/* NewHope (Alkim, Ducas, Poeppelmann and Schwabe, 2016), its Simple form, and their JarJar sizes.
 *
 *     Alice: b = a s + e        Bob: u = a t + e',  v = b t + e''        Alice: v' = u s
 *
 * v and v' differ only by small terms, and the tail of msg_b lets both turn them into equal bits.
 */
#include "set/blocks.h"
#include "set/observe.h"
#include "set/samplers.h"
#include "set/sponge.h"

#include <string.h>

enum { TAG_SECRET, TAG_ERROR, TAG_SECOND_ERROR };
#define DITHER_NONCE ((uint64_t)3 << 56) /* the tag is in the last byte, unlike those of noise */

static size_t poly_bytes(const hs_scheme *scheme)
{
    return scheme->n * sizeof(int16_t);
}

static size_t bits_bytes(const hs_scheme *scheme)
{
    return (hs_groups(scheme) + 7) / 8;
}

static void noise_spectrum(const hs_context *context, int16_t *poly, const uint8_t *seed,
                           uint8_t tag, const char *name, const char *spectrum_name)
{
    hs_noise(context, poly, seed, tag);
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
    hs_add_uniform_product(context, message->work, secret, seed_of_a);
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

static void derive_key(const hs_context *context, uint8_t *key, const uint8_t *bits,
                       const char *name)
{
    show_bytes(context, name, bits, bits_bytes(context->scheme));
    hs_sha3_256(key, bits, bits_bytes(context->scheme));
    block_done(context, HS_BLOCK_HASH);
}

/* Bob's bits, and the tail of msg_b that leads Alice to them. */
static void agree(const hs_context *context, uint8_t *tail, uint8_t *bits, int16_t *v,
                  const uint8_t *coins)
{
    const hs_scheme *scheme = context->scheme;
    if (scheme->method == HS_RECONCILE) {
        _Alignas(8) uint8_t dither[64];
        hs_chacha20_block(dither, coins, 0, DITHER_NONCE);
        show_bytes(context, "dither", dither, bits_bytes(scheme));
        hs_help_rec(context, tail, bits, v, dither);
        hs_erase(dither, sizeof dither);
    } else {
        hs_sha3_256(bits, coins + HS_SEED_BYTES, HS_SEED_BYTES);
        if (hs_groups(scheme) < 8) {
            bits[0] &= (1U << hs_groups(scheme)) - 1;
        }
        block_done(context, HS_BLOCK_HASH);
        hs_conceal(context, tail, v, bits);
    }
    block_done(context, HS_BLOCK_AGREE);
}

void HS_IN_SET(keygen)(const hs_context *context, hs_message *msg_a, int16_t *s_hat,
                       const uint8_t *coins)
{
    _Alignas(8) uint8_t seed_of_a[HS_SEED_BYTES];
    const uint8_t *noise_seed = coins + HS_SEED_BYTES;

    hs_sha3_256(seed_of_a, coins, HS_SEED_BYTES); /* so that raw coins are never sent */
    block_done(context, HS_BLOCK_HASH);
    show_bytes(context, "seed", seed_of_a, HS_SEED_BYTES);

    noise_spectrum(context, s_hat, noise_seed, TAG_SECRET, "s", "s_hat");
    noise_spectrum(context, msg_a->work, noise_seed, TAG_ERROR, "e", "e_hat");
    publish(context, msg_a, s_hat, seed_of_a, seed_of_a, "b_hat");
}

/* v comes before u, because each in turn takes the place of b in the message. */
void HS_IN_SET(encaps)(const hs_context *context, hs_message *message, uint8_t *key,
                       const uint8_t *coins)
{
    _Alignas(8) int16_t t_hat[HS_MAX_N];
    _Alignas(8) uint8_t tail[HS_MAX_TAIL_BYTES];
    _Alignas(8) uint8_t seed_of_a[HS_SEED_BYTES];
    _Alignas(8) uint8_t bits[HS_KEY_BYTES];

    memcpy(seed_of_a, message->bytes + hs_packed_bytes(context->scheme), HS_SEED_BYTES);
    show_bytes(context, "seed", seed_of_a, HS_SEED_BYTES);
    noise_spectrum(context, t_hat, coins, TAG_SECRET, "s1", "t_hat");

    int16_t *v = message->work;
    multiply_by_secret(context, v, message->bytes, t_hat);
    show_poly(context, "bt", v);
    hs_add_noise(context, v, coins, TAG_SECOND_ERROR);
    block_done(context, HS_BLOCK_NOISE);
    show_poly(context, "v", v);
    agree(context, tail, bits, v, coins);
    derive_key(context, key, bits, "nu");

    noise_spectrum(context, message->work, coins, TAG_ERROR, "e1", "e1_hat");
    publish(context, message, t_hat, seed_of_a, tail, "u_hat");

    hs_erase(t_hat, poly_bytes(context->scheme));
    hs_erase(bits, sizeof bits);
    block_done(context, HS_BLOCK_ERASE);
}

void HS_IN_SET(decaps)(const hs_context *context, const hs_message *msg_b, uint8_t *key,
                       int16_t *s_hat)
{
    _Alignas(8) uint8_t bits[HS_KEY_BYTES];
    const uint8_t *tail = msg_b->bytes + hs_packed_bytes(context->scheme);

    int16_t *v = s_hat;
    multiply_by_secret(context, v, msg_b->bytes, s_hat);
    show_poly(context, "v_prime", v);
    if (context->scheme->method == HS_RECONCILE) {
        hs_rec(context, bits, v, tail);
    } else {
        hs_reveal(context, bits, v, tail);
    }
    block_done(context, HS_BLOCK_AGREE);
    derive_key(context, key, bits, "nu_prime");

    hs_erase(v, poly_bytes(context->scheme));
    hs_erase(bits, sizeof bits);
    block_done(context, HS_BLOCK_ERASE);
}

#define QUOTE(text)   #text
#define NAME_OF(text) QUOTE(text)

const hs_set HS_IN_SET(set) = {
    .name = NAME_OF(HS_SET),
    .keygen = HS_IN_SET(keygen),
    .encaps = HS_IN_SET(encaps),
    .decaps = HS_IN_SET(decaps),
    .sha3_256 = hs_sha3_256,
    .kernels = hs_kernels,
    .samplers = hs_samplers,
};
