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
#define UNROLLED _Pragma("GCC unroll 5")

static inline uint64_t rotate(uint64_t lane, unsigned left)
{
    return lane << left | lane >> (-left & 63);
}

void hs_keccak_permute(hs_keccak_state *state)
{
    uint64_t *lanes = state->lanes;
    uint64_t parity[5];
    uint64_t moved[25];
    for (int round = 0; round < ROUNDS; round++) {
        UNROLLED
        for (int x = 0; x < 5; x++) {
            parity[x] = lanes[x] ^ lanes[x + 5] ^ lanes[x + 10] ^ lanes[x + 15] ^ lanes[x + 20];
        }
        UNROLLED
        for (int x = 0; x < 5; x++) {
            uint64_t theta = parity[(x + 4) % 5] ^ rotate(parity[(x + 1) % 5], 1);
            UNROLLED
            for (int y = 0; y < 5; y++) {
                int pi = y + 5 * ((2 * x + 3 * y) % 5);
                moved[pi] = rotate(lanes[x + 5 * y] ^ theta, rho[x + 5 * y]);
            }
        }
        UNROLLED
        for (int row = 0; row < 25; row += 5) {
            UNROLLED
            for (int x = 0; x < 5; x++) {
                uint64_t chi = ~moved[row + (x + 1) % 5] & moved[row + (x + 2) % 5];
                lanes[row + x] = moved[row + x] ^ chi;
            }
        }
        lanes[0] ^= iota[round];
    }
    hs_erase(moved, sizeof moved);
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
