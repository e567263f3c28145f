/* BLISS-B signatures (Ducas, 2014), for the other code of a set. See docs/bliss.md.
 *
 * The context's scheme must have n = 512, as hs_schemes[HS_JARJAR] does. Public keys and signatures
 * are aligned to 4 bytes, and are written and read where they lie in a message. A message comes as
 * its SHA3-512 digest, so it need not be in one piece, and its signature may replace it. */
#ifndef HS_BLISS_H
#define HS_BLISS_H

#include "set/kernels.h"
#include "systems/bliss/levels.h"

#define hs_bliss_keygen          HS_IN_SET(bliss_keygen)
#define hs_bliss_sign            HS_IN_SET(bliss_sign)
#define hs_bliss_verify          HS_IN_SET(bliss_verify)
#define hs_bliss_prepare         HS_IN_SET(bliss_prepare)
#define hs_bliss_verify_prepared HS_IN_SET(bliss_verify_prepared)

#define HS_BLISS_COINS_BYTES            32
#define HS_BLISS_DIGEST_BYTES           64
#define HS_BLISS_PUBLIC_KEY_BYTES       896
#define HS_BLISS_SIGNATURE_BYTES(kappa) (3 * HS_BLISS_N + 2 * (kappa))

/* The secret key. It suits only the set that made it. */
typedef struct {
    _Alignas(8) int16_t a_hat[HS_BLISS_N];
    int32_t s[HS_BLISS_N]; /* s1 + 2^16 s2 */
    uint8_t salt[32];      /* goes into the randomness of every signature */
    const hs_bliss_level *level;
} hs_bliss_key;

void hs_bliss_keygen(const hs_context *context, const hs_bliss_level *level, uint8_t *public_key,
                     hs_bliss_key *key, const uint8_t *coins);

/* The randomness comes from the key, the coins and the digest together, so coins may repeat. */
void hs_bliss_sign(const hs_context *context, uint8_t *signature, const hs_bliss_key *key,
                   const uint8_t *digest, const uint8_t *coins);

/* Safe on any bytes. */
bool hs_bliss_verify(const hs_context *context, const hs_bliss_level *level,
                     const uint8_t *public_key, const uint8_t *digest, const uint8_t *signature);

/* The same in two halves, for a verifier that keeps a public key. */
typedef struct {
    _Alignas(8) int16_t a_hat[HS_BLISS_N];
} hs_bliss_prepared;

void hs_bliss_prepare(const hs_context *context, hs_bliss_prepared *key, const uint8_t *public_key);
bool hs_bliss_verify_prepared(const hs_context *context, const hs_bliss_level *level,
                              const hs_bliss_prepared *key, const uint8_t *digest,
                              const uint8_t *signature);

#endif
