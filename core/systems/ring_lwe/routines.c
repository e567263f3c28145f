/* Ring-LWE encryption as routines. AN EXHIBIT: see docs/ring-lwe.md, which gives the formats.
 *
 *     keygen:   p = r1 - a r2
 *     encrypt:  c1 = a e1 + e2,   c2 = p e1 + e3 + (q div 2) message
 *     decrypt:  c1 r2 + c2, rounded
 *
 * What is drawn and kept is -r2, which has the same distribution, so that both keygen and encrypt
 * multiply and add. */
#include "routines.h"

#include "portable/butterflies.h"
#include "set/observe.h"
#include "systems/ring_lwe/knuth_yao.h"
#include "systems/ring_lwe/ring.h"

#include <string.h>

#define WALK_BYTES 16 /* enough for every level and the sign */

/* One stream for each routine, so that coins used twice give unrelated draws. */
enum { TAG_A, TAG_KEYGEN, TAG_ENCRYPT };

/* The end of the parcel, which no input reaches. */
typedef struct {
    _Alignas(8) int16_t factor[RING_LWE_MAX_N];
    int16_t addend[RING_LWE_MAX_N];
    byte_source source;
    const int8_t *given; /* if not NULL, coefficients that take the place of the sampler's */
} workspace;

static workspace *workspace_of(const hs_call *call)
{
    return (workspace *)(call->parcel->bytes + HS_MAX_PARCEL_BYTES - sizeof(workspace));
}

static const knuth_yao_tree *tree_of(const hs_call *call)
{
    return ((const ring_lwe_set *)call->parameters)->tree;
}

/* Checks an input of `length` bytes, followed by any polynomials of given noise. */
static const char *start_drawing(const hs_call *call, size_t length, size_t given_polys,
                                 uint8_t tag)
{
    const hs_parcel *parcel = call->parcel;
    const int8_t *given = (const int8_t *)parcel->bytes + length;
    const size_t given_bytes = given_polys * call->context.scheme->n;
    if (call->is_private) {
        return "its timing leaks by design, so it takes no part in a private run";
    }
    if (parcel->length != length + given_bytes) {
        return tag == TAG_ENCRYPT ? "the public key and message have the wrong length"
                                  : "the polynomial a has the wrong length";
    }
    for (size_t i = 0; i < given_bytes; i++) {
        if (given[i] >= tree_of(call)->rows || -given[i] >= tree_of(call)->rows) {
            return "the noise is larger than the sampler can give";
        }
    }
    workspace *work = workspace_of(call);
    work->source = (byte_source){.stream = {.seed = call->coins, .tag = tag}};
    work->given = given_polys > 0 ? given : NULL;
    return NULL;
}

/* The next noise polynomial, with any message added, as a SPECTRUM. */
static void draw_spectrum(const hs_call *call, int16_t *poly, const uint8_t *message)
{
    const hs_scheme *ring = call->context.scheme;
    workspace *work = workspace_of(call);
    if (work->given) {
        for (size_t i = 0; i < ring->n; i++) {
            poly[i] = (int16_t)*work->given++;
        }
        reverse_order(poly, ring->n);
    } else {
        hs_knuth_yao(poly, ring->n, tree_of(call), STAGE_BYTES, &work->source);
    }
    block_done(&call->context, HS_BLOCK_NOISE);
    if (message) {
        hs_ring_lwe_encode(ring, poly, message);
        block_done(&call->context, HS_BLOCK_AGREE);
    }
    hs_ring_lwe_transform(ring, poly);
    block_done(&call->context, HS_BLOCK_NTT);
}

/* out = packed * factor + fresh noise + any message */
static void mask(const hs_call *call, uint8_t *out, const uint8_t *packed, const int16_t *factor,
                 const uint8_t *message)
{
    int16_t *addend = workspace_of(call)->addend;
    draw_spectrum(call, addend, message);
    hs_ring_lwe_multiply_add(call->context.scheme, out, packed, factor, addend);
    block_done(&call->context, HS_BLOCK_MULTIPLY);
}

static const char *make_key(const hs_call *call, size_t given_polys)
{
    const size_t packed = hs_packed_bytes(call->context.scheme);
    uint8_t *a = call->parcel->bytes;
    const char *problem = start_drawing(call, packed, given_polys, TAG_KEYGEN);
    if (problem) {
        return problem;
    }
    for (size_t i = 0; given_polys > 0 && i < call->context.scheme->n; i++) {
        a[packed + i] = (uint8_t)-a[packed + i]; /* r2 */
    }
    draw_spectrum(call, call->secret, NULL);
    mask(call, a + packed, a, call->secret, NULL);
    call->parcel->length = 2 * packed;
    return NULL;
}

static const char *seal(const hs_call *call, size_t given_polys)
{
    const hs_scheme *ring = call->context.scheme;
    const size_t packed = hs_packed_bytes(ring);
    uint8_t *a = call->parcel->bytes;
    uint8_t *p = a + packed;
    const char *problem = start_drawing(call, 2 * packed + ring->n / 8, given_polys, TAG_ENCRYPT);
    if (problem) {
        return problem;
    }
    int16_t *e1 = workspace_of(call)->factor;
    draw_spectrum(call, e1, NULL);
    mask(call, a, a, e1, NULL);
    mask(call, p, p, e1, p + packed);
    call->parcel->length = 2 * packed;
    return NULL;
}

static const char *unseal(const hs_call *call, bool rounds)
{
    const hs_scheme *ring = call->context.scheme;
    hs_parcel *parcel = call->parcel;
    int16_t *coefficients = workspace_of(call)->addend;
    if (parcel->length != 2 * hs_packed_bytes(ring)) {
        return "the ciphertext has the wrong length";
    }
    hs_ring_lwe_open(&call->context, coefficients, parcel->bytes, call->secret);
    if (rounds) {
        hs_ring_lwe_decode(ring, parcel->bytes, coefficients);
        parcel->length = ring->n / 8;
    } else {
        hs_ring_lwe_plain(ring, coefficients);
        write_fields(parcel->bytes, coefficients, ring->n, 16);
        parcel->length = 2 * (size_t)ring->n;
    }
    block_done(&call->context, HS_BLOCK_AGREE);
    return NULL;
}

/* A uniform a: the fields of the stream that lie below q. */
static const char *draw_a(const hs_call *call)
{
    const hs_scheme *ring = call->context.scheme;
    const unsigned width = hs_coefficient_bits(ring);
    int16_t *a = workspace_of(call)->factor;
    bit_stream stream = {.seed = call->coins, .tag = TAG_A};
    if (call->parcel->length != 0) {
        return "it takes no input";
    }
    for (size_t kept = 0; kept < ring->n;) {
        a[kept] = (int16_t)take_bits(&stream, width);
        kept += a[kept] < ring->q;
    }
    write_fields(call->parcel->bytes, a, ring->n, width);
    call->parcel->length = hs_packed_bytes(ring);
    block_done(&call->context, HS_BLOCK_UNIFORM);
    return NULL;
}

/* One sample from given bits, with the sampler alone under HS_BLOCK_NOISE. */
static const char *walk(const hs_call *call)
{
    hs_parcel *parcel = call->parcel;
    if (parcel->length != 1 + WALK_BYTES || parcel->bytes[0] >= STAGE_COUNT) {
        return "it takes a stage from 0 to 5, and 16 bytes";
    }
    const knuth_yao_stage stage = (knuth_yao_stage)parcel->bytes[0];
    byte_source source = {.unread = sizeof source.stream.block};
    memcpy(source.stream.block, parcel->bytes + 1, WALK_BYTES);
    int16_t sample = 0;

    block_done(&call->context, HS_BLOCK_PACK);
    const unsigned fresh = hs_knuth_yao(&sample, 1, tree_of(call), stage, &source);
    block_done(&call->context, HS_BLOCK_NOISE);

    const size_t fetched = sizeof source.stream.block - source.unread;
    const size_t marks = stage == STAGE_BYTES ? 0 : fetched / 4;
    const uint32_t spent = 8 * fetched - marks - fresh;
    store32(parcel->bytes, (uint16_t)sample | spent << 16);
    parcel->length = 4;
    return NULL;
}

/* clang-format off */
static const char *keygen(const hs_call *call) { return make_key(call, 0); }
static const char *keygen_with(const hs_call *call) { return make_key(call, 2); }
static const char *encrypt(const hs_call *call) { return seal(call, 0); }
static const char *encrypt_with(const hs_call *call) { return seal(call, 3); }
static const char *decrypt(const hs_call *call) { return unseal(call, true); }
static const char *unrounded(const hs_call *call) { return unseal(call, false); }
/* clang-format on */

static const hs_routine routines[] = {
    {"keygen", keygen, HS_SEED_BYTES, HS_MAKES_SECRET, false},
    {"encrypt", encrypt, HS_SEED_BYTES, HS_NEEDS_NO_SECRET, false},
    {"decrypt", decrypt, 0, HS_USES_SECRET, false},
    {"draw-a", draw_a, HS_SEED_BYTES, HS_NEEDS_NO_SECRET, false},
    {"keygen-with", keygen_with, 0, HS_MAKES_SECRET, false},
    {"encrypt-with", encrypt_with, 0, HS_NEEDS_NO_SECRET, false},
    {"unrounded", unrounded, 0, HS_USES_SECRET, false},
    {"walk", walk, 0, HS_NEEDS_NO_SECRET, false},
    {NULL, NULL, 0, HS_NEEDS_NO_SECRET, false},
};

const hs_system HS_IN_SET(ring_lwe_systems)[] = {
    {"ring-lwe-p1", &hs_ring_lwe_sets[0].ring, &hs_ring_lwe_sets[0], routines},
    {"ring-lwe-p2", &hs_ring_lwe_sets[1].ring, &hs_ring_lwe_sets[1], routines},
    {NULL, NULL, NULL, NULL},
};
