/* The rings of Ring-LWE encryption, unrolled once for each. A SPECTRUM is any signed halfwords, in
 * natural order. So are COEFFICIENTS, but they still lack the twist and 1/n. */
#include "systems/ring_lwe/ring.h"

#include "m4_ring_lwe_constants.h"
#include "m4_ring_lwe_tables.h"
#include "set/observe.h"

#define SPECIALISED static inline __attribute__((always_inline))
#define UNROLLED    _Pragma("GCC unroll 32")
#define GROUP       32 /* fields, which fill whole words at any width */

typedef uint32_t __attribute__((may_alias)) word;
typedef void transform(int16_t *poly, const int32_t *twiddles);
transform HS_IN_SET(ring_lwe_transform_p1), HS_IN_SET(ring_lwe_transform_p2);

typedef struct {
    uint32_t n;
    uint32_t q;
    unsigned width;
    transform *run;
    const int32_t *forward;
    const int32_t *inverse;
    const uint32_t *twists;
} shape;

static const shape p1 = {P1_N,       P1_Q,       13,       HS_IN_SET(ring_lwe_transform_p1),
                         forward_p1, inverse_p1, twists_p1};
static const shape p2 = {P2_N,       P2_Q,       14,       HS_IN_SET(ring_lwe_transform_p2),
                         forward_p2, inverse_p2, twists_p2};

static inline const shape *shape_of(const hs_scheme *ring)
{
    return ring->n == P1_N ? &p1 : &p2;
}

/* Calls a copy of the function in which the ring's numbers are constants. */
#define FOR_RING(ring, function, ...)                                                              \
    ((ring)->n == P1_N ? function(&p1, __VA_ARGS__) : function(&p2, __VA_ARGS__))

/* An index below GROUP, with its five bits in the opposite order. */
SPECIALISED uint32_t reversed(uint32_t i)
{
    return (i & 1) << 4 | (i & 2) << 2 | (i & 4) | (i & 8) >> 2 | i >> 4;
}

/* Where entry i of a group lies, in bit-reversed order. */
SPECIALISED int16_t *scattered(const shape *ring, int16_t *poly, uint32_t group, uint32_t i)
{
    const uint32_t groups = ring->n / GROUP;
    return poly + reversed(group) / (GROUP / groups) + reversed(i) * groups;
}

SPECIALISED int32_t field_at(const shape *ring, const word *words, unsigned i)
{
    const unsigned at = i * ring->width / 32;
    const unsigned shift = i * ring->width % 32;
    uint32_t bits = words[at] >> shift;
    if (shift + ring->width > 32) {
        bits |= words[at + 1] << (32 - shift);
    }
    return (int32_t)(bits & ((1U << ring->width) - 1));
}

/* x mod q, for |x| <= 2^16 q, which holds a field times a halfword, plus another. */
SPECIALISED uint32_t reduced(const shape *ring, int32_t x)
{
    uint32_t q = ring->q;
    __asm__("" : "+r"(q)); /* or GCC multiplies by it in three instructions, not one */
    const uint32_t positive = (uint32_t)x + (q << 16);
    return positive - positive / ring->q * q;
}

SPECIALISED void encode(const shape *ring, int16_t *noise, const word *message)
{
    for (uint32_t group = 0; group < ring->n / GROUP; group++) {
        const uint32_t bits = message[group];
        UNROLLED
        for (unsigned i = 0; i < GROUP; i++) {
            int16_t *entry = scattered(ring, noise, group, i);
            *entry = (int16_t)(*entry + (ring->q / 2 & -(bits >> i & 1)));
        }
    }
}

SPECIALISED void multiply_add(const shape *ring, word *out, const word *packed,
                              const int16_t *factor, const int16_t *addend)
{
    for (const int16_t *end = factor + ring->n; factor < end; factor += GROUP, addend += GROUP) {
        uint32_t pending = 0;
        UNROLLED
        for (unsigned i = 0; i < GROUP; i++) {
            const uint32_t sum = reduced(ring, field_at(ring, packed, i) * factor[i] + addend[i]);
            const unsigned shift = i * ring->width % 32;
            pending |= sum << shift;
            if (shift + ring->width >= 32) {
                *out++ = pending;
                pending = sum >> (32 - shift);
            }
        }
        packed += ring->width;
    }
}

SPECIALISED void unmask(const shape *ring, int16_t *product, const word *c1, const int16_t *secret)
{
    for (uint32_t group = 0; group < ring->n / GROUP; group++, c1 += ring->width, secret += GROUP) {
        const word *c2 = c1 + ring->n / GROUP * ring->width;
        UNROLLED
        for (unsigned i = 0; i < GROUP; i++) {
            const int32_t difference = field_at(ring, c2, i) - field_at(ring, c1, i) * secret[i];
            *scattered(ring, product, group, i) = (int16_t)reduced(ring, difference);
        }
    }
}

/* A coefficient as a 32-bit fraction of q. It is off by at most 2^14, and no value lies within
 * 2^30 / q of a threshold. */
static inline uint32_t fraction_of(int16_t entry, uint32_t twist)
{
    return (uint32_t)entry * twist;
}

void hs_ring_lwe_encode(const hs_scheme *ring, int16_t *noise, const uint8_t *message)
{
    FOR_RING(ring, encode, noise, (const word *)message);
}

void hs_ring_lwe_transform(const hs_scheme *ring, int16_t *noise)
{
    shape_of(ring)->run(noise, shape_of(ring)->forward);
}

void hs_ring_lwe_multiply_add(const hs_scheme *ring, uint8_t *out, const uint8_t *packed,
                              const int16_t *factor, int16_t *addend)
{
    FOR_RING(ring, multiply_add, (word *)out, (const word *)packed, factor, addend);
}

void hs_ring_lwe_open(const hs_context *context, int16_t *coefficients, const uint8_t *ciphertext,
                      const int16_t *secret)
{
    const hs_scheme *ring = context->scheme;
    FOR_RING(ring, unmask, coefficients, (const word *)ciphertext, secret);
    block_done(context, HS_BLOCK_MULTIPLY);
    shape_of(ring)->run(coefficients, shape_of(ring)->inverse);
    block_done(context, HS_BLOCK_INTT);
}

void hs_ring_lwe_decode(const hs_scheme *ring, uint8_t *message, const int16_t *coefficients)
{
    const uint32_t *twists = shape_of(ring)->twists;
    word *out = (word *)message;
    for (const uint32_t *end = twists + ring->n; twists < end; twists += GROUP) {
        uint32_t bits = 0;
        UNROLLED
        for (unsigned i = GROUP; i-- > 0;) {
            bits = 2 * bits + ((fraction_of(coefficients[i], twists[i]) + (1U << 30)) >> 31);
        }
        *out++ = bits;
        coefficients += GROUP;
    }
}

void hs_ring_lwe_plain(const hs_scheme *ring, int16_t *coefficients)
{
    const uint32_t half_step = (1U << 31) / ring->q;
    for (size_t i = 0; i < ring->n; i++) {
        const uint32_t fraction = fraction_of(coefficients[i], shape_of(ring)->twists[i]);
        coefficients[i] = (int16_t)((uint64_t)(fraction + half_step) * ring->q >> 32);
    }
}
