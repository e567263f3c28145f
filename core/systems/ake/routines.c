/* The authenticated key exchange of Speith, Oder, Kneib and Gueneysu: jarjar-simple, with both
 * messages signed by BLISS-B at level III. See docs/ake.md.
 *
 *     Alice -> Bob:  ke, Sign(ke)
 *     Bob -> Alice:  c, auth, Sign(c || auth)       auth = SHA3-256(k || msg_a || c)
 *                                                   key  = SHA3-256(k || msg_a || msg_b) */
#include "routines.h"

#include "declassify.h"
#include "set/observe.h"
#include "set/sponge.h"
#include "systems/ake/transcript.h"
#include "systems/bliss/bliss.h"

#include <string.h>

#define LEVEL           (&hs_bliss_levels[HS_BLISS_B3])
#define SIGNATURE_BYTES HS_BLISS_SIGNATURE_BYTES(30)
#define COINS_BYTES     64 /* those of jarjar-simple, for either side */

/* The key exchange's buffers must leave the stack before the signer's arrive. */
#define OWN_FRAME __attribute__((noinline))

/* Named directly, so that an image with ake alone needs no other part of the set. */
extern __typeof__(*((hs_set *)0)->keygen) HS_IN_SET(keygen);
extern __typeof__(*((hs_set *)0)->encaps) HS_IN_SET(encaps);
extern __typeof__(*((hs_set *)0)->decaps) HS_IN_SET(decaps);

typedef struct {
    _Alignas(4) uint8_t ke[928];
    uint8_t signature[SIGNATURE_BYTES];
} offer;

typedef struct {
    _Alignas(4) uint8_t c[1088];
    uint8_t auth[32];
    uint8_t signature[SIGNATURE_BYTES];
} answer;

typedef struct {
    hs_bliss_key key;
    uint8_t seed_of_key[HS_BLISS_COINS_BYTES];
    hs_bliss_prepared pinned;
    bool has_pinned;
    bool is_waiting;
    /* Alice's alone, from keygen-a until shared-a. */
    _Alignas(8) int16_t kd[HS_BLISS_N];
    offer sent;
} party;

_Static_assert(sizeof(party) <= HS_VAULT_BYTES, "a party fits the vault");

static const char *const TAKES_NO_INPUT = "it takes no input";
static const char *const NOTHING_PINNED = "it has pinned no public key";

/* ---- Long-term keys ---- */

static const char *public_key(const hs_call *call)
{
    party *self = call->secret;
    if (call->parcel->length > 0) {
        return TAKES_NO_INPUT;
    }
    hs_bliss_keygen(&call->context, LEVEL, call->parcel->bytes, &self->key, self->seed_of_key);
    call->parcel->length = HS_BLISS_PUBLIC_KEY_BYTES;
    return NULL;
}

static const char *identity(const hs_call *call)
{
    party *self = call->secret;
    memcpy(self->seed_of_key, call->coins, sizeof self->seed_of_key);
    return public_key(call);
}

static void end_run(party *self)
{
    hs_erase(self->kd, sizeof self->kd);
    self->is_waiting = false;
}

/* Gives the fingerprint of what it now trusts. */
static const char *pin(const hs_call *call)
{
    party *self = call->secret;
    if (call->parcel->length != HS_BLISS_PUBLIC_KEY_BYTES) {
        return "a public key has 896 bytes";
    }
    if (self->is_waiting) {
        end_run(self);
    }
    hs_bliss_prepare(&call->context, &self->pinned, call->parcel->bytes);
    self->has_pinned = true;
    hs_sha3_256(call->parcel->bytes, call->parcel->bytes, HS_BLISS_PUBLIC_KEY_BYTES);
    block_done(&call->context, HS_BLOCK_HASH);
    call->parcel->length = HS_FINGERPRINT_BYTES;
    return NULL;
}

/* ---- Signatures: each ends the parcel, and covers all that comes before it ---- */

static void append_signature(const hs_call *call, size_t signed_bytes)
{
    const party *self = call->secret;
    uint8_t *signature = call->parcel->bytes + signed_bytes;
    hs_sha3_512(signature, call->parcel->bytes, signed_bytes);
    block_done(&call->context, HS_BLOCK_HASH);
    hs_bliss_sign(&call->context, signature, &self->key, signature, call->coins + HS_SEED_BYTES);
    call->parcel->length = signed_bytes + SIGNATURE_BYTES;
}

static OWN_FRAME bool is_signed(const hs_call *call)
{
    const party *self = call->secret;
    const size_t signed_bytes = call->parcel->length - SIGNATURE_BYTES;
    uint8_t digest[HS_BLISS_DIGEST_BYTES];
    hs_sha3_512(digest, call->parcel->bytes, signed_bytes);
    block_done(&call->context, HS_BLOCK_HASH);
    return hs_bliss_verify_prepared(&call->context, LEVEL, &self->pinned, digest,
                                    call->parcel->bytes + signed_bytes);
}

/* ---- The two hashes ---- */

/* Absorbs their common prefix. Until finish_key, call->key holds k. */
static void start_transcript(const hs_call *call, hs_transcript *transcript, uint8_t *auth,
                             const offer *msg_a, const uint8_t *c)
{
    memset(transcript, 0, sizeof *transcript);
    hs_transcript_add(transcript, call->key, HS_KEY_BYTES);
    hs_transcript_add(transcript, (const uint8_t *)msg_a, sizeof *msg_a);
    hs_transcript_add(transcript, c, offsetof(answer, auth));
    hs_transcript_digest(transcript, auth);
    block_done(&call->context, HS_BLOCK_HASH);
}

static void finish_key(const hs_call *call, hs_transcript *transcript)
{
    const size_t from = offsetof(answer, auth);
    hs_transcript_add(transcript, call->parcel->bytes + from, sizeof(answer) - from);
    hs_transcript_digest(transcript, call->key);
    block_done(&call->context, HS_BLOCK_HASH);
}

/* ---- Alice's first step ---- */

static OWN_FRAME void make_ke(const hs_call *call, party *self)
{
    hs_message message;
    message.length = sizeof self->sent.ke;
    HS_IN_SET(keygen)(&call->context, &message, self->kd, call->coins);
    memcpy(call->parcel->bytes, message.bytes, message.length);
}

static const char *keygen_a(const hs_call *call)
{
    party *self = call->secret;
    if (call->parcel->length > 0) {
        return TAKES_NO_INPUT;
    }
    if (!self->has_pinned) {
        return NOTHING_PINNED;
    }
    make_ke(call, self);
    append_signature(call, offsetof(offer, signature));
    memcpy(&self->sent, call->parcel->bytes, sizeof self->sent);
    self->is_waiting = true;
    block_done(&call->context, HS_BLOCK_PACK);
    return NULL;
}

/* ---- Bob's step ---- */

/* Replaces the offer by c and auth. */
static OWN_FRAME void encapsulate(const hs_call *call, hs_transcript *transcript)
{
    const offer *msg_a = (const offer *)(void *)call->parcel->bytes;
    hs_message message;
    memcpy(message.bytes, msg_a->ke, sizeof msg_a->ke);
    message.length = offsetof(answer, auth);
    HS_IN_SET(encaps)(&call->context, &message, call->key, call->coins);
    start_transcript(call, transcript, message.bytes + message.length, msg_a, message.bytes);
    memcpy(call->parcel->bytes, message.bytes, offsetof(answer, signature));
}

static const char *shared_b(const hs_call *call)
{
    const party *self = call->secret;
    if (!self->has_pinned) {
        return NOTHING_PINNED;
    }
    if (call->parcel->length != sizeof(offer)) {
        return "msg_a has 2524 bytes";
    }
    if (!is_signed(call)) {
        return "sig1 is not the pinned key's signature on ke";
    }
    hs_transcript transcript;
    encapsulate(call, &transcript);
    append_signature(call, offsetof(answer, signature));
    finish_key(call, &transcript);
    hs_erase(&transcript, sizeof transcript);
    return NULL;
}

/* ---- Alice's last step ---- */

static OWN_FRAME void decapsulate(const hs_call *call, party *self)
{
    hs_message message;
    message.length = offsetof(answer, auth);
    memcpy(message.bytes, call->parcel->bytes, message.length);
    HS_IN_SET(decaps)(&call->context, &message, call->key, self->kd);
}

static OWN_FRAME bool confirm(const hs_call *call, const party *self)
{
    const answer *msg_b = (const answer *)(void *)call->parcel->bytes;
    struct {
        hs_transcript transcript;
        uint8_t auth[sizeof msg_b->auth];
    } work;
    start_transcript(call, &work.transcript, work.auth, &self->sent, msg_b->c);
    show_bytes(&call->context, "auth", work.auth, sizeof work.auth);
    finish_key(call, &work.transcript);

    uint32_t difference = 0;
    for (size_t i = 0; i < sizeof work.auth; i++) {
        difference |= work.auth[i] ^ msg_b->auth[i];
    }
    hs_erase(&work, sizeof work);
    return declassified((difference - 1) >> 31);
}

static const char *check_answer(const hs_call *call, party *self)
{
    if (call->parcel->length != sizeof(answer)) {
        return "msg_b has 2716 bytes";
    }
    if (!is_signed(call)) {
        return "sig2 is not the pinned key's signature on c and auth";
    }
    decapsulate(call, self);
    return confirm(call, self) ? NULL : "auth does not belong to this run";
}

/* Alice hears one answer. Whatever she makes of it, her secret is gone. */
static const char *shared_a(const hs_call *call)
{
    party *self = call->secret;
    if (!self->is_waiting) {
        return "no run is waiting for an answer";
    }
    const char *problem = check_answer(call, self);
    end_run(self);
    call->parcel->length = 0;
    return problem;
}

static const hs_routine routines[] = {
    {"identity", identity, HS_BLISS_COINS_BYTES, HS_MAKES_SECRET, false},
    {"public-key", public_key, 0, HS_USES_SECRET, false},
    {"pin", pin, 0, HS_USES_SECRET, false},
    {"keygen-a", keygen_a, COINS_BYTES, HS_USES_SECRET, false},
    {"shared-b", shared_b, COINS_BYTES, HS_USES_SECRET, true},
    {"shared-a", shared_a, 0, HS_USES_SECRET, true},
    {0},
};

const hs_system HS_IN_SET(ake_systems)[] = {
    {"ake", &hs_schemes[HS_JARJAR_SIMPLE], NULL, routines},
    {0},
};
