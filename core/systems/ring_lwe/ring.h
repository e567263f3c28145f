/* The ring arithmetic of Ring-LWE encryption, which a set may replace. A polynomial is n int16_t,
 * aligned to 8 bytes, and moves through these forms:
 *
 *     NOISE -> transform -> SPECTRUM -> multiply_add -> packed
 *     packed -> open -> COEFFICIENTS -> decode
 *
 * In NOISE, entry j is the coefficient of X^rev(j). It lies in (-64, 64), or q div 2 higher once a
 * message is added. The other forms are the set's own affair. Bytes are aligned to 4, and a packed
 * field that is read may exceed q. */
#ifndef HS_RING_LWE_RING_H
#define HS_RING_LWE_RING_H

#include "set/kernels.h"

#define hs_ring_lwe_encode       HS_IN_SET(ring_lwe_encode)
#define hs_ring_lwe_transform    HS_IN_SET(ring_lwe_transform)
#define hs_ring_lwe_multiply_add HS_IN_SET(ring_lwe_multiply_add)
#define hs_ring_lwe_open         HS_IN_SET(ring_lwe_open)
#define hs_ring_lwe_decode       HS_IN_SET(ring_lwe_decode)
#define hs_ring_lwe_plain        HS_IN_SET(ring_lwe_plain)

/* Adds q div 2 to the coefficient of X^i, for each bit i of the message that is 1. */
void hs_ring_lwe_encode(const hs_scheme *ring, int16_t *noise, const uint8_t *message);

void hs_ring_lwe_transform(const hs_scheme *ring, int16_t *noise);

/* out = packed * factor + addend, entry by entry, and packed in turn. `out` may be `packed`. May
 * overwrite the addend. */
void hs_ring_lwe_multiply_add(const hs_scheme *ring, uint8_t *out, const uint8_t *packed,
                              const int16_t *factor, int16_t *addend);

/* coefficients = INTT(c2 - c1 * secret). Reports HS_BLOCK_MULTIPLY and HS_BLOCK_INTT. */
void hs_ring_lwe_open(const hs_context *context, int16_t *coefficients, const uint8_t *ciphertext,
                      const int16_t *secret);

/* Bit i is 1 if the coefficient of X^i lies strictly between q/4 and 3q/4. */
void hs_ring_lwe_decode(const hs_scheme *ring, uint8_t *message, const int16_t *coefficients);

/* Turns COEFFICIENTS into values in [0, q), in natural order. */
void hs_ring_lwe_plain(const hs_scheme *ring, int16_t *coefficients);

#endif
