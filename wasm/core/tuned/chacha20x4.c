#include "chacha20x4.h"

INLINE v128_t rotate(v128_t words, unsigned left)
{
    if (left == 16) {
        return wasm_i8x16_swizzle(
            words, wasm_i8x16_const(2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13));
    }
    if (left == 8) {
        return wasm_i8x16_swizzle(
            words, wasm_i8x16_const(3, 0, 1, 2, 7, 4, 5, 6, 11, 8, 9, 10, 15, 12, 13, 14));
    }
    return wasm_v128_or(wasm_i32x4_shl(words, left), wasm_u32x4_shr(words, 32 - left));
}

INLINE void mix(v128_t x[CHACHA_WORDS], int sum, int addend, int rotated, unsigned left)
{
    x[sum] = wasm_i32x4_add(x[sum], x[addend]);
    x[rotated] = rotate(wasm_v128_xor(x[rotated], x[sum]), left);
}

INLINE void quarter_round(v128_t x[CHACHA_WORDS], int a, int b, int c, int d)
{
    mix(x, a, b, d, 16);
    mix(x, c, d, b, 12);
    mix(x, a, b, d, 8);
    mix(x, c, d, b, 7);
}

void hs_chacha20x4(v128_t blocks[CHACHA_WORDS], const uint8_t *seed, v128_t counters, uint8_t tag)
{
    static const char constant[] = "expand 32-byte k";
    v128_t x[CHACHA_WORDS];
    UNROLLED
    for (size_t i = 0; i < 4; i++) {
        x[i] = wasm_v128_load32_splat(constant + 4 * i);
        x[4 + i] = wasm_v128_load32_splat(seed + 4 * i);
        x[8 + i] = wasm_v128_load32_splat(seed + 16 + 4 * i);
    }
    x[12] = counters;
    x[13] = x[15] = wasm_i32x4_splat(0);
    x[14] = wasm_i32x4_splat(tag);
    UNROLLED
    for (size_t i = 0; i < CHACHA_WORDS; i++) {
        blocks[i] = x[i];
    }

    for (int round = 0; round < 20; round += 2) {
        quarter_round(x, 0, 4, 8, 12);
        quarter_round(x, 1, 5, 9, 13);
        quarter_round(x, 2, 6, 10, 14);
        quarter_round(x, 3, 7, 11, 15);
        quarter_round(x, 0, 5, 10, 15);
        quarter_round(x, 1, 6, 11, 12);
        quarter_round(x, 2, 7, 8, 13);
        quarter_round(x, 3, 4, 9, 14);
    }
    UNROLLED
    for (size_t i = 0; i < CHACHA_WORDS; i++) {
        blocks[i] = wasm_i32x4_add(blocks[i], x[i]);
    }
}
