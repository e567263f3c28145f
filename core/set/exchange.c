/* NewHope (Alkim, Ducas, Poeppelmann and Schwabe, 2016), its Simple form, and their JarJar sizes.
 */
#include "set/blocks.h"
#include "set/nist.h"
#include "set/samplers.h"
#include "set/sponge.h"

#define DRAW_NOISE          hs_noise
#define ADD_NOISE           hs_add_noise
#define ADD_UNIFORM_PRODUCT hs_add_uniform_product
#include "set/steps.h"

#define DITHER_NONCE ((uint64_t)3 << 56) /* the tag is in the last byte, unlike those of noise */

static size_t bits_bytes(const hs_scheme *scheme)
{
    return (hs_groups(scheme) + 7) / 8;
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
    hs_sha3_256(seed_of_a, coins, HS_SEED_BYTES); /* so that raw coins are never sent */
    block_done(context, HS_BLOCK_HASH);
    make_key(context, msg_a, s_hat, seed_of_a, coins + HS_SEED_BYTES);
}

void HS_IN_SET(encaps)(const hs_context *context, hs_message *message, uint8_t *key,
                       const uint8_t *coins)
{
    reply_state reply;
    _Alignas(8) uint8_t tail[HS_MAX_TAIL_BYTES];
    _Alignas(8) uint8_t bits[HS_KEY_BYTES];

    start_reply(context, &reply, message, coins);
    agree(context, tail, bits, message->work, coins);
    derive_key(context, key, bits, "nu");
    finish_reply(context, &reply, message, coins, tail);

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
#if HS_HAS_NIST
    .nist = &hs_nist,
#endif
    .sha3_256 = hs_sha3_256,
    .kernels = hs_kernels,
    .samplers = hs_samplers,
};
