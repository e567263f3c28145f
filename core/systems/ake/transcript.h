/* SHA3-256 of a text that comes in pieces. Taking a digest leaves it open for more, so two hashes
 * with a common prefix absorb that prefix once. */
#ifndef HS_AKE_TRANSCRIPT_H
#define HS_AKE_TRANSCRIPT_H

#include "set/kernels.h"

#define hs_transcript_add    HS_IN_SET(transcript_add)
#define hs_transcript_digest HS_IN_SET(transcript_digest)

#define HS_TRANSCRIPT_RATE 136

/* All zeros is the empty text. */
typedef struct {
    hs_keccak_state state;
    uint8_t waiting[HS_TRANSCRIPT_RATE];
    size_t waiting_bytes;
} hs_transcript;

/* A piece's address and length are multiples of 4. */
void hs_transcript_add(hs_transcript *transcript, const uint8_t *piece, size_t bytes);

/* 32 bytes, aligned to 4. */
void hs_transcript_digest(const hs_transcript *transcript, uint8_t *digest);

#endif
