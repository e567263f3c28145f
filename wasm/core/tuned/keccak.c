/* Keccak-f[1600] in 64-bit scalars: one state gains nothing from vectors, whose lanes must all
 * rotate alike. Lane (x, y) is lanes[x + 5y].
 *
 * Given 25 variables, an engine with a dozen registers spends much of its time spilling. So rounds
 * pass between two states in memory, a row at a time, and `volatile` keeps them there. */
#include "lanes.h"
#include "set/kernels.h"
#include "wasm_keccak_tables.h"

#include <string.h>

#define ROUNDS 24

/* Between rounds these lanes are held inverted, which removes most of chi's NOTs: the "lane
 * complementing" of the Keccak team's implementation overview. Every test of it is constant. */
#define INVERTED (1 << 1 | 1 << 2 | 1 << 8 | 1 << 12 | 1 << 17 | 1 << 20)

INLINE bool is_inverted(int lane)
{
    return INVERTED >> lane & 1;
}

INLINE bool parity_is_inverted(int x)
{
    return __builtin_parity(INVERTED >> x & 0x108421);
}

/* The stored bits of a value, which may be its inverse. */
typedef struct {
    uint64_t bits;
    bool inverted;
} held;

INLINE uint64_t bits_as(held value, bool inverted)
{
    return value.inverted == inverted ? value.bits : ~value.bits;
}

/* a ^ (~b & c), by whichever of De Morgan's two forms needs no NOT of a. */
INLINE uint64_t chi(held a, held b, held c, bool inverted)
{
    if (a.inverted == inverted) {
        return a.bits ^ (bits_as(b, true) & bits_as(c, false));
    }
    return a.bits ^ (bits_as(b, false) | bits_as(c, true));
}

/* Stores a lane and counts it into its column's parity, which saves loading it once more. */
INLINE void put(volatile uint64_t *to, uint64_t parity[5], int lane, uint64_t bits)
{
    to[lane] = bits;
    parity[lane % 5] = lane < 5 ? bits : parity[lane % 5] ^ bits;
}

INLINE void keccak_round(volatile uint64_t *to, const volatile uint64_t *from, uint64_t parity[5],
                         uint64_t constant)
{
    held theta[5];
    UNROLLED
    for (int x = 0; x < 5; x++) {
        const int left = (x + 4) % 5;
        const int right = (x + 1) % 5;
        theta[x] = (held){parity[left] ^ __builtin_rotateleft64(parity[right], 1),
                          parity_is_inverted(left) != parity_is_inverted(right)};
    }
    UNROLLED
    for (int y = 0; y < 5; y++) {
        held row[5];
        UNROLLED
        for (int x = 0; x < 5; x++) {
            const int column = (x + 3 * y) % 5;
            const int source = column + 5 * x; /* pi, backwards */
            row[x] = (held){__builtin_rotateleft64(from[source] ^ theta[column].bits, rho[source]),
                            is_inverted(source) != theta[column].inverted};
        }
        UNROLLED
        for (int x = 0; x < 5; x++) {
            const int lane = x + 5 * y;
            uint64_t bits = chi(row[x], row[(x + 1) % 5], row[(x + 2) % 5], is_inverted(lane));
            put(to, parity, lane, lane == 0 ? bits ^ constant : bits);
        }
    }
}

void hs_keccak_permute(hs_keccak_state *state)
{
    static uint64_t work[2][25]; /* a fixed address takes no register */
    uint64_t parity[5];
    UNROLLED
    for (int lane = 0; lane < 25; lane++) {
        put(work[0], parity, lane, bits_as((held){state->lanes[lane], false}, is_inverted(lane)));
    }
    for (int round = 0; round < ROUNDS; round += 2) {
        keccak_round(work[1], work[0], parity, iota[round]);
        keccak_round(work[0], work[1], parity, iota[round + 1]);
    }
    const volatile uint64_t *result = work[0];
    UNROLLED
    for (int lane = 0; lane < 25; lane++) {
        state->lanes[lane] = bits_as((held){result[lane], is_inverted(lane)}, false);
    }
    hs_erase(work, sizeof work);
}

/* WebAssembly is little-endian, so the lanes are the bytes. */
void hs_keccak_xor_lanes(hs_keccak_state *state, const uint8_t *bytes, size_t lanes)
{
    for (size_t i = 0; i < lanes; i++) {
        uint64_t lane;
        memcpy(&lane, bytes + sizeof lane * i, sizeof lane);
        state->lanes[i] ^= lane;
    }
}

void hs_keccak_read_lanes(const hs_keccak_state *state, uint8_t *bytes, size_t lanes)
{
    memcpy(bytes, state->lanes, lanes * sizeof *state->lanes);
}
