/* Runs one exchange natively, for exchange.test.ts to check under the sanitizers.
 *
 *     exchange SCHEME_INDEX COINS_A COINS_B [MSG_B]
 *
 * prints msg_a, msg_b and both keys in hex. A given MSG_B is what Alice receives. */
#include "hex.h"
#include "hopescope.h"

#include <assert.h>

int main(int argc, char **argv)
{
    static hs_secret secret;
    static hs_message message;
    static const uint8_t zeros[sizeof secret];
    uint8_t coins[HS_MAX_COINS_BYTES];
    uint8_t key[HS_KEY_BYTES];
    const size_t index = strtoul(argv[1], NULL, 10);
    assert(index < HS_SCHEME_COUNT);
    const hs_context context = {.scheme = &hs_schemes[index], .set = hs_sets[0]};

    assert(hs_keygen(&context, &message, &secret, coins, read_hex(coins, argv[2])) == HS_OK);
    print_hex(message.bytes, message.length);
    assert(hs_encaps(&context, &message, key, coins, read_hex(coins, argv[3])) == HS_OK);
    print_hex(message.bytes, message.length);
    print_hex(key, sizeof key);

    if (argc > 4) {
        message.length = read_hex(message.bytes, argv[4]);
    }
    assert(hs_decaps(&context, &message, key, &secret) == HS_OK);
    print_hex(key, sizeof key);
    assert(memcmp((const uint8_t *)&secret, zeros, sizeof zeros) == 0);
    assert(hs_decaps(&context, &message, key, &secret) == HS_NO_SECRET);
    return 0;
}
