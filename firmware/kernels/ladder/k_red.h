/* Longa and Naehrig's reduction for q = 3 * 2^12 + 1. */
#ifndef LADDER_K_RED_H
#define LADDER_K_RED_H

#include <stdint.h>

/* The largest input that the transform may give it. The tests try every one. */
#define K_RED_LIMIT 900000000

/* The largest size of k_red(x), for |x| <= size. */
#define K_RED_MAX(size) (3 * 4095 + (size) / 4096 + 1)

/* 3x mod q, since 3 * 2^12 = -1. */
static inline int32_t k_red(int32_t x)
{
    return 3 * (x & 4095) - (x >> 12);
}

#endif
