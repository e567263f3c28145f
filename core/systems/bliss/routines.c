/* BLISS-B as named routines. docs/bliss.md gives their inputs and outputs. */
#include "routines.h"

#include "set/observe.h"
#include "set/sponge.h"
#include "systems/bliss/parts.h"

#include <string.h>

#define STUDIED_ATTEMPTS 16

_Static_assert(sizeof(hs_bliss_key) <= HS_VAULT_BYTES, "the key fits the vault");

static size_t signature_bytes(const hs_call *call)
{
    const hs_bliss_level *level = call->parameters;
    return HS_BLISS_SIGNATURE_BYTES(level->kappa);
}

static const char *keygen(const hs_call *call)
{
    if (call->parcel->length > 0) {
        return "it takes no input";
    }
    hs_bliss_keygen(&call->context, call->parameters, call->parcel->bytes, call->secret,
                    call->coins);
    call->parcel->length = HS_BLISS_PUBLIC_KEY_BYTES;
    return NULL;
}

/* Replaces the input from `at` on by its digest. */
static void digest_from(const hs_call *call, size_t at)
{
    hs_parcel *parcel = call->parcel;
    hs_sha3_512(parcel->bytes + at, parcel->bytes + at, parcel->length - at);
    parcel->length = at + HS_BLISS_DIGEST_BYTES;
    block_done(&call->context, HS_BLOCK_HASH);
}

static const char *sign_with(const hs_call *call, bliss_sampler *sampler)
{
    hs_parcel *parcel = call->parcel;
    if (parcel->length != HS_BLISS_DIGEST_BYTES) {
        return "a digest has 64 bytes";
    }
    hs_bliss_sign_with(&call->context, parcel->bytes, call->secret, parcel->bytes, call->coins,
                       sampler);
    parcel->length = signature_bytes(call);
    return NULL;
}

static const char *sign_digest(const hs_call *call)
{
    return sign_with(call, hs_bliss_draw_gaussian);
}

static const char *sign(const hs_call *call)
{
    digest_from(call, 0);
    return sign_digest(call);
}

static const char *sign_by_table_search(const hs_call *call)
{
    if (call->is_private) {
        return "its timing would give a private key away";
    }
    digest_from(call, 0);
    return sign_with(call, hs_bliss_search_gaussian);
}

static const char *verify_digest(const hs_call *call)
{
    hs_parcel *parcel = call->parcel;
    const size_t digest_at = HS_BLISS_PUBLIC_KEY_BYTES + signature_bytes(call);
    if (parcel->length != digest_at + HS_BLISS_DIGEST_BYTES) {
        return "it takes a public key, a signature and a digest";
    }
    parcel->bytes[0] =
        hs_bliss_verify(&call->context, call->parameters, parcel->bytes, parcel->bytes + digest_at,
                        parcel->bytes + HS_BLISS_PUBLIC_KEY_BYTES);
    parcel->length = 1;
    return NULL;
}

static const char *verify(const hs_call *call)
{
    const size_t message_at = HS_BLISS_PUBLIC_KEY_BYTES + signature_bytes(call);
    if (call->parcel->length < message_at) {
        return "it takes a public key, a signature and a message";
    }
    digest_from(call, message_at);
    return verify_digest(call);
}

/* What the rejection step sees, in attempts on the digest of zeros. */
static const char *study(const hs_call *call)
{
    static const uint8_t digest[HS_BLISS_DIGEST_BYTES];
    if (call->is_private) {
        return "it would give a private key away";
    }
    bliss_attempt *attempts = (bliss_attempt *)(void *)call->parcel->bytes;
    bliss_signature *signature = (bliss_signature *)(void *)(attempts + STUDIED_ATTEMPTS);
    bit_stream stream = {.seed = call->coins};
    for (size_t i = 0; i < STUDIED_ATTEMPTS; i++) {
        hs_bliss_attempt(&call->context, &attempts[i], signature, call->secret, digest,
                         hs_bliss_draw_gaussian, &stream);
    }
    call->parcel->length = STUDIED_ATTEMPTS * sizeof *attempts;
    return NULL;
}

static const hs_routine routines[] = {
    {"keygen", keygen, HS_BLISS_COINS_BYTES, HS_MAKES_SECRET, false},
    {"sign", sign, HS_BLISS_COINS_BYTES, HS_USES_SECRET, false},
    {"verify", verify, 0, HS_NEEDS_NO_SECRET, false},
    {"sign-digest", sign_digest, HS_BLISS_COINS_BYTES, HS_USES_SECRET, false},
    {"verify-digest", verify_digest, 0, HS_NEEDS_NO_SECRET, false},
    {"sign-table-search", sign_by_table_search, HS_BLISS_COINS_BYTES, HS_USES_SECRET, false},
    {"study", study, HS_BLISS_COINS_BYTES, HS_USES_SECRET, false},
    {0},
};

const hs_system HS_IN_SET(bliss_systems)[] = {
    {"bliss-b1", &hs_schemes[HS_JARJAR], &hs_bliss_levels[HS_BLISS_B1], routines},
    {"bliss-b2", &hs_schemes[HS_JARJAR], &hs_bliss_levels[HS_BLISS_B2], routines},
    {"bliss-b3", &hs_schemes[HS_JARJAR], &hs_bliss_levels[HS_BLISS_B3], routines},
    {"bliss-b4", &hs_schemes[HS_JARJAR], &hs_bliss_levels[HS_BLISS_B4], routines},
    {0},
};
