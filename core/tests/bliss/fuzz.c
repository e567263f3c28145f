/* Damages keys and signatures at random, and verifies each in heap buffers of exactly its size, so
 * that the sanitizers see any stray access. Prints how many were accepted, and how many tried.
 *
 *     bliss-fuzz ROUNDS */
#include "systems/bliss/parts.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const uint8_t seed[HS_SEED_BYTES];
static bit_stream stream = {.seed = seed};

static size_t random_below(size_t limit)
{
    return take_bits(&stream, 24) % limit;
}

/* A flipped bit, an extreme 16-bit value, or a run of one byte or of noise. */
static void damage(uint8_t *bytes, size_t count)
{
    static const uint16_t extremes[] = {511, 512, 0x7fff, 0x8000, 0xffff, 0x3fff, 0x807f, 12289};
    const size_t at = random_below(count);
    const size_t run = 1 + random_below(count - at);
    switch (random_below(4)) {
    case 0: bytes[at] ^= 1U << random_below(8); break;
    case 1: memcpy(bytes + at / 2 * 2, &extremes[random_below(8)], sizeof *extremes); break;
    case 2: memset(bytes + at, (uint8_t)extremes[random_below(8)], run); break;
    default:
        for (size_t i = at; i < at + run; i++) {
            bytes[i] = (uint8_t)random_below(256);
        }
    }
}

static size_t fuzz(const hs_bliss_level *level, size_t rounds)
{
    static const uint8_t digest[HS_BLISS_DIGEST_BYTES];
    static hs_bliss_key key;
    const hs_context context = {.scheme = &hs_schemes[HS_JARJAR]};
    const size_t sizes[] = {HS_BLISS_PUBLIC_KEY_BYTES, HS_BLISS_SIGNATURE_BYTES(level->kappa)};
    uint8_t *parts[] = {malloc(sizes[0]), malloc(sizes[1])};
    uint8_t sound[HS_BLISS_SIGNATURE_BYTES(HS_BLISS_MAX_KAPPA)];
    assert(parts[0] && parts[1]);

    hs_bliss_keygen(&context, level, parts[0], &key, seed);
    hs_bliss_sign(&context, parts[1], &key, digest, seed);
    assert(hs_bliss_verify(&context, level, parts[0], digest, parts[1]));

    /* The key, then z1, z-dagger and the indices. */
    const size_t starts[] = {0, 0, offsetof(bliss_signature, z_dagger), sizeof(bliss_signature)};
    const size_t ends[] = {sizes[0], starts[2], starts[3], sizes[1]};
    size_t accepted = 0;
    for (size_t round = 0; round < rounds; round++) {
        uint8_t *field = parts[round % 4 > 0] + starts[round % 4];
        const size_t count = ends[round % 4] - starts[round % 4];
        memcpy(sound, field, count);
        while (memcmp(sound, field, count) == 0) {
            damage(field, count);
        }
        accepted += hs_bliss_verify(&context, level, parts[0], digest, parts[1]);
        memcpy(field, sound, count);
    }
    free(parts[0]);
    free(parts[1]);
    return accepted;
}

int main(int argc, char **argv)
{
    assert(argc == 2);
    const size_t rounds = strtoul(argv[1], NULL, 10);
    size_t accepted = 0;
    for (size_t i = 0; i < HS_BLISS_LEVEL_COUNT; i++) {
        accepted += fuzz(&hs_bliss_levels[i], rounds);
    }
    printf("%zu of %zu\n", accepted, HS_BLISS_LEVEL_COUNT * rounds);
    return 0;
}
