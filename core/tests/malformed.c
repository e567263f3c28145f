/* Feeds a scheme random and damaged messages, for nist.test.ts to run under the sanitizers.
 *
 *     malformed SCHEME_INDEX SEED ROUNDS
 *
 * prints how many exchanges still agreed. Every buffer is on the heap by itself. */
#include "hopescope.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint64_t state;

static size_t next_below(size_t limit)
{
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(state >> 33) % limit;
}

static uint8_t *new_coins(size_t count)
{
    uint8_t *coins = malloc(count);
    for (size_t i = 0; i < count; i++) {
        coins[i] = (uint8_t)next_below(256);
    }
    return coins;
}

/* One bit, or a stretch of zeros, ones or noise. Something always changes. */
static void damage(hs_message *message)
{
    const size_t kind = next_below(4);
    const size_t starts[] = {0, next_below(message->length), message->length - 1 - next_below(200)};
    const size_t first = starts[next_below(3)];
    const size_t end = first ? first + next_below(message->length - first) : message->length;
    message->bytes[first] ^= 1U << next_below(8);
    for (size_t i = first + 1; kind > 0 && i < end; i++) {
        message->bytes[i] = kind == 1 ? 0 : kind == 2 ? 0xff : (uint8_t)next_below(256);
    }
}

static size_t other_length(size_t right)
{
    const size_t lengths[] = {0, right - 1, right + 1, SIZE_MAX, right + 1 + next_below(70000)};
    return lengths[next_below(sizeof lengths / sizeof *lengths)];
}

/* Returns whether the two keys are equal. */
static bool exchange(const hs_context *context, bool damages_msg_a)
{
    const hs_scheme *scheme = context->scheme;
    const size_t a_bytes = hs_coins_a_bytes(scheme);
    const size_t b_bytes = hs_coins_b_bytes(scheme);
    uint8_t *coins_a = new_coins(a_bytes);
    uint8_t *coins_b = new_coins(b_bytes);
    uint8_t *key_a = malloc(HS_KEY_BYTES);
    uint8_t *key_b = malloc(HS_KEY_BYTES);
    hs_message *message = malloc(sizeof *message);
    hs_secret *secret = calloc(1, sizeof *secret);

    assert(hs_keygen(context, message, secret, coins_a, a_bytes) == HS_OK);
    if (damages_msg_a) {
        damage(message);
    }
    message->length = other_length(hs_msg_a_bytes(scheme));
    assert(hs_encaps(context, message, key_b, coins_b, b_bytes) == HS_WRONG_MESSAGE_LENGTH);
    message->length = hs_msg_a_bytes(scheme);
    assert(hs_encaps(context, message, key_b, coins_b, b_bytes) == HS_OK);

    if (!damages_msg_a) {
        damage(message);
    }
    message->length = other_length(hs_msg_b_bytes(scheme));
    assert(hs_decaps(context, message, key_a, secret) == HS_WRONG_MESSAGE_LENGTH);
    message->length = hs_msg_b_bytes(scheme);
    assert(hs_decaps(context, message, key_a, secret) == HS_OK);

    const bool agrees = memcmp(key_a, key_b, HS_KEY_BYTES) == 0;
    void *buffers[] = {coins_a, coins_b, key_a, key_b, message, secret};
    for (size_t i = 0; i < sizeof buffers / sizeof *buffers; i++) {
        free(buffers[i]);
    }
    return agrees;
}

int main(int argc, char **argv)
{
    assert(argc == 4);
    const size_t index = strtoul(argv[1], NULL, 10);
    assert(index < HS_SCHEME_COUNT);
    const hs_context context = {.scheme = &hs_schemes[index], .set = hs_sets[0]};
    state = strtoul(argv[2], NULL, 10);

    unsigned agreements = 0;
    for (size_t round = strtoul(argv[3], NULL, 10); round > 0; round--) {
        agreements += exchange(&context, round % 2);
    }
    printf("%u\n", agreements);
    return 0;
}
