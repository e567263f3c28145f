"""Tables for the WebAssembly SIMD kernels in wasm/core/tuned."""

from ..keccak import rho_offsets, round_constants
from ..modular import ROOTS, Q, centred, inverse, montgomery, reverse_bits, root_power
from ..text import c_array, defines


def quotient(factor: int) -> int:
    """factor / q as a Q15 fraction, to nearest: the second half of a Barrett factor."""
    return ((factor << 16) + Q) // (2 * Q)


def factor_defines(name: str, factor: int) -> dict[str, int]:
    return {name: factor, f"{name}_QUOTIENT": quotient(factor)}


def twiddles(n: int) -> list[int]:
    """Entry span + j serves offset j in the layer of that span. The n quotients follow."""
    spans = [1 << layer for layer in range(n.bit_length() - 1)]
    exponents = [(2 * j + 1) * n // (2 * span) for span in spans for j in range(span)]
    factors = [0] + [centred(root_power(n, exponent)) for exponent in exponents]
    return factors + [quotient(factor) for factor in factors]


def compaction(kept: int) -> list[int]:
    """The byte order that moves to the front those of four words whose bit is set in `kept`."""
    words = sorted(range(4), key=lambda word: not kept >> word & 1)
    return [2 * word + byte for word in words for byte in range(2)]


def files() -> dict[str, str]:
    constants = {"Q": Q, "Q_INVERSE": centred(inverse(Q, 1 << 16), 1 << 16)}
    constants |= {"ONE_QUOTIENT": quotient(1)} | factor_defines("MONTGOMERY_R", montgomery(1))
    transform = c_array(
        "static const uint8_t reversed_16", (reverse_bits(i, 16) for i in range(16))
    )
    for n in ROOTS:
        transform += defines(factor_defines(f"R_OVER_{n}", montgomery(inverse(n))))
        transform += c_array(f"static const _Alignas(16) int16_t twiddles_{n}", twiddles(n))
    return {
        "wasm_constants.h": defines(constants),
        "wasm_ntt_tables.h": transform,
        "wasm_compactions.h": c_array(
            "static const uint8_t compactions",
            (at for kept in range(16) for at in compaction(kept)),
        ),
        "wasm_keccak_tables.h": c_array("static const uint8_t rho", rho_offsets())
        + c_array(
            "static const int64_t iota", (centred(word, 1 << 64) for word in round_constants())
        ),
    }
