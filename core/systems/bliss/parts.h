/* What the files of this folder share. Each heading is a file that a set may replace. */
#ifndef HS_BLISS_PARTS_H
#define HS_BLISS_PARTS_H

#include "bliss_constants.h"
#include "portable/bits.h"
#include "systems/bliss/bliss.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "words lie directly over bytes");

#define hs_bliss_to_spectrum     HS_IN_SET(bliss_to_spectrum)
#define hs_bliss_to_coefficients HS_IN_SET(bliss_to_coefficients)
#define hs_bliss_multiply        HS_IN_SET(bliss_multiply)
#define hs_bliss_invert          HS_IN_SET(bliss_invert)
#define hs_bliss_blocks          HS_IN_SET(bliss_blocks)
#define hs_bliss_add_and_meet    HS_IN_SET(bliss_add_and_meet)
#define hs_bliss_try_pairs       HS_IN_SET(bliss_try_pairs)
#define hs_bliss_draw_gaussian   HS_IN_SET(bliss_draw_gaussian)
#define hs_bliss_search_gaussian HS_IN_SET(bliss_search_gaussian)
#define hs_bliss_draw_delta      HS_IN_SET(bliss_draw_delta)
#define hs_bliss_greedy_shift    HS_IN_SET(bliss_greedy_shift)
#define hs_bliss_xor_block       HS_IN_SET(bliss_xor_block)
#define hs_bliss_challenge       HS_IN_SET(bliss_challenge)
#define hs_bliss_commit          HS_IN_SET(bliss_commit)
#define hs_bliss_shift           HS_IN_SET(bliss_shift)
#define hs_bliss_compress        HS_IN_SET(bliss_compress)
#define hs_bliss_measure         HS_IN_SET(bliss_measure)
#define hs_bliss_round           HS_IN_SET(bliss_round)
#define hs_bliss_attempt         HS_IN_SET(bliss_attempt)
#define hs_bliss_sign_with       HS_IN_SET(bliss_sign_with)

enum { BLISS_N = HS_BLISS_N, BLISS_Q = HS_BLISS_Q };

/* As on the wire, where it ends after kappa indices. */
typedef struct {
    _Alignas(4) int16_t z1[BLISS_N];
    int8_t z_dagger[BLISS_N];
    uint16_t indices[];
} bliss_signature;

/* -1 if x is negative, else 1. The barriers keep the compiler from choosing by a condition. */
static inline int32_t sign_of(int32_t x)
{
    __asm__("" : "+r"(x));
    x >>= 31;
    __asm__("" : "+r"(x));
    return x | 1;
}

/* x / F mod q, at most q/2 in size, for |x| < 2^16 q (Plantard, 2021). F is -2^32. */
static inline int32_t over_factor(int32_t x)
{
    const int32_t quotient = (int32_t)((uint32_t)x * BLISS_Q_INVERSE) >> 16;
    return (quotient * BLISS_Q + 2 * BLISS_Q) >> 16;
}

/* ---- ring ----
 *
 * A spectrum holds F times a polynomial's values, in the set's own order, and is aligned to 8. Its
 * entries are at most 2 (q + 1) in size, and those of a product at most q/2. */

/* Takes coefficients below 2^14 in size, aligned to 4. */
void hs_bliss_to_spectrum(const hs_context *context, int16_t *spectrum,
                          const int16_t *coefficients);
/* In place, from a product to coefficients in [0, q). */
void hs_bliss_to_coefficients(const hs_context *context, int16_t *product);

/* ---- spectrum: both entry by entry, giving a product ---- */

void hs_bliss_multiply(int16_t *spectrum, const int16_t *other);
/* False, and declassified, if there is no inverse. */
bool hs_bliss_invert(int16_t *inverse, const int16_t *spectrum);

/* ---- blocks: one or more of ChaCha20(seed, nonce = tag), aligned to 4 ---- */

void hs_bliss_blocks(uint8_t *blocks, size_t count, const uint8_t *seed, uint32_t counter,
                     uint8_t tag);

static inline void take_blocks(bit_stream *stream, uint8_t *blocks, size_t count)
{
    if (stream->generator) {
        for (size_t i = 0; i < count; i++) {
            take_block(stream, blocks + 64 * i);
        }
    } else {
        hs_bliss_blocks(blocks, count, stream->seed, stream->words_read / 16, stream->tag);
        stream->words_read += 16 * count;
    }
}

/* ---- trials ---- */

#define BLISS_TRIALS 8

/* For each of two samples, 64 bits choose a strip. The coin has the two offsets in its low bits,
 * each with a sign above it, in a byte apiece. Its lower 63 bits decide. */
typedef struct {
    uint64_t strips[2];
    uint64_t coin;
} bliss_trial;

/* Gives a pair of samples for each trial, and a verdict: the first trial's is the highest of
 * BLISS_TRIALS bits. Kept samples are independent and Gaussian. */
uint32_t hs_bliss_try_pairs(int16_t pairs[BLISS_TRIALS][2], const bliss_trial *trials,
                            const hs_bliss_gaussian *gaussian);

/* ---- gaussian, table_search, delta: each draws one polynomial, from whole blocks ---- */

typedef void bliss_sampler(int16_t *poly, const hs_bliss_level *level, bit_stream *stream);

bliss_sampler hs_bliss_draw_gaussian;
bliss_sampler hs_bliss_search_gaussian; /* LEAKS its samples, as an exhibit */
bliss_sampler hs_bliss_draw_delta;

/* ---- meet ---- */

/* v += sign * added, word by word. Returns the sum of the new v's products with `met`. */
int64_t hs_bliss_add_and_meet(int32_t *v, const int32_t *added, const int32_t *met, size_t count,
                              int32_t sign);

/* ---- greedy ---- */

/* v = the sum of +-X^i s over the public indices i, as v1 + 2^16 v2. */
void hs_bliss_greedy_shift(int32_t *v, const int32_t *s, const uint16_t *indices, size_t kappa);

/* ---- absorb ---- */

#define BLISS_VALUES_A_BLOCK 36

/* Adds a block of SHA3-512 to the state: the next values of w, as 16 bits each. */
void hs_bliss_xor_block(hs_keccak_state *state, const uint8_t *w);

/* ---- challenge ---- */

/* The indices are declassified. w is aligned to 4. */
void hs_bliss_challenge(uint16_t *indices, size_t kappa, const uint8_t *digest, const uint8_t *w);

/* ---- vectors: all aligned to 4 ---- */

/* How the rejection step saw one attempt. Secret. */
typedef struct {
    int32_t overlap;      /* <z, v> */
    uint32_t shift_norm;  /* |v|^2 */
    uint32_t is_accepted; /* by the rejection step and the bounds together */
} bliss_attempt;

/* From u = a y1 mod q to u = Lift(a y1) + y2 mod 2q, in this file's own form, and w = High(u). */
void hs_bliss_commit(const hs_bliss_level *level, uint8_t *w, int16_t *u, const int16_t *y2);

/* From y to z = y + sign v, with the attempt's overlap and norm. */
void hs_bliss_shift(bliss_attempt *attempt, int16_t *z1, int16_t *z2, const int32_t *v,
                    int32_t sign);

/* Of z2, a signature keeps only what it does to the high bits of u. */
void hs_bliss_compress(const hs_bliss_level *level, int8_t *z_dagger, const int16_t *u,
                       const int16_t *z2);

/* ---- checks: all aligned to 4 ---- */

typedef struct {
    uint32_t low_squares;  /* of z1; this wraps only if an entry is too large anyway */
    uint32_t high_squares; /* of z-dagger */
    uint32_t excess;       /* not 0 if an entry is too large */
} bliss_size;

void hs_bliss_measure(bliss_size *size, const bliss_signature *signature, int32_t most_low,
                      int32_t most_high);

/* 1 if z1 and z-dagger are within both bounds, else 0. */
static inline uint32_t is_short(const hs_bliss_level *level, const bliss_signature *signature)
{
    bliss_size size;
    hs_bliss_measure(&size, signature, level->most_entry, level->most_entry >> level->dropped_bits);
    const int64_t squares =
        size.low_squares + (int64_t)size.high_squares * (1 << 2 * level->dropped_bits);
    const int64_t spare = (int64_t)level->most_length * level->most_length - squares;
    return (uint32_t)(sign_of((int32_t)((spare - ((int64_t)size.excess << 30)) >> 32)) + 1) / 2;
}

/* w = (High(Lift(t)) + z-dagger) mod p, for t in [0, q) and a short z-dagger. */
void hs_bliss_round(uint8_t *w, const int16_t *t, const int8_t *z_dagger, unsigned dropped_bits);

/* ---- sign ---- */

void hs_bliss_attempt(const hs_context *context, bliss_attempt *attempt, bliss_signature *signature,
                      const hs_bliss_key *key, const uint8_t *digest, bliss_sampler *sampler,
                      bit_stream *stream);

void hs_bliss_sign_with(const hs_context *context, uint8_t *signature, const hs_bliss_key *key,
                        const uint8_t *digest, const uint8_t *coins, bliss_sampler *sampler);

#endif
