/* Keccak-f[1600] as FIPS 202 describes it. Lane (x, y) is lanes[x + 5y]. */
#include "portable/fields.h"
#include "set/kernels.h"

#define ROUNDS 24

static const uint8_t rho[25] = {0,  1,  62, 28, 27, 36, 44, 6,  55, 20, 3,  10, 43,
                                25, 39, 41, 45, 15, 21, 8,  18, 2,  61, 56, 14};

static const uint64_t iota[ROUNDS] = {
    0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000,
    0x000000000000808b, 0x0000000080000001, 0x8000000080008081, 0x8000000000008009,
    0x000000000000008a, 0x0000000000000088, 0x0000000080008009, 0x000000008000000a,
    0x000000008000808b, 0x800000000000008b, 0x8000000000008089, 0x8000000000008003,
    0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
    0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008,
};

/* Unrolling turns every index and rotation below into a constant. */
#define UNROLLED _Pragma("GCC unroll 25")

static inline uint64_t rotate(uint64_t lane, unsigned left)
{
    return lane << left | lane >> (-left & 63);
}

static void theta(uint64_t *lanes)
{
    uint64_t parity[5];
    UNROLLED
    for (int x = 0; x < 5; x++) {
        parity[x] = lanes[x] ^ lanes[x + 5] ^ lanes[x + 10] ^ lanes[x + 15] ^ lanes[x + 20];
    }
    UNROLLED
    for (int i = 0; i < 25; i++) {
        lanes[i] ^= parity[(i + 4) % 5] ^ rotate(parity[(i + 1) % 5], 1);
    }
}

/* Pi moves 24 lanes round one cycle, so it works in place. */
static void rho_and_pi(uint64_t *lanes)
{
    uint64_t carried = lanes[1];
    int from = 1;
    UNROLLED
    for (int moved = 0; moved < 24; moved++) {
        int x = from % 5;
        int y = from / 5;
        int to = y + 5 * ((2 * x + 3 * y) % 5);
        uint64_t displaced = lanes[to];
        lanes[to] = rotate(carried, rho[from]);
        carried = displaced;
        from = to;
    }
}

static void chi(uint64_t *lanes)
{
    for (int y = 0; y < 5; y++) {
        uint64_t *row = &lanes[5 * y];
        const uint64_t old[5] = {row[0], row[1], row[2], row[3], row[4]};
        UNROLLED
        for (int x = 0; x < 5; x++) {
            row[x] = old[x] ^ (~old[(x + 1) % 5] & old[(x + 2) % 5]);
        }
    }
}

void hs_keccak_permute(hs_keccak_state *state)
{
    for (int round = 0; round < ROUNDS; round++) {
        theta(state->lanes);
        rho_and_pi(state->lanes);
        chi(state->lanes);
        state->lanes[0] ^= iota[round];
    }
}

void hs_keccak_xor_lanes(hs_keccak_state *state, const uint8_t *bytes, size_t lanes)
{
    for (size_t i = 0; i < lanes; i++, bytes += 8) {
        state->lanes[i] ^= load32(bytes) | (uint64_t)load32(bytes + 4) << 32;
    }
}

void hs_keccak_read_lanes(const hs_keccak_state *state, uint8_t *bytes, size_t lanes)
{
    for (size_t i = 0; i < lanes; i++, bytes += 8) {
        store32(bytes, (uint32_t)state->lanes[i]);
        store32(bytes + 4, (uint32_t)(state->lanes[i] >> 32));
    }
}
