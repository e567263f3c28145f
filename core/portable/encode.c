/* Encoding and decoding over a whole polynomial. */
#include "portable/encode.h"

#include "portable/fields.h"
#include "set/kernels.h"
#include "set/observe.h"

void hs_conceal(const hs_context *context, uint8_t *compressed, int16_t *v, const uint8_t *bits)
{
    const hs_scheme *scheme = context->scheme;
    const uint32_t q = scheme->q;
    for (size_t i = 0; i < scheme->n; i++) {
        uint32_t bit = read_field(bits, i & (hs_groups(scheme) - 1), 1);
        uint32_t c = add_encoded(q, v[i], bit);
        show_value(context, "c", i, (int16_t)c);
        v[i] = (int16_t)compress(q, scheme->compressed_bits, c);
    }
    show_poly(context, "c_compressed", v);
    write_fields(compressed, v, scheme->n, scheme->compressed_bits);
}

void hs_reveal(const hs_context *context, uint8_t *bits, int16_t *v, const uint8_t *compressed)
{
    const hs_scheme *scheme = context->scheme;
    const uint32_t q = scheme->q;
    const unsigned width = scheme->compressed_bits;
    const size_t groups = hs_groups(scheme);
    for (size_t i = 0; i < groups; i++) {
        uint32_t gap = 0;
        for (size_t at = i; at < scheme->n; at += groups) {
            uint32_t t = read_field(compressed, at, width);
            uint32_t c = decompress(q, width, t);
            uint32_t x = unmask(q, v[at], c);
            show_value(context, "c_compressed", at, (int16_t)t);
            show_value(context, "c_prime", at, (int16_t)c);
            show_value(context, "difference", at, (int16_t)x);
            gap += gap_from_one(q, x);
        }
        append_bit(bits, i, decode(q, scheme->group, gap));
    }
}
