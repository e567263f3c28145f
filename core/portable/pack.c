/* Polynomials to and from the wire. */
#include "portable/fields.h"
#include "portable/modular.h"
#include "set/kernels.h"
#include "set/observe.h"

void hs_pack(const hs_context *context, hs_message *message)
{
    const hs_scheme *scheme = context->scheme;
    write_fields(message->bytes, message->work, scheme->n, hs_coefficient_bits(scheme));
}

void hs_multiply_packed(const hs_context *context, int16_t *product, const uint8_t *packed,
                        const int16_t *secret)
{
    const modulus m = modulus_of(context->scheme->q);
    const unsigned width = hs_coefficient_bits(context->scheme);
    /* Backwards, so that a product written over `packed` never reaches an unread field. */
    for (size_t i = context->scheme->n; i-- > 0;) {
        uint32_t field = read_field(packed, i, width);
        show_value(context, "received", i, (int16_t)fold(field, m.q));
        product[i] = (int16_t)multiply(&m, field, (uint16_t)secret[i]);
    }
}
