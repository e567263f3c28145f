/* Arithmetic modulo q = 12289 on eight signed lanes. A lane holds less than 2.67q.
 *
 * WebAssembly has no high-half multiplication, so all of it rests on the rounding Q15 product,
 * round(x y / 2^15). The tests check each function over its whole range. */
#ifndef HS_SIMD_MODULAR_H
#define HS_SIMD_MODULAR_H

#include "lanes.h"
#include "wasm_constants.h"

#define SHRUNK_BOUND        9560
#define TIMES_BOUND(x)      (Q * (32768 + (x)) / 65536)
#define MONTGOMERY_BOUND(p) (((p) + Q * 32768) / 65536)
#define MONTGOMERY_LIMIT    ((INT16_MAX - Q) * 32768)

/* A known multiplier w, at most q/2 in size, with round(2^15 w / q). */
typedef struct {
    v128_t value;
    v128_t quotient;
} factor;

#define FACTOR(name) ((factor){splat(name), splat(name##_QUOTIENT)})

/* Sums that must not wrap. The tests replace these to follow the worst case. */
INLINE v128_t add(v128_t a, v128_t b)
{
    return wasm_i16x8_add(a, b);
}

INLINE v128_t subtract(v128_t a, v128_t b)
{
    return wasm_i16x8_sub(a, b);
}

/* x - multiple q, modulo 2^16. */
INLINE v128_t less_multiple(v128_t x, v128_t multiple)
{
    return wasm_i16x8_sub(x, wasm_i16x8_mul(multiple, splat(Q)));
}

/* x w by Barrett's method, for any x. The multiple of q is off by at most 1/2 + |x| / 2^16, so the
 * result is at most TIMES_BOUND(|x|) in size. */
INLINE v128_t times(v128_t x, factor w)
{
    return less_multiple(wasm_i16x8_mul(x, w.value), wasm_i16x8_q15mulr_sat(x, w.quotient));
}

/* Any x -> at most SHRUNK_BOUND in size. */
INLINE v128_t shrink(v128_t x)
{
    return less_multiple(x, wasm_i16x8_q15mulr_sat(x, splat(ONE_QUOTIENT)));
}

/* [-q, q) -> [0, q). Read as unsigned, a negative x is larger than x + q. */
INLINE v128_t lift(v128_t x)
{
    return wasm_u16x8_min(x, wasm_i16x8_add(x, splat(Q)));
}

/* Any x -> [0, q) */
INLINE v128_t reduce(v128_t x)
{
    return lift(shrink(x));
}

/* a b / R, at most MONTGOMERY_BOUND(|a b|) in size, for |a b| <= MONTGOMERY_LIMIT.
 * a b and m q agree in their low 16 bits, so both round alike and the difference is exact. */
INLINE v128_t montgomery_product(v128_t a, v128_t b)
{
    v128_t m = wasm_i16x8_mul(wasm_i16x8_mul(a, b), splat(Q_INVERSE));
    v128_t twice =
        wasm_i16x8_sub(wasm_i16x8_q15mulr_sat(a, b), wasm_i16x8_q15mulr_sat(m, splat(Q)));
    return wasm_i16x8_shr(twice, 1);
}

/* (4u + bias) div q, for u in [0, 2q) and bias in [0, q/2]. 11 is just above 2^15 * 4/q, so the
 * estimate is right or one too large, and then the remainder is negative. */
INLINE v128_t eighths_of(v128_t u, int bias)
{
    v128_t estimate = wasm_i16x8_q15mulr_sat(u, splat(11));
    v128_t remainder = less_multiple(wasm_i16x8_add(wasm_i16x8_shl(u, 2), splat(bias)), estimate);
    return wasm_i16x8_add(estimate, wasm_i16x8_shr(remainder, 15));
}

/* (eighths q + 4) div 8, for up to 9 eighths. It uses q = 8 (q div 8) + 1. */
INLINE v128_t from_eighths(v128_t eighths)
{
    v128_t carry = wasm_u16x8_shr(wasm_i16x8_add(eighths, splat(4)), 3);
    return wasm_i16x8_add(wasm_i16x8_mul(eighths, splat(Q / 8)), carry);
}

#endif
