"""Constants and tables of the tuned set for the Cortex-M4, in the order that its kernels read."""

from collections.abc import Iterator

from ..keccak import interleave, round_constants
from ..modular import ROOTS, Q, centred, inverse, montgomery, plantard, reverse_bits, root_power
from ..text import assembly_table, defines

NOISE_K = {1024: 16, 512: 24}
SPECTRUM_FACTOR = -(1 << 32)  # which one multiplication by 1/q mod 2^32 takes out again
LIFTED = 1 << 15


def twiddle(factor: int) -> int:
    """A butterfly subtracts its product from the first word, so its factor is negated."""
    return plantard(-factor)


def lanes(low: int, high: int) -> int:
    return low & 0xFFFF | (high & 0xFFFF) << 16


def small_root(n: int) -> tuple[int, int]:
    """The least (low, high) whose ratio high / low is the first layer's twiddle."""
    pairs = ((low, centred(low * root_power(n, n // 2))) for low in range(1, Q))
    return min(pairs, key=lambda pair: pair[0] + abs(pair[1]))


def forward_layer(
    n: int, stride: int, place: int, layer: int, scales: tuple[int, int] = (1, 1)
) -> list[int]:
    """A layer's twiddles, two a word, for words `stride` entries apart from entry `place` on."""
    span = stride << layer
    return [
        twiddle(root_power(n, (2 * (entry + lane) + 1) * n // (2 * span)) * scale)
        for entry in range(place, span, stride)
        for lane, scale in enumerate(scales)
    ]


def forward_pass(n: int, stride: int) -> Iterator[int]:
    for place in range(0, stride, 2):
        for layer in range(3):
            yield from forward_layer(n, stride, place, layer)


def rescaling_pass(n: int) -> Iterator[int]:
    """The second pass, which trades each lane's factor from the first for SPECTRUM_FACTOR."""
    low, high = (SPECTRUM_FACTOR * inverse(factor) for factor in small_root(n))
    for place in range(0, 16, 2):
        yield from (plantard(low), plantard(high))
        yield from forward_layer(n, 16, place, 0, (low, high))
        yield from forward_layer(n, 16, place, 0)
        yield from forward_layer(n, 16, place, 1, (low, high))
        if n == 1024:
            yield from forward_layer(n, 16, place, 2)


def forward_tables(n: int) -> str:
    root = lanes(*small_root(n))
    addends = [centred(lift - NOISE_K[n] * root, 1 << 32) for lift in (LIFTED, Q)]
    return (
        assembly_table(f"ntt_first_{n}", [root, *addends, *forward_pass(n, 2)])
        + assembly_table(f"ntt_second_{n}", rescaling_pass(n))
        + assembly_table(f"ntt_third_{n}", forward_pass(n, n // 8))
        + f"ntt_end_{n}:\n"
    )


def inverse_factor(n: int, block: int) -> int:
    """In every layer of the cyclic transform, a block's twiddle depends on its number alone."""
    return root_power(n, -2 * reverse_bits(block, n // 2))


def inverse_layers(n: int, block: int) -> list[int]:
    """The twiddles of a block, its halves and its quarters."""
    blocks = [block, 2 * block, 2 * block + 1, *(4 * block + quarter for quarter in (0, 2, 1, 3))]
    return [twiddle(inverse_factor(n, each)) for each in blocks]


def twist_weights(n: int, word: int) -> Iterator[int]:
    """For each lane, the weights of both lanes in it: last layer, twist and scale at once."""
    for lane, sign in enumerate((1, -1)):
        twist = root_power(n, -reverse_bits(2 * word + lane, n)) * inverse(n * SPECTRUM_FACTOR)
        yield lanes(montgomery(twist), montgomery(twist * sign * inverse_factor(n, word)))


def inverse_table(n: int) -> Iterator[int]:
    yield from (plantard(1), inverse(-Q, 1 << 16))
    yield from inverse_layers(n, 0)
    for block in range(n // 128):
        yield from inverse_layers(n, block)
    for block in range(n // 16):
        yield from inverse_layers(n, block)
        for word in range(8 * block, 8 * block + 8):
            yield from twist_weights(n, word)


def constants() -> dict[str, int]:
    reciprocal = round((1 << 32) / Q)
    return {
        "Q": Q,
        "Q_INVERSE": inverse(Q, 1 << 32),
        "HALF_STEP": (1 << 31) // Q,
        "RECIPROCAL": reciprocal,
        "RECIPROCAL_ERROR": abs(reciprocal * Q - (1 << 32)),
        "PLANTARD_ONE": plantard(1),
        "UNIFORM_LIMIT": (1 << 16) // Q * Q,
        "SMALL_ROOT_WEIGHT": max(sum(map(abs, small_root(n))) for n in ROOTS),
    }


def files() -> dict[str, str]:
    halves = [half for constant in round_constants() for half in interleave(constant)]
    return {
        "m4_constants.h": defines(constants()),
        "m4_iota.inc": assembly_table("iota", halves),
        "m4_ntt.inc": "".join(map(forward_tables, ROOTS)),
        "m4_intt.inc": "".join(assembly_table(f"intt_{n}", inverse_table(n)) for n in ROOTS),
    }
