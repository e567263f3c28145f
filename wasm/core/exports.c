/* The core's functions as core.ts calls them. Bytes pass through the buffers here. */
#define HS_SET portable
#include "export.h"
#include "observer.h"
#include "set/chunks.h"

#include <string.h>

static hs_context context;
static hs_scheme custom = {.name = "custom"};
static hs_message message;
static hs_secret secret;
static uint8_t coins[HS_MAX_COINS_BYTES];
static uint8_t key[HS_KEY_BYTES];

/* clang-format off */
EXPORT(messageAt) uint8_t *message_at(void) { return message.bytes; }
EXPORT(coinsAt) uint8_t *coins_at(void) { return coins; }
EXPORT(keyAt) uint8_t *key_at(void) { return key; }
EXPORT(setAt) const hs_set *set_at(size_t index) { return hs_sets[index]; }
EXPORT(setName) const char *set_name(const hs_set *set) { return set->name; }
EXPORT(schemeCount) size_t scheme_count(void) { return HS_SCHEME_COUNT; }
EXPORT(schemeAt) const hs_scheme *scheme_at(size_t index) { return &hs_schemes[index]; }
EXPORT(schemeName) const char *scheme_name(const hs_scheme *scheme) { return scheme->name; }
EXPORT(kernelName) const char *kernel_name(const hs_set *set, size_t i) { return set->kernels[i].name; }
/* clang-format on */

/* The scheme's numbers, in the order that core.ts reads them. */
EXPORT(describe) const uint32_t *describe(const hs_scheme *scheme)
{
    static uint32_t numbers[12];
    const uint32_t values[] = {scheme->method,
                               scheme->n,
                               scheme->q,
                               scheme->root,
                               scheme->k,
                               scheme->group,
                               scheme->compressed_bits,
                               scheme->family,
                               hs_coins_a_bytes(scheme),
                               hs_coins_b_bytes(scheme),
                               hs_msg_a_bytes(scheme),
                               hs_msg_b_bytes(scheme)};
    return memcpy(numbers, values, sizeof numbers);
}

EXPORT(customAt) const hs_scheme *custom_at(void)
{
    return &custom;
}

/* Sets the custom scheme, or returns the rule that the parameters break. */
EXPORT(customise)
const char *customise(hs_method method, uint16_t n, uint16_t q, uint16_t root, uint8_t k,
                      uint8_t group, uint8_t compressed_bits, hs_family family)
{
    const hs_scheme wanted = {custom.name, method, n, q, root, k, group, compressed_bits, family};
    const char *problem = hs_scheme_problem(&wanted);
    if (problem) {
        return problem;
    }
    if (secret.scheme == &custom) {
        hs_erase(&secret, sizeof secret);
    }
    custom = wanted;
    return NULL;
}

/* Chooses what the calls below run. */
EXPORT(select) void select_context(const hs_scheme *scheme, const hs_set *set, bool observed)
{
    context = (hs_context){scheme, set, host_observer(observed)};
}

EXPORT(keygen) hs_status keygen(size_t coins_bytes)
{
    return hs_keygen(&context, &message, &secret, coins, coins_bytes);
}

EXPORT(encaps) hs_status encaps(size_t coins_bytes, size_t message_bytes)
{
    message.length = message_bytes;
    return hs_encaps(&context, &message, key, coins, coins_bytes);
}

EXPORT(decaps) hs_status decaps(size_t message_bytes)
{
    message.length = message_bytes;
    return hs_decaps(&context, &message, key, &secret);
}

/* Writes the fingerprint over the key. */
EXPORT(fingerprint) void fingerprint(void)
{
    hs_fingerprint(hs_sets[0], key, key);
}

/* Piece `index` of the stream behind a noise polynomial, for a scheme in hs_schemes: a block of
 * ChaCha20, or a chunk's share of SHAKE-256. Returns its length. */
EXPORT(noisePiece) size_t noise_piece(const hs_scheme *scheme, uint8_t tag, uint32_t index)
{
    if (!hs_is_nist(scheme)) {
        hs_chacha20_block(message.bytes, coins, index, tag);
        return 64;
    }
    hs_keccak_state state;
    open_noise_chunk(&state, coins, tag, index);
    hs_keccak_permute(&state);
    hs_keccak_read_lanes(&state, message.bytes, NOISE_CHUNK_LANES);
    hs_erase(&state, sizeof state);
    return (size_t)8 * NOISE_CHUNK_LANES;
}

EXPORT(runKernel) void run_kernel(const hs_set *set, size_t index, size_t times)
{
    const hs_context kernel_context = {.scheme = set->kernels[index].scheme, .set = set};
    while (times-- > 0) {
        set->kernels[index].run(&kernel_context, &message);
    }
}
