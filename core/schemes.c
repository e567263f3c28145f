/* The schemes' parameters and sizes. */
#include "layout.h"

const hs_scheme hs_schemes[HS_SCHEME_COUNT] = {
    /* name, method, n, q, root, k, group, compressed_bits, family */
    [HS_NEWHOPE] = {"newhope", HS_RECONCILE, 1024, 12289, 7, 16, 4, 3, HS_2016},
    [HS_NEWHOPE_SIMPLE] = {"newhope-simple", HS_ENCODE, 1024, 12289, 7, 16, 4, 3, HS_2016},
    [HS_JARJAR] = {"jarjar", HS_RECONCILE, 512, 12289, 10968, 24, 2, 3, HS_2016},
    [HS_JARJAR_SIMPLE] = {"jarjar-simple", HS_ENCODE, 512, 12289, 10968, 24, 2, 3, HS_2016},
#if HS_HAS_NIST
    [HS_NEWHOPE512_CPA] = {"newhope512cpa", HS_ENCODE, 512, 12289, 10968, 8, 2, 3, HS_NIST_CPA},
    [HS_NEWHOPE1024_CPA] = {"newhope1024cpa", HS_ENCODE, 1024, 12289, 7, 8, 4, 3, HS_NIST_CPA},
    [HS_NEWHOPE512_CCA] = {"newhope512cca", HS_ENCODE, 512, 12289, 10968, 8, 2, 3, HS_NIST_CCA},
    [HS_NEWHOPE1024_CCA] = {"newhope1024cca", HS_ENCODE, 1024, 12289, 7, 8, 4, 3, HS_NIST_CCA},
#endif
};

static bool is_odd_prime(uint32_t q)
{
    for (uint32_t factor = 2; factor * factor <= q; factor++) {
        if (q % factor == 0) {
            return false;
        }
    }
    return q > 2;
}

static bool root_has_order_2n(const hs_scheme *scheme)
{
    uint32_t power = scheme->root;
    for (unsigned exponent = 1; exponent < scheme->n; exponent *= 2) {
        power = power * power % scheme->q;
    }
    return scheme->root < scheme->q && power == scheme->q - 1U;
}

const char *hs_scheme_problem(const hs_scheme *scheme)
{
    if (scheme->n < 8 || scheme->n > HS_MAX_N || (scheme->n & (scheme->n - 1))) {
        return "n must be a power of two from 8 to 1024";
    }
    if (scheme->q >= 1 << 14 || !is_odd_prime(scheme->q)) {
        return "q must be an odd prime below 16384";
    }
    if (!root_has_order_2n(scheme)) {
        return "the root must be below q, and its n-th power must be -1 mod q";
    }
    if (scheme->k == 0) {
        return "k must be at least 1";
    }
    if (scheme->group != 1 && scheme->group != 2 && scheme->group != 4) {
        return "a key bit must use 1, 2 or 4 coefficients";
    }
    if (hs_groups(scheme) > (size_t)8 * HS_KEY_BYTES) {
        return "a key can have at most 256 bits";
    }
    if (scheme->compressed_bits < 1 || scheme->compressed_bits > 8 ||
        hs_tail_bytes(scheme) > HS_MAX_TAIL_BYTES) {
        return "compression must keep 1 to 8 bits a coefficient, and at most 384 bytes";
    }
    if (hs_is_nist(scheme) &&
        (scheme->method != HS_ENCODE || hs_groups(scheme) != (size_t)8 * HS_KEY_BYTES)) {
        return "a NIST scheme must encode exactly 256 bits";
    }
    return NULL;
}

size_t hs_coins_a_bytes(const hs_scheme *scheme)
{
    return hs_is_nist(scheme) && !hs_is_cca(scheme) ? HS_SEED_BYTES : 2 * HS_SEED_BYTES;
}

size_t hs_coins_b_bytes(const hs_scheme *scheme)
{
    return scheme->method == HS_ENCODE && !hs_is_nist(scheme) ? 2 * HS_SEED_BYTES : HS_SEED_BYTES;
}

size_t hs_msg_a_bytes(const hs_scheme *scheme)
{
    return hs_packed_bytes(scheme) + HS_SEED_BYTES;
}

size_t hs_msg_b_bytes(const hs_scheme *scheme)
{
    const size_t confirmation = hs_is_cca(scheme) ? HS_CONFIRMATION_BYTES : 0;
    return hs_packed_bytes(scheme) + hs_tail_bytes(scheme) + confirmation;
}
