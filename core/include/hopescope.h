/* HopeScope's core: NewHope and JarJar key exchange, for study.
 *
 *     Alice: hs_keygen(coins_a)         -> msg_a, secret
 *     Bob:   hs_encaps(msg_a, coins_b)  -> msg_b, key
 *     Alice: hs_decaps(secret, msg_b)   -> key
 *
 * The caller owns every buffer and supplies every random byte. A call that returns an error has
 * changed nothing. */
#ifndef HOPESCOPE_H
#define HOPESCOPE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The F051 has neither the flash nor the RAM for the schemes of the NIST submission. */
#ifdef HS_SMALL_FLASH
#define HS_HAS_NIST 0
#else
#define HS_HAS_NIST 1
#endif

#define HS_MAX_N             1024
#define HS_MAX_COINS_BYTES   64
#define HS_MAX_MESSAGE_BYTES (HS_HAS_NIST ? 2208 : 2176)
#define HS_KEY_BYTES         32
#define HS_FINGERPRINT_BYTES 8

typedef enum {
    HS_OK,
    HS_WRONG_COINS_LENGTH,
    HS_WRONG_MESSAGE_LENGTH,
    HS_NO_SECRET, /* none was made, it is spent, or it belongs to another scheme or set */
} hs_status;

/* ---- Schemes ---- */

typedef enum {
    HS_RECONCILE, /* Bob sends a hint, and both sides round to the same bits */
    HS_ENCODE,    /* Bob chooses the bits and hides them in his polynomial */
} hs_method;

/* How seeds are expanded and the key is derived. Both NIST families use HS_ENCODE. */
typedef enum {
    HS_2016,
    HS_NIST_CPA,
    HS_NIST_CCA, /* Alice encrypts again, and silently rejects a message that differs */
} hs_family;

/* Polynomials live in Z_q[X]/(X^n + 1). */
typedef struct {
    const char *name;
    hs_method method;
    uint16_t n;
    uint16_t q;
    uint16_t root;           /* root^n = -1 mod q */
    uint8_t k;               /* noise is centred binomial, with variance k/2 */
    uint8_t group;           /* D, the coefficients that carry one key bit */
    uint8_t compressed_bits; /* kept of each coefficient by HS_ENCODE */
    hs_family family;
} hs_scheme;

enum {
    HS_NEWHOPE,
    HS_NEWHOPE_SIMPLE,
    HS_JARJAR,
    HS_JARJAR_SIMPLE,
#if HS_HAS_NIST
    HS_NEWHOPE512_CPA,
    HS_NEWHOPE1024_CPA,
    HS_NEWHOPE512_CCA,
    HS_NEWHOPE1024_CCA,
#endif
    HS_SCHEME_COUNT
};
extern const hs_scheme hs_schemes[HS_SCHEME_COUNT];

/* The portable set also runs schemes of the caller's making, such as toy sizes. Returns NULL if
 * it can run this one, and otherwise the rule that the scheme breaks. */
const char *hs_scheme_problem(const hs_scheme *scheme);

size_t hs_coins_a_bytes(const hs_scheme *scheme);
size_t hs_coins_b_bytes(const hs_scheme *scheme);
size_t hs_msg_a_bytes(const hs_scheme *scheme);
size_t hs_msg_b_bytes(const hs_scheme *scheme);

/* ---- Buffers ---- */

/* A message doubles as working space for one polynomial, which is how an exchange fits in 8 KB. */
typedef struct {
    union {
        _Alignas(8) uint8_t bytes[HS_MAX_MESSAGE_BYTES];
        int16_t work[HS_MAX_N];
    };
    size_t length;
} hs_message;

typedef struct hs_set hs_set;

/* What else Alice keeps in a CCA scheme. */
typedef struct {
    hs_message msg_a;
    _Alignas(8) uint8_t msg_a_hash[HS_KEY_BYTES];
    uint8_t fallback[HS_KEY_BYTES]; /* what she makes a key from if she rejects msg_b */
} hs_cca_secret;

/* Alice's secret. Its layout is private, and all zeros means that there is none. */
typedef struct {
    _Alignas(8) int16_t s_hat[HS_MAX_N];
    const hs_scheme *scheme;
    const hs_set *set;
#if HS_HAS_NIST
    hs_cca_secret cca;
#endif
} hs_secret;

/* ---- Watching an operation ---- */

typedef enum {
    HS_BLOCK_HASH,
    HS_BLOCK_NOISE,
    HS_BLOCK_NTT,
    HS_BLOCK_UNIFORM,  /* generate a, multiplying and adding as it streams out */
    HS_BLOCK_MULTIPLY, /* unpack and multiply */
    HS_BLOCK_INTT,
    HS_BLOCK_PACK,
    HS_BLOCK_AGREE, /* reconciliation, or encoding and decoding */
    HS_BLOCK_ERASE,
    HS_BLOCK_COUNT
} hs_block;

/* Any callback may be NULL. Every set calls block_done. Only the portable set calls the others,
 * which see secrets. */
typedef struct {
    void (*block_done)(hs_block block);
    /* Entries at..at+count-1 of a named polynomial. Noise is signed; the rest is in [0, q). */
    void (*values)(const char *name, size_t at, const int16_t *values, size_t count);
    void (*bytes)(const char *name, const uint8_t *bytes, size_t count);
    /* A transform's input (layer 0), then its state after each layer. */
    void (*layer)(unsigned layer, const int16_t *values, size_t count);
} hs_observer;

/* ---- Operations ---- */

typedef struct {
    const hs_scheme *scheme;
    const hs_set *set;
    hs_observer observer;
} hs_context;

hs_status hs_keygen(const hs_context *context, hs_message *msg_a, hs_secret *secret,
                    const uint8_t *coins, size_t coins_bytes);

/* Replaces msg_a by msg_b. */
hs_status hs_encaps(const hs_context *context, hs_message *message, uint8_t key[HS_KEY_BYTES],
                    const uint8_t *coins, size_t coins_bytes);

/* Erases the secret: except in a CCA scheme, a second use would let an attacker recover it. An
 * altered message is never reported. It shows, if at all, as a key that differs from Bob's. */
hs_status hs_decaps(const hs_context *context, const hs_message *msg_b, uint8_t key[HS_KEY_BYTES],
                    hs_secret *secret);

/* A public name for a key: the start of SHA3-256("fingerprint" || key). */
void hs_fingerprint(const hs_set *set, uint8_t fingerprint[HS_FINGERPRINT_BYTES],
                    const uint8_t key[HS_KEY_BYTES]);

/* Zeroes memory in a way that the compiler cannot remove. */
void hs_erase(void *memory, size_t bytes);

/* ---- Sets of kernels ---- */

/* One building block, run by itself on a buffer so that it can be timed. */
typedef struct {
    const char *name;
    const hs_scheme *scheme;
    void (*run)(const hs_context *context, hs_message *buffer);
    bool seeded; /* its time depends on a public seed, the buffer's first 32 bytes */
} hs_kernel;

typedef struct hs_sampler hs_sampler; /* see hopescope_samplers.h */

typedef struct {
    void (*keygen)(const hs_context *, hs_message *, hs_secret *, const uint8_t *coins);
    void (*encaps)(const hs_context *, hs_message *, uint8_t *key, const uint8_t *coins);
    void (*decaps)(const hs_context *, const hs_message *, uint8_t *key, hs_secret *);
} hs_nist_operations;

/* The schemes, compiled against one family of kernels. Every set gives the same bytes. Call the
 * operations through the checked functions above. */
struct hs_set {
    const char *name;
    void (*keygen)(const hs_context *, hs_message *, int16_t *s_hat, const uint8_t *coins);
    void (*encaps)(const hs_context *, hs_message *, uint8_t *key, const uint8_t *coins);
    void (*decaps)(const hs_context *, const hs_message *, uint8_t *key, int16_t *s_hat);
    const hs_nist_operations *nist;
    void (*sha3_256)(uint8_t *digest, const uint8_t *input, size_t bytes);
    const hs_kernel *kernels;   /* ends with a NULL name */
    const hs_sampler *samplers; /* likewise */
};

/* The sets in this build, the default first, and then NULL. */
extern const hs_set *const hs_sets[];

#endif
