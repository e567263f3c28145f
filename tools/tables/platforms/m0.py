"""Tables for the tuned Cortex-M0 kernels, each in the order in which its loop reads it."""

from collections.abc import Iterator
from fractions import Fraction

from ..keccak import interleave, rho_offsets, round_constants
from ..modular import ROOTS, Q, centred, inverse, reverse_bits, root_power
from ..text import assembly_table, defines

TURN = 1 << 32
UNIT = TURN // Q + 1  # 1 / q of a turn, rounded up
SPECTRUM_FACTOR = -TURN  # which the reduction of a product cancels


def _over_q(numerator: int) -> int:
    return centred(numerator * inverse(Q, TURN), TURN)


def twiddle(factor: int) -> int:
    """For `multiply`, which needs a numerator in [3q, 4q)."""
    return _over_q(-factor * TURN % Q + 3 * Q)


def small_twiddle(factor: int) -> int:
    """For `reduce_signed`, which needs a small numerator."""
    return _over_q(centred(-factor * TURN))


def forward(n: int) -> Iterator[int]:
    def at(span: int, offset: int) -> int:
        return root_power(n, (2 * offset + 1) * n // (2 * span))

    first, of_sum, of_difference = at(1, 0), at(2, 0), at(2, 1)
    for factor in (of_sum, of_sum * first, of_difference, -of_difference * first, 1, first):
        yield small_twiddle(factor * SPECTRUM_FACTOR)
    for span in (4, 16, 64, 256):
        for low in range(0, span, 2):
            places = [(span, low), (2 * span, low), (2 * span, low + span)]
            for layer, offset in places if 2 * span < n else places[:1]:
                yield from (twiddle(at(layer, offset + lane)) for lane in (0, 1))


def _block_twiddles(n: int, block: int) -> list[int]:
    """Those of a block of the cyclic inverse transform, and of its two halves."""
    blocks = (block, 2 * block, 2 * block + 1)
    return [twiddle(root_power(n, -2 * reverse_bits(each, n // 2))) for each in blocks]


def inverse_blocks(n: int) -> Iterator[int]:
    for block in range(n // 16):
        yield from _block_twiddles(n, block)


def twist(n: int) -> Iterator[int]:
    for block in range(n // 4):
        yield from _block_twiddles(n, block)
        for place in range(4 * block, 4 * block + 4):
            yield twiddle(inverse(n) * root_power(n, -reverse_bits(place, n)))


def threshold(limit: int, steps_a_turn: int, d: int) -> int:
    """Half a step below `limit` steps, for a sum of d distances, which is halved if d is 4."""
    return round((limit - Fraction(1, 2)) * TURN / steps_a_turn / (d // 2))


CONSTANTS = {
    "Q": Q,
    "Q_INVERSE": inverse(Q, TURN),
    "UNIT": UNIT,
    # These two serve D = 2 as well: the limits halve with D, and the sum is then not halved.
    "REC_THRESHOLD": threshold(8 * Q, 8 * Q, 4),
    "HELP_REC_THRESHOLD": threshold(2 * Q, 2 * Q, 4),
    "REVEAL_THRESHOLD_4": threshold(Q, Q, 4),
    "REVEAL_THRESHOLD_2": threshold(Q // 2, Q, 2),
    "COMPRESS_ROUNDING": round((Q // 2 + Fraction(1, 2)) * TURN / (8 * Q)),
}


def _rho_rows() -> str:
    """For each row after pi, the rotations of the lanes that arrive in it."""
    rho = rho_offsets()
    rows = ([rho[(x + 3 * y) % 5 + 5 * x] for x in range(5)] for y in range(5))
    return "".join(
        f"#define RHO_INTO_ROW_{y} {', '.join(map(str, row))}\n" for y, row in enumerate(rows)
    )


def files() -> dict[str, str]:
    iota = (half for constant in round_constants() for half in interleave(constant))
    reversal = (reverse_bits(index, 64) for index in range(64))
    return {
        "m0_constants.h": defines(CONSTANTS) + _rho_rows(),
        "m0_keccak.inc": assembly_table("iota", iota),
        "m0_forward.inc": "".join(assembly_table(f"forward_{n}", forward(n)) for n in ROOTS),
        "m0_inverse.inc": assembly_table("reversed_six_bits", reversal, ".byte")
        + "".join(assembly_table(f"inverse_{n}", inverse_blocks(n)) for n in ROOTS)
        + "".join(assembly_table(f"twist_{n}", twist(n)) for n in ROOTS),
    }
