/* Arithmetic modulo any odd q below 2^14, with no branch or division on the values. */
#ifndef HS_MODULAR_H
#define HS_MODULAR_H

#include <stdint.h>

/* "Scaled" means multiplied by R = 2^16, Montgomery's factor. */
typedef struct {
    uint32_t q;
    uint32_t minus_inverse; /* -1/q mod R */
    uint32_t scaled_one;    /* R mod q */
    uint32_t scaled_r;      /* R^2 mod q */
} modulus;

static inline modulus modulus_of(uint32_t q)
{
    uint32_t inverse = q; /* right to 3 bits; each Newton step doubles that */
    for (int step = 0; step < 3; step++) {
        inverse *= 2 - q * inverse;
    }
    uint32_t r = (1U << 16) % q;
    return (modulus){q, -inverse & 0xffff, r, r * r % q};
}

/* All ones if a < b, else 0. Both are below 2^31. */
static inline uint32_t below(uint32_t a, uint32_t b)
{
    return -((a - b) >> 31);
}

/* |a - b|. Both are below 2^31. */
static inline uint32_t distance(uint32_t a, uint32_t b)
{
    uint32_t negative = below(a, b);
    return ((a - b) ^ negative) - negative;
}

/* [0, 2q) -> [0, q) */
static inline uint32_t fold(uint32_t x, uint32_t q)
{
    return x - q + (q & below(x, q));
}

/* x div divisor by long division, for a quotient below 2^bits. */
static inline uint32_t small_quotient(uint32_t x, uint32_t divisor, unsigned bits)
{
    uint32_t quotient = 0;
    while (bits-- > 0) {
        uint32_t fits = ~below(x, divisor << bits);
        x -= fits & (divisor << bits);
        quotient |= fits & (1U << bits);
    }
    return quotient;
}

/* x y in [0, q), given x < R and the scaled y < q. */
static inline uint32_t multiply_scaled(const modulus *m, uint32_t x, uint32_t scaled_y)
{
    uint32_t product = x * scaled_y;                           /* < qR */
    uint32_t multiple = (product * m->minus_inverse) & 0xffff; /* clears the low half */
    return fold((product + multiple * m->q) >> 16, m->q);      /* < 2qR before the shift */
}

static inline uint32_t scale(const modulus *m, uint32_t x)
{
    return multiply_scaled(m, x, m->scaled_r);
}

/* x y in [0, q), for any x and y below R. */
static inline uint32_t multiply(const modulus *m, uint32_t x, uint32_t y)
{
    return multiply_scaled(m, x, scale(m, y));
}

/* x in [0, q), for any x below R. */
static inline uint32_t reduce(const modulus *m, uint32_t x)
{
    return multiply_scaled(m, x, m->scaled_one);
}

/* x in [0, q), for any int16_t. A negative x reads as x + R. */
static inline uint32_t reduce_signed(const modulus *m, int16_t x)
{
    uint32_t unsigned_x = (uint16_t)x;
    uint32_t excess = m->scaled_one & -(unsigned_x >> 15);
    return fold(reduce(m, unsigned_x) + m->q - excess, m->q);
}

#endif
