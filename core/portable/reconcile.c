/* HelpRec and Rec over a whole polynomial. */
#include "portable/reconcile.h"

#include "portable/fields.h"
#include "set/kernels.h"
#include "set/observe.h"

void hs_help_rec(const hs_context *context, uint8_t *hint, uint8_t *bits, int16_t *v,
                 const uint8_t *dither)
{
    const hs_scheme *scheme = context->scheme;
    const size_t groups = hs_groups(scheme);
    uint32_t point[HS_MAX_GROUP];
    uint32_t r[HS_MAX_GROUP];
    for (size_t i = 0; i < groups; i++) {
        for (unsigned j = 0; j < scheme->group; j++) {
            point[j] = (uint16_t)v[i + j * groups];
        }
        group_hint(scheme->q, scheme->group, r, point, read_field(dither, i, 1));
        append_bit(bits, i, group_bit(scheme->q, scheme->group, point, r));
        for (unsigned j = 0; j < scheme->group; j++) {
            v[i + j * groups] = (int16_t)r[j];
        }
    }
    show_poly(context, "r", v);
    write_fields(hint, v, scheme->n, HS_HINT_BITS);
    hs_erase(point, sizeof point);
}

void hs_rec(const hs_context *context, uint8_t *bits, int16_t *v, const uint8_t *hint)
{
    const hs_scheme *scheme = context->scheme;
    const size_t groups = hs_groups(scheme);
    uint32_t point[HS_MAX_GROUP];
    uint32_t r[HS_MAX_GROUP];
    for (size_t i = 0; i < groups; i++) {
        for (unsigned j = 0; j < scheme->group; j++) {
            point[j] = (uint16_t)v[i + j * groups];
            r[j] = read_field(hint, i + j * groups, HS_HINT_BITS);
            show_value(context, "r", i + j * groups, (int16_t)r[j]);
        }
        append_bit(bits, i, group_bit(scheme->q, scheme->group, point, r));
    }
    hs_erase(point, sizeof point);
}
