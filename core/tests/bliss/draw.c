/* Writes seeded raw material for statistics.test.ts to standard output.
 *
 *     draw SAMPLER LEVEL COUNT      polynomials from a sampler of the catalogue
 *     draw signatures LEVEL COUNT   the key's s, then signatures of different messages
 *     draw attempts LEVEL COUNT     the key's s, then each bliss_attempt with its indices
 *     draw weights LEVEL COUNT      gaussian_weight of 521 i, for i from COUNT - 1 down to 0 */
#include "systems/bliss/exponential.h"
#include "systems/bliss/parts.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void put(const void *data, size_t bytes)
{
    assert(fwrite(data, bytes, 1, stdout) == 1);
}

int main(int argc, char **argv)
{
    static const uint8_t coins[HS_BLISS_COINS_BYTES];
    static hs_bliss_key key;
    _Alignas(8) int16_t buffer[HS_MAX_N];
    assert(argc == 4);
    const size_t number = strtoul(argv[2], NULL, 10);
    assert(number >= 1 && number <= HS_BLISS_LEVEL_COUNT);
    const hs_bliss_level *level = &hs_bliss_levels[number - 1];
    const hs_context context = {.scheme = &hs_schemes[HS_JARJAR], .set = hs_sets[0]};
    const bool signs = strcmp(argv[1], "signatures") == 0;
    const bool attempts = strcmp(argv[1], "attempts") == 0;

    if (signs || attempts) {
        hs_bliss_keygen(&context, level, (uint8_t *)buffer, &key, coins);
        put(key.s, sizeof key.s);
    }
    for (uint32_t i = strtoul(argv[3], NULL, 10); i-- > 0;) {
        uint8_t unique[HS_BLISS_DIGEST_BYTES] = {0};
        memcpy(unique, &i, sizeof i);
        if (signs) {
            hs_bliss_sign(&context, (uint8_t *)buffer, &key, unique, coins);
            put(buffer, HS_BLISS_SIGNATURE_BYTES(level->kappa));
        } else if (attempts) {
            bliss_signature *signature = (bliss_signature *)(void *)buffer;
            bliss_attempt attempt;
            hs_bliss_attempt(&context, &attempt, signature, &key, unique, hs_bliss_draw_gaussian,
                             &(bit_stream){.seed = unique});
            put(&attempt, sizeof attempt);
            put(signature->indices, level->kappa * sizeof *signature->indices);
        } else if (strcmp(argv[1], "weights") == 0) {
            put(&(uint64_t){gaussian_weight(&level->gaussian, 521 * i)}, sizeof(uint64_t));
        } else {
            hs_batch batch = {context, number, unique, .samples = buffer};
            put(buffer, hs_draw(&batch, argv[1]) * sizeof *buffer);
        }
    }
    return 0;
}
