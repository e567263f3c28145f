/* The public operations: check the arguments, then hand over to the chosen set. */
#include "layout.h"

#include <string.h>

/* The build lists its sets as HS_SETS = X(tuned) X(portable) ... */
#define X(name) extern const hs_set hs_##name##_set;
HS_SETS
#undef X
#define X(name) &hs_##name##_set,
const hs_set *const hs_sets[] = {HS_SETS NULL};

hs_status hs_keygen(const hs_context *context, hs_message *msg_a, hs_secret *secret,
                    const uint8_t *coins, size_t coins_bytes)
{
    if (coins_bytes != hs_coins_a_bytes(context->scheme)) {
        return HS_WRONG_COINS_LENGTH;
    }
    if (secret->scheme) {
        hs_erase(secret, sizeof *secret); /* a smaller secret would not cover it */
    }
    secret->scheme = context->scheme;
    secret->set = context->set;
    msg_a->length = hs_msg_a_bytes(context->scheme);
    if (hs_is_nist(context->scheme)) {
        context->set->nist->keygen(context, msg_a, secret, coins);
    } else {
        context->set->keygen(context, msg_a, secret->s_hat, coins);
    }
    return HS_OK;
}

hs_status hs_encaps(const hs_context *context, hs_message *message, uint8_t key[HS_KEY_BYTES],
                    const uint8_t *coins, size_t coins_bytes)
{
    if (coins_bytes != hs_coins_b_bytes(context->scheme)) {
        return HS_WRONG_COINS_LENGTH;
    }
    if (message->length != hs_msg_a_bytes(context->scheme)) {
        return HS_WRONG_MESSAGE_LENGTH;
    }
    message->length = hs_msg_b_bytes(context->scheme);
    if (hs_is_nist(context->scheme)) {
        context->set->nist->encaps(context, message, key, coins);
    } else {
        context->set->encaps(context, message, key, coins);
    }
    return HS_OK;
}

hs_status hs_decaps(const hs_context *context, const hs_message *msg_b, uint8_t key[HS_KEY_BYTES],
                    hs_secret *secret)
{
    if (msg_b->length != hs_msg_b_bytes(context->scheme)) {
        return HS_WRONG_MESSAGE_LENGTH;
    }
    if (secret->scheme != context->scheme || secret->set != context->set) {
        return HS_NO_SECRET;
    }
    secret->scheme = NULL;
    secret->set = NULL;
    if (hs_is_nist(context->scheme)) {
        context->set->nist->decaps(context, msg_b, key, secret);
    } else {
        context->set->decaps(context, msg_b, key, secret->s_hat);
    }
    return HS_OK;
}

void hs_fingerprint(const hs_set *set, uint8_t fingerprint[HS_FINGERPRINT_BYTES],
                    const uint8_t key[HS_KEY_BYTES])
{
    static const char label[] = "fingerprint";
    uint8_t text[sizeof label - 1 + HS_KEY_BYTES];
    memcpy(text, label, sizeof label - 1);
    memcpy(text + sizeof label - 1, key, HS_KEY_BYTES);
    set->sha3_256(text, text, sizeof text);
    memcpy(fingerprint, text, HS_FINGERPRINT_BYTES);
    hs_erase(text, sizeof text);
}

void hs_erase(void *memory, size_t bytes)
{
    static void *(*const volatile opaque_memset)(void *, int, size_t) = memset;
    opaque_memset(memory, 0, bytes);
}
