"""Tables for Ring-LWE encryption's transforms on the Cortex-M4, in the order that they are read."""

from collections.abc import Iterator
from typing import NamedTuple

from ..modular import inverse, plantard
from ..text import c_array, defines


class Ring(NamedTuple):
    n: int
    q: int
    root: int  # of order 2n


RINGS = {"P1": Ring(256, 7681, 1065), "P2": Ring(512, 12289, 10968)}


def twiddles(ring: Ring, is_inverse: bool) -> Iterator[int]:
    """The forward transform holds the twist. The inverse is cyclic, and leaves it for later."""
    n, q, root = ring

    def at(span: int, offset: int) -> int:
        exponent = (-2 * offset if is_inverse else 2 * offset + 1) * n // (2 * span)
        return plantard(-pow(root, exponent, q), q)

    yield at(1, 0)
    for stride, end in ((2, 16), (16, n // 8), (n // 8, n)):
        spans = [span for span in (stride, 2 * stride, 4 * stride) if span < end]
        for place in range(0, stride, 2):
            for span in spans:
                yield from (
                    at(span, low + lane) for low in range(place, span, stride) for lane in (0, 1)
                )


def twists(ring: Ring) -> Iterator[int]:
    """For each coefficient, root^-j / n as a 32-bit fraction of q."""
    n, q, root = ring
    return (((pow(root, -j, q) * inverse(n, q) % q << 32) + q // 2) // q for j in range(n))


def files() -> dict[str, str]:
    constants, tables = "", ""
    for name, ring in RINGS.items():
        constants += defines(
            {f"{name}_N": ring.n, f"{name}_Q": ring.q, f"{name}_ONE": plantard(1, ring.q)}
        )
        tables += c_array(f"static const int32_t forward_{name.lower()}", twiddles(ring, False))
        tables += c_array(f"static const int32_t inverse_{name.lower()}", twiddles(ring, True))
        tables += c_array(f"static const uint32_t twists_{name.lower()}", twists(ring))
    return {"m4_ring_lwe_constants.h": constants, "m4_ring_lwe_tables.h": tables}
