/* Vectors of eight 16-bit lanes, and the forms that a polynomial takes in this set.
 *
 * A polynomial is a grid of vectors, with 8 rows of n/64 columns, stored row by row. In natural
 * order, lane l of vector i is entry 8i + l. Transposing the 8 x 8 entries of every column gives
 * the sliced order, in which lane l of row r and column c is entry l n/8 + 8c + r: each lane runs
 * through its own eighth of the polynomial.
 *
 *     form           order     size                     factor
 *     NOISE          sliced    at most k                1
 *     SPECTRUM       natural   at most SPECTRUM_BOUND   1
 *     SUM            natural   any                      1
 *     PRODUCT        natural   at most PRODUCT_BOUND    1/R, where R = 2^16
 *     COEFFICIENTS   natural   in [0, q)                1 */
#ifndef HS_LANES_H
#define HS_LANES_H

#include <stddef.h>
#include <stdint.h>
#include <wasm_simd128.h>

#define LANES 8
#define ROWS  8

#define SPECTRUM_BOUND 21849
#define PRODUCT_BOUND  11607

/* The compiler unrolls the marked loops and no others, so that arrays become registers. */
#define UNROLLED _Pragma("clang loop unroll(full)")
#define INLINE   static inline __attribute__((always_inline))

INLINE v128_t splat(int value)
{
    return wasm_i16x8_splat((int16_t)value);
}

INLINE v128_t load(const int16_t *poly, size_t vector)
{
    return wasm_v128_load(poly + LANES * vector);
}

INLINE void store(int16_t *poly, size_t vector, v128_t x)
{
    wasm_v128_store(poly + LANES * vector, x);
}

INLINE void load_eight(v128_t x[8], const int16_t *poly, size_t first, size_t stride)
{
    UNROLLED
    for (size_t i = 0; i < 8; i++) {
        x[i] = load(poly, first + i * stride);
    }
}

INLINE void store_eight(int16_t *poly, size_t first, size_t stride, const v128_t x[8])
{
    UNROLLED
    for (size_t i = 0; i < 8; i++) {
        store(poly, first + i * stride, x[i]);
    }
}

/* Three perfect shuffles of 64 entries exchange the vector's number with the lane's. */
INLINE void transpose(v128_t x[8])
{
    UNROLLED
    for (int shuffle = 0; shuffle < 3; shuffle++) {
        const v128_t old[8] = {x[0], x[1], x[2], x[3], x[4], x[5], x[6], x[7]};
        UNROLLED
        for (size_t i = 0; i < 4; i++) {
            x[2 * i] = wasm_i16x8_shuffle(old[i], old[i + 4], 0, 8, 1, 9, 2, 10, 3, 11);
            x[2 * i + 1] = wasm_i16x8_shuffle(old[i], old[i + 4], 4, 12, 5, 13, 6, 14, 7, 15);
        }
    }
}

/* A constant that the compiler cannot see. Clang 14 turns a product with powers of two into a shift
 * of each lane, which WebAssembly lacks, and then does the lanes one by one. */
#define OPAQUE static const volatile __i16x8

/* Lane l is all ones if bit l is set, else 0. wasm_i16x8_bitmask is the inverse. */
INLINE v128_t spread_bits(uint8_t bits)
{
    const v128_t each = wasm_i16x8_const(1, 2, 4, 8, 16, 32, 64, 128);
    return wasm_i16x8_eq(wasm_v128_and(splat(bits), each), each);
}

#endif
