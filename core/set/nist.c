/* NewHope as submitted to NIST, in its last revision (2020).
 *
 * The CPA schemes encrypt 256 random bits m, and hash them to a key. The CCA schemes also derive
 * all of Bob's noise from m, so Alice can repeat his work and compare: Fujisaki and Okamoto's
 * transform. If the two messages differ, she makes her key from a secret of her own. */
#include "set/nist.h"

#if HS_HAS_NIST

#include "portable/fields.h"
#include "set/sponge.h"

#define DRAW_NOISE          hs_chunked_noise
#define ADD_NOISE           hs_add_chunked_noise
#define ADD_UNIFORM_PRODUCT hs_add_chunked_product
#include "set/steps.h"

/* The first byte of a hash's input keeps its uses apart. */
enum { FOR_KEYGEN = 0x01, FOR_CPA_ENCAPS = 0x02, FOR_CCA_BITS = 0x04, FOR_SEAL = 0x08 };

/* output = SHAKE-256(use || first || second), where the second seed is optional. */
static void expand(const hs_context *context, void *output, size_t output_bytes, uint8_t use,
                   const uint8_t *first, const uint8_t *second)
{
    uint8_t input[1 + 2 * HS_SEED_BYTES];
    input[0] = use;
    memcpy(input + 1, first, HS_SEED_BYTES);
    if (second) {
        memcpy(input + 1 + HS_SEED_BYTES, second, HS_SEED_BYTES);
    }
    hs_shake256(output, output_bytes, input, second ? sizeof input : 1 + HS_SEED_BYTES);
    hs_erase(input, sizeof input);
    block_done(context, HS_BLOCK_HASH);
}

static void hash(const hs_context *context, uint8_t *digest, const uint8_t *input, size_t bytes)
{
    hs_shake256(digest, HS_KEY_BYTES, input, bytes);
    block_done(context, HS_BLOCK_HASH);
}

/* ---- Encryption ---- */

/* Replaces msg_a by msg_b, which ends with the confirmation if there is one. */
static void encrypt(const hs_context *context, hs_message *message, const uint8_t *bits,
                    const uint8_t *noise_seed, const uint8_t *confirmation)
{
    reply_state reply;
    _Alignas(8) uint8_t tail[HS_MAX_TAIL_BYTES + HS_CONFIRMATION_BYTES];

    show_bytes(context, "nu", bits, HS_KEY_BYTES);
    start_reply(context, &reply, message, noise_seed);
    hs_conceal(context, tail, message->work, bits);
    if (confirmation) {
        memcpy(tail + hs_tail_bytes(context->scheme), confirmation, HS_CONFIRMATION_BYTES);
    }
    block_done(context, HS_BLOCK_AGREE);
    finish_reply(context, &reply, message, noise_seed, tail);
    hs_erase(tail, sizeof tail); /* what Alice encrypts again is never sent */
    block_done(context, HS_BLOCK_ERASE);
}

/* Erases s_hat. */
static void decrypt(const hs_context *context, uint8_t *bits, const hs_message *msg_b,
                    int16_t *s_hat)
{
    int16_t *v = s_hat;
    multiply_by_secret(context, v, msg_b->bytes, s_hat);
    show_poly(context, "v_prime", v);
    hs_reveal(context, bits, v, msg_b->bytes + hs_packed_bytes(context->scheme));
    block_done(context, HS_BLOCK_AGREE);
    show_bytes(context, "nu_prime", bits, HS_KEY_BYTES);
    hs_erase(v, poly_bytes(context->scheme));
    block_done(context, HS_BLOCK_ERASE);
}

/* ---- The CCA transform ---- */

/* Replaces msg_a by the one msg_b that carries these bits. */
static void seal(const hs_context *context, hs_message *message, uint8_t *pre_key,
                 const uint8_t *bits, const uint8_t *msg_a_hash)
{
    struct {
        uint8_t pre_key[HS_KEY_BYTES];
        uint8_t noise_seed[HS_SEED_BYTES];
        uint8_t confirmation[HS_CONFIRMATION_BYTES];
    } derived;
    expand(context, &derived, sizeof derived, FOR_SEAL, bits, msg_a_hash);
    encrypt(context, message, bits, derived.noise_seed, derived.confirmation);
    memcpy(pre_key, derived.pre_key, HS_KEY_BYTES);
    hs_erase(&derived, sizeof derived);
}

static void bind_key(const hs_context *context, uint8_t *key, const uint8_t *pre_key,
                     const hs_message *msg_b)
{
    uint8_t input[2 * HS_KEY_BYTES];
    memcpy(input, pre_key, HS_KEY_BYTES);
    hash(context, input + HS_KEY_BYTES, msg_b->bytes, msg_b->length);
    hash(context, key, input, sizeof input);
    hs_erase(input, sizeof input);
}

/* All ones if the messages differ, else 0. Their length is a multiple of 8. */
static uint8_t difference_mask(const hs_message *one, const hs_message *other)
{
    uint32_t difference = 0;
    for (size_t at = 0; at < one->length; at += 8) {
        difference |= load32(one->bytes + at) ^ load32(other->bytes + at);
        difference |= load32(one->bytes + at + 4) ^ load32(other->bytes + at + 4);
    }
    /* Volatile, so that no compiler learns that it has two values, and branches on it. */
    const volatile uint8_t mask = (uint8_t)-((difference | -difference) >> 31);
    return mask;
}

static void cca_encaps(const hs_context *context, hs_message *message, uint8_t *key,
                       const uint8_t *coins)
{
    struct {
        _Alignas(8) uint8_t bits[HS_KEY_BYTES];
        uint8_t pre_key[HS_KEY_BYTES];
    } work;
    uint8_t msg_a_hash[HS_KEY_BYTES];

    expand(context, work.bits, sizeof work.bits, FOR_CCA_BITS, coins, NULL);
    hash(context, msg_a_hash, message->bytes, hs_msg_a_bytes(context->scheme));
    show_bytes(context, "msg_a_hash", msg_a_hash, HS_KEY_BYTES);
    seal(context, message, work.pre_key, work.bits, msg_a_hash);
    show_bytes(context, "pre_key", work.pre_key, HS_KEY_BYTES);
    bind_key(context, key, work.pre_key, message);
    hs_erase(&work, sizeof work);
}

/* Erases what Alice kept. */
static void check_and_bind_key(const hs_context *context, uint8_t *key, const uint8_t *bits,
                               const hs_message *msg_b, hs_cca_secret *kept)
{
    /* The intermediates of encryption go by Bob's names, so these are timed but not shown. */
    const hs_context unshown = {
        context->scheme, context->set, {.block_done = context->observer.block_done}};
    hs_message *again = &kept->msg_a;
    uint8_t pre_key[HS_KEY_BYTES];

    again->length = msg_b->length;
    seal(&unshown, again, pre_key, bits, kept->msg_a_hash);
    show_bytes(context, "reencrypted", again->bytes, again->length);

    const uint8_t rejected = difference_mask(msg_b, again);
    for (size_t i = 0; i < HS_KEY_BYTES; i++) {
        pre_key[i] ^= rejected & (pre_key[i] ^ kept->fallback[i]);
    }
    block_done(context, HS_BLOCK_AGREE);
    show_bytes(context, "fallback", kept->fallback, HS_KEY_BYTES);
    show_bytes(context, "pre_key_prime", pre_key, HS_KEY_BYTES);

    bind_key(context, key, pre_key, msg_b);
    hs_erase(pre_key, sizeof pre_key);
    hs_erase(kept, sizeof *kept);
}

/* ---- The operations ---- */

static void keygen(const hs_context *context, hs_message *msg_a, hs_secret *secret,
                   const uint8_t *coins)
{
    struct {
        _Alignas(8) uint8_t of_a[HS_SEED_BYTES];
        uint8_t of_noise[HS_SEED_BYTES];
    } seeds;
    expand(context, &seeds, sizeof seeds, FOR_KEYGEN, coins, NULL);
    make_key(context, msg_a, secret->s_hat, seeds.of_a, seeds.of_noise);
    hs_erase(&seeds, sizeof seeds);

    if (hs_is_cca(context->scheme)) {
        memcpy(secret->cca.msg_a.bytes, msg_a->bytes, msg_a->length);
        memcpy(secret->cca.fallback, coins + HS_SEED_BYTES, HS_KEY_BYTES);
        block_done(context, HS_BLOCK_PACK);
        hash(context, secret->cca.msg_a_hash, msg_a->bytes, msg_a->length);
    }
    block_done(context, HS_BLOCK_ERASE);
}

static void cpa_encaps(const hs_context *context, hs_message *message, uint8_t *key,
                       const uint8_t *coins)
{
    struct {
        _Alignas(8) uint8_t bits[HS_KEY_BYTES];
        uint8_t noise_seed[HS_SEED_BYTES];
    } derived;
    expand(context, &derived, sizeof derived, FOR_CPA_ENCAPS, coins, NULL);
    encrypt(context, message, derived.bits, derived.noise_seed, NULL);
    hash(context, key, derived.bits, sizeof derived.bits);
    hs_erase(&derived, sizeof derived);
}

static void encaps(const hs_context *context, hs_message *message, uint8_t *key,
                   const uint8_t *coins)
{
    (hs_is_cca(context->scheme) ? cca_encaps : cpa_encaps)(context, message, key, coins);
    block_done(context, HS_BLOCK_ERASE);
}

static void decaps(const hs_context *context, const hs_message *msg_b, uint8_t *key,
                   hs_secret *secret)
{
    _Alignas(8) uint8_t bits[HS_KEY_BYTES];
    decrypt(context, bits, msg_b, secret->s_hat);
    if (hs_is_cca(context->scheme)) {
        check_and_bind_key(context, key, bits, msg_b, &secret->cca);
    } else {
        hash(context, key, bits, sizeof bits);
    }
    hs_erase(bits, sizeof bits);
    block_done(context, HS_BLOCK_ERASE);
}

const hs_nist_operations hs_nist = {keygen, encaps, decaps};

#endif
