/* The sizes of a message's fields.
 *
 *     msg_a = packed b || seed of a
 *     msg_b = packed u || hint, or compressed v || in a CCA scheme, the confirmation */
#ifndef HS_LAYOUT_H
#define HS_LAYOUT_H

#include "hopescope.h"

#define HS_SEED_BYTES         32
#define HS_HINT_BITS          2
#define HS_MAX_TAIL_BYTES     384
#define HS_CONFIRMATION_BYTES 32

static inline bool hs_is_nist(const hs_scheme *scheme)
{
    return HS_HAS_NIST && scheme->family != HS_2016;
}

static inline bool hs_is_cca(const hs_scheme *scheme)
{
    return HS_HAS_NIST && scheme->family == HS_NIST_CCA;
}

static inline unsigned hs_coefficient_bits(const hs_scheme *scheme)
{
    unsigned bits = 14;
    while (scheme->q >> (bits - 1) == 0) {
        bits--;
    }
    return bits;
}

static inline size_t hs_packed_bytes(const hs_scheme *scheme)
{
    return (size_t)scheme->n / 8 * hs_coefficient_bits(scheme);
}

/* The hint, or compressed v. */
static inline size_t hs_tail_bytes(const hs_scheme *scheme)
{
    unsigned bits = scheme->method == HS_RECONCILE ? HS_HINT_BITS : scheme->compressed_bits;
    return (size_t)scheme->n / 8 * bits;
}

/* n / D. Group i is coefficients i, i + groups, i + 2 groups, ... and carries bit i. */
static inline size_t hs_groups(const hs_scheme *scheme)
{
    return scheme->n >> (scheme->group >> 1); /* D is 1, 2 or 4 */
}

#endif
