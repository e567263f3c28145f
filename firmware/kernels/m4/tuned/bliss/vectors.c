/* The signer's passes over whole vectors, on two coefficients a word.
 *
 * A value x in [-q, q) is held as x + q, so that its lane is never negative. */
#include "systems/bliss/rounding.h"

#include <arm_acle.h>

typedef uint32_t __attribute__((may_alias)) pair;

#define BOTH(x) ((uint32_t)(x) * 0x00010001U)

static inline pair low_halves(uint32_t first, uint32_t second)
{
    pair both = 0;
    __asm__("pkhbt %0, %1, %2, lsl #16" : "=r"(both) : "r"(first), "r"(second));
    return both;
}

static inline pair high_halves(uint32_t first, uint32_t second)
{
    pair both = 0;
    __asm__("pkhtb %0, %2, %1, asr #16" : "=r"(both) : "r"(first), "r"(second));
    return both;
}

/* Keeps the compiler from turning a multiplication by it into several shifts. */
static inline uint32_t in_register(uint32_t constant)
{
    __asm__("" : "+r"(constant));
    return constant;
}

static inline void store_bytes(void *bytes, pair x)
{
    ((uint8_t *)bytes)[0] = (uint8_t)x;
    ((uint8_t *)bytes)[1] = (uint8_t)(x >> 16);
}

/* [0, 2 modulus) -> [0, modulus) */
static inline pair folded(pair x, pair modulus)
{
    const pair less = __usub16(x, modulus);
    return __sel(less, x);
}

/* [-modulus, 2 modulus) -> [0, modulus) */
static inline pair wrapped(pair x, pair modulus)
{
    const pair more = __uadd16(x, modulus);
    return folded(__sel(more, x), modulus);
}

/* Lift(t), plus an offset. */
static inline pair lifted_pair(pair t, pair offset, uint32_t q)
{
    return t + offset - (t & BOTH(1)) * q;
}

/* Since q - 1 is p/2 steps of 2^d, the high bits of x + q + rounding are High(x) + p/2. */
typedef struct {
    unsigned dropped_bits;
    pair rounding, mask, p;
} rounder;

static inline rounder rounder_of(const hs_bliss_level *level)
{
    const unsigned d = level->dropped_bits;
    return (rounder){d, BOTH((1 << (d - 1)) - 1), BOTH(0xffff >> d), BOTH(high_modulus(d))};
}

static inline pair top_bits(const rounder *r, pair x)
{
    return x >> r->dropped_bits & r->mask;
}

void hs_bliss_commit(const hs_bliss_level *level, uint8_t *w, int16_t *u, const int16_t *y2)
{
    const rounder r = rounder_of(level);
    const pair offset = r.rounding + BOTH(BLISS_Q - 1);
    const uint32_t q = in_register(BLISS_Q);
#pragma GCC unroll 4
    for (size_t i = 0; i < BLISS_N / 2; i++) {
        const pair lift = lifted_pair(((pair *)u)[i], BOTH(BLISS_Q), q);
        const pair sum = wrapped(__uadd16(lift, ((const pair *)y2)[i]), BOTH(2 * BLISS_Q));
        ((pair *)u)[i] = sum;
        store_bytes(w + 2 * i, folded(top_bits(&r, sum + offset), r.p));
    }
}

/* z = y +- v for one half, which `half` picks out of v. */
static inline void add_shift(bliss_attempt *attempt, pair *z, const int32_t *v, uint32_t flip,
                             pair half(uint32_t, uint32_t), uint32_t borrow)
{
    int32_t overlap = attempt->overlap;
    int32_t norm = (int32_t)attempt->shift_norm;
#pragma GCC unroll 4
    for (size_t i = 0; i < BLISS_N / 2; i++) {
        const int16x2_t shift = (int16x2_t)half(v[2 * i] + borrow, v[2 * i + 1] + borrow);
        const pair sum = __uadd16(z[i], __usub16(shift ^ flip, flip));
        z[i] = sum;
        overlap = __smlad((int16x2_t)sum, shift, overlap);
        norm = __smlad(shift, shift, norm);
    }
    attempt->overlap = overlap;
    attempt->shift_norm = (uint32_t)norm;
}

void hs_bliss_shift(bliss_attempt *attempt, int16_t *z1, int16_t *z2, const int32_t *v,
                    int32_t sign)
{
    *attempt = (bliss_attempt){0};
    add_shift(attempt, (pair *)z1, v, (uint32_t)(sign >> 1), low_halves, 0);
    add_shift(attempt, (pair *)z2, v, (uint32_t)(sign >> 1), high_halves, 0x8000);
}

void hs_bliss_compress(const hs_bliss_level *level, int8_t *z_dagger, const int16_t *u,
                       const int16_t *z2)
{
    const rounder r = rounder_of(level);
    const pair half_p = r.p / 2;
    for (size_t i = 0; i < BLISS_N / 2; i++) {
        const pair before = ((const pair *)u)[i];
        const pair after = wrapped(__usub16(before, ((const pair *)z2)[i]), BOTH(2 * BLISS_Q));
        const pair raised =
            __usub16(top_bits(&r, before + r.rounding) + half_p, top_bits(&r, after + r.rounding));
        store_bytes(z_dagger + 2 * i, __usub16(wrapped(raised, r.p), half_p));
    }
}
