/* The routines of chunks.S and chunk_product.S, which work straight on a Keccak state. */
#ifndef HS_M4_CHUNKS_H
#define HS_M4_CHUNKS_H

#include "set/names.h"

#define hs_reopen_chunk      HS_IN_SET(reopen_chunk)
#define hs_count_chunk       HS_IN_SET(count_chunk)
#define hs_add_chunk_1024    HS_IN_SET(add_chunk_1024)
#define hs_add_chunk_512     HS_IN_SET(add_chunk_512)
#define hs_add_chunk_product HS_IN_SET(add_chunk_product)

#ifndef __ASSEMBLER__
#include "set/chunks.h"

/* Copies the opening state of chunk 0, and makes it that of a chunk below 16, whose index lies
 * `byte` bytes after the seed. */
void hs_reopen_chunk(hs_keccak_state *state, const hs_keccak_state *first, size_t index,
                     size_t byte);

/* 64 samples of NOISE, with `lift` added to the even ones. */
void hs_count_chunk(const hs_keccak_state *state, int16_t *noise, uint32_t lift);

/* Adds 64 samples to COEFFICIENTS, given the place of the first. */
void hs_add_chunk_1024(const hs_keccak_state *state, int16_t *first);
void hs_add_chunk_512(const hs_keccak_state *state, int16_t *first);

/* sum += a * secret, until the block runs out or `end` is reached. Returns where it stopped. */
int16_t *hs_add_chunk_product(const hs_keccak_state *state, int16_t *sum, const int16_t *secret,
                              const int16_t *end);
#endif

#endif
