/* The contract that a set of kernels meets. core/portable is the reference.
 *
 * A set is a folder. Each of its files replaces the portable file of the same stem, named in the
 * headings below. Other sets than portable need only run the schemes in hs_schemes.
 *
 * A polynomial is n int16_t, aligned to 8 bytes, and moves through these forms:
 *
 *     hs_noise -> NOISE -> hs_ntt -> SPECTRUM -> hs_add_uniform_product -> SUM -> hs_pack
 *     hs_multiply_packed -> PRODUCT -> hs_intt -> COEFFICIENTS -> hs_add_noise, hs_rec, ...
 *
 * Each form's order, range and constant factor are the set's own affair. In the portable set,
 * NOISE is signed and in the order drawn; the others are in [0, q) and in natural order.
 *
 * Byte buffers are aligned to 4, except seeds, which may lie anywhere. A kernel erases any buffer
 * of its own that held a secret. */
#ifndef HS_KERNELS_H
#define HS_KERNELS_H

#include "layout.h"
#include "set/names.h"

/* ---- keccak: the layout of the state is private, but all zeros is the empty state ---- */

typedef union {
    uint64_t lanes[25];
    uint32_t words[50];
} hs_keccak_state;

void hs_keccak_permute(hs_keccak_state *state);
/* Both work on the first `lanes` lanes, of 8 bytes each. */
void hs_keccak_xor_lanes(hs_keccak_state *state, const uint8_t *bytes, size_t lanes);
void hs_keccak_read_lanes(const hs_keccak_state *state, uint8_t *bytes, size_t lanes);

/* ---- chacha20: the original cipher, whose nonce has 8 bytes, here as a little-endian number ----
 */

void hs_chacha20_block(uint8_t block[64], const uint8_t *seed, uint32_t counter, uint64_t nonce);

/* ---- noise: n centred binomial samples of 2k bits each, from ChaCha20(seed, nonce = tag) ---- */

void hs_noise(const hs_context *context, int16_t *noise, const uint8_t *seed, uint8_t tag);
/* Adds sample j to the coefficient of X^j. */
void hs_add_noise(const hs_context *context, int16_t *coefficients, const uint8_t *seed,
                  uint8_t tag);

/* ---- plain_noise: for the catalogue of samplers, never for a secret ---- */

/* Turns NOISE into signed samples in the order drawn. */
void hs_plain_noise(const hs_context *context, int16_t *noise);

/* ---- ntt: both in place ---- */

/* Takes sample j as the coefficient of X^rev(j). Value i is the polynomial at root^(2i+1). */
void hs_ntt(const hs_context *context, int16_t *noise);
void hs_intt(const hs_context *context, int16_t *product);

/* ---- uniform ---- */

/* spectrum += a * secret, entry by entry, giving a SUM. The entries of a are the 16-bit words of
 * SHAKE-128(seed) that lie below the largest multiple of q. The seed is public. */
void hs_add_uniform_product(const hs_context *context, int16_t *spectrum, const int16_t *secret,
                            const uint8_t *seed);

/* ---- chunked_noise, chunked_uniform: the NIST family's, which no set for the F051 needs ----
 *
 * As hs_noise, hs_add_noise and hs_add_uniform_product, except that chunk i, of 64 entries, reads a
 * stream of its own: SHAKE-256(seed || tag || i) for noise, and SHAKE-128(seed || i) for a. */

void hs_chunked_noise(const hs_context *context, int16_t *noise, const uint8_t *seed, uint8_t tag);
void hs_add_chunked_noise(const hs_context *context, int16_t *coefficients, const uint8_t *seed,
                          uint8_t tag);
void hs_add_chunked_product(const hs_context *context, int16_t *spectrum, const int16_t *secret,
                            const uint8_t *seed);

/* ---- pack ---- */

/* Packs the SUM in message->work, reduced to [0, q), into the start of message->bytes. */
void hs_pack(const hs_context *context, hs_message *message);
/* product = packed * secret, entry by entry. A packed field may exceed q. The product may be
 * written over `secret`, or over `packed`. */
void hs_multiply_packed(const hs_context *context, int16_t *product, const uint8_t *packed,
                        const int16_t *secret);

/* ---- reconcile: `bits` and `dither` hold one bit for each group ---- */

/* Bob: hint = HelpRec(v, dither), packed, and bits = Rec(v, hint). May overwrite v. */
void hs_help_rec(const hs_context *context, uint8_t *hint, uint8_t *bits, int16_t *v,
                 const uint8_t *dither);
/* Alice: bits = Rec(v, hint). May overwrite v. */
void hs_rec(const hs_context *context, uint8_t *bits, int16_t *v, const uint8_t *hint);

/* ---- encode ---- */

/* Bob: compressed = Compress(v + Encode(bits)), packed. May overwrite v. */
void hs_conceal(const hs_context *context, uint8_t *compressed, int16_t *v, const uint8_t *bits);
/* Alice: bits = Decode(v - Decompress(compressed)). May overwrite v. */
void hs_reveal(const hs_context *context, uint8_t *bits, int16_t *v, const uint8_t *compressed);

#endif
