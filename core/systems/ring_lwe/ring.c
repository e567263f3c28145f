/* The ring on the portable transforms, whichever set this is compiled for: the others have no
 * tables for q = 7681. SPECTRUM and COEFFICIENTS are in [0, q) and in natural order. */
#include "systems/ring_lwe/ring.h"

#include "portable/butterflies.h"
#include "portable/fields.h"
#include "set/observe.h"

void hs_portable_ntt(const hs_context *context, int16_t *noise);
void hs_portable_intt(const hs_context *context, int16_t *product);

void hs_ring_lwe_encode(const hs_scheme *ring, int16_t *noise, const uint8_t *message)
{
    reverse_order(noise, ring->n);
    for (size_t i = 0; i < ring->n; i++) {
        noise[i] = (int16_t)(noise[i] + ring->q / 2 * (int)read_field(message, i, 1));
    }
    reverse_order(noise, ring->n);
}

void hs_ring_lwe_transform(const hs_scheme *ring, int16_t *noise)
{
    hs_portable_ntt(&(hs_context){.scheme = ring}, noise);
}

void hs_ring_lwe_multiply_add(const hs_scheme *ring, uint8_t *out, const uint8_t *packed,
                              const int16_t *factor, int16_t *addend)
{
    const modulus m = modulus_of(ring->q);
    const unsigned width = hs_coefficient_bits(ring);
    for (size_t i = 0; i < ring->n; i++) {
        const uint32_t product = multiply(&m, read_field(packed, i, width), (uint16_t)factor[i]);
        addend[i] = (int16_t)fold(addend[i] + product, m.q);
    }
    write_fields(out, addend, ring->n, width);
}

void hs_ring_lwe_open(const hs_context *context, int16_t *coefficients, const uint8_t *ciphertext,
                      const int16_t *secret)
{
    const hs_scheme *ring = context->scheme;
    const modulus m = modulus_of(ring->q);
    const unsigned width = hs_coefficient_bits(ring);
    for (size_t i = 0; i < ring->n; i++) {
        const uint32_t c1 = read_field(ciphertext, i, width);
        const uint32_t c2 = read_field(ciphertext, ring->n + i, width);
        coefficients[i] = (int16_t)reduce(&m, c2 + m.q - multiply(&m, c1, (uint16_t)secret[i]));
    }
    block_done(context, HS_BLOCK_MULTIPLY);
    hs_portable_intt(&(hs_context){.scheme = ring}, coefficients);
    block_done(context, HS_BLOCK_INTT);
}

void hs_ring_lwe_decode(const hs_scheme *ring, uint8_t *message, const int16_t *coefficients)
{
    for (size_t i = 0; i < ring->n; i++) {
        const uint32_t quadruple = 4U * (uint16_t)coefficients[i];
        append_bit(message, i, below(ring->q, quadruple) & below(quadruple, 3U * ring->q) & 1);
    }
}

void hs_ring_lwe_plain(const hs_scheme *ring, int16_t *coefficients)
{
    (void)ring;
    (void)coefficients;
}
