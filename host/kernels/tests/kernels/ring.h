/* The ring of a test's kernel, which its flags choose. These defaults are ML-KEM's. */
#include <stdint.h>

#ifndef Q
#define N         256
#define Q         3329
#define WIDTH     16
#define LAYERS    7
#define Q_INVERSE 62209U /* 1 / q mod 2^WIDTH */
#define ONE       2285   /* 2^WIDTH mod q */
#define SCALE     1441   /* 2^(2 WIDTH - LAYERS) mod q */
#define REDUCED   0
#endif

#if WIDTH == 16
typedef int16_t coefficient;
typedef int32_t product;
#else
typedef int32_t coefficient;
typedef int64_t product;
#endif
