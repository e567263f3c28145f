#include "systems/ake/transcript.h"

#include <string.h>

#define RATE         HS_TRANSCRIPT_RATE
#define DIGEST_BYTES 32
#define SHA3_SUFFIX  0x06

static void absorb(hs_keccak_state *state, const uint8_t *block)
{
    hs_keccak_xor_lanes(state, block, RATE / 8);
    hs_keccak_permute(state);
}

void hs_transcript_add(hs_transcript *transcript, const uint8_t *piece, size_t bytes)
{
    for (size_t room = RATE - transcript->waiting_bytes; bytes >= room; room = RATE) {
        if (room == RATE) {
            absorb(&transcript->state, piece);
        } else {
            memcpy(transcript->waiting + RATE - room, piece, room);
            absorb(&transcript->state, transcript->waiting);
            transcript->waiting_bytes = 0;
        }
        piece += room;
        bytes -= room;
    }
    memcpy(transcript->waiting + transcript->waiting_bytes, piece, bytes);
    transcript->waiting_bytes += bytes;
}

void hs_transcript_digest(const hs_transcript *transcript, uint8_t *digest)
{
    hs_transcript copy = *transcript;
    memset(copy.waiting + copy.waiting_bytes, 0, RATE - copy.waiting_bytes);
    copy.waiting[copy.waiting_bytes] = SHA3_SUFFIX;
    copy.waiting[RATE - 1] |= 0x80;
    absorb(&copy.state, copy.waiting);
    hs_keccak_read_lanes(&copy.state, digest, DIGEST_BYTES / 8);
    hs_erase(&copy, sizeof copy);
}
