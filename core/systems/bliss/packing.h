/* The public key's bytes: sixteen fields of 14 bits fill seven words. Both sides are aligned to 4.
 */
#ifndef HS_BLISS_PACKING_H
#define HS_BLISS_PACKING_H

#include "systems/bliss/parts.h"

typedef uint32_t __attribute__((may_alias)) packed_word;

/* The coefficients are in [0, q). */
static inline void pack_key(uint8_t *bytes, const int16_t *a)
{
    packed_word *words = (packed_word *)(void *)bytes;
    const packed_word *pairs = (const packed_word *)(const void *)a;
    for (const packed_word *end = pairs + BLISS_N / 2; pairs < end; pairs += 8, words += 7) {
        uint32_t fields[8];
#pragma GCC unroll 8
        for (unsigned i = 0; i < 8; i++) {
            fields[i] = (pairs[i] & 0xffff) | pairs[i] >> 16 << 14;
        }
#pragma GCC unroll 7
        for (unsigned i = 0; i < 7; i++) {
            words[i] = fields[i] >> 4 * i | fields[i + 1] << (28 - 4 * i);
        }
    }
}

/* A coefficient may exceed q. */
static inline void unpack_key(int16_t *restrict a, const uint8_t *restrict bytes)
{
    const packed_word *words = (const packed_word *)(const void *)bytes;
    packed_word *pairs = (packed_word *)(void *)a;
    for (const packed_word *end = pairs + BLISS_N / 2; pairs < end; pairs += 8, words += 7) {
#pragma GCC unroll 8
        for (unsigned i = 0; i < 8; i++) {
            const uint32_t fields =
                (i > 0 ? words[i - 1] >> (32 - 4 * i) : 0) | (i < 7 ? words[i] << 4 * i : 0);
            pairs[i] = (fields & 0x3fff) | (fields >> 14 & 0x3fff) << 16;
        }
    }
}

#endif
