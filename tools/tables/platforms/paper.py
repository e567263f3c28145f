"""Constants and tables of the paper set: unsigned Montgomery arithmetic with R = 2^18."""

from itertools import count

from ..modular import ROOTS, Q, inverse, reverse_bits, root_power
from ..text import c_array, defines

R_BITS = 18
R = 1 << R_BITS
REDUCED_MAX = (1 << 14) - 1


def omegas(n: int, sign: int = 1) -> list[int]:
    """The first n/2 powers of omega = psi^2, or of its inverse, in bit-reversed order."""
    return [root_power(n, sign * 2 * reverse_bits(i, n // 2)) for i in range(n // 2)]


def psis(n: int) -> list[int]:
    """The first n powers of psi, the root of order 2n, in bit-reversed order."""
    return [root_power(n, reverse_bits(i, n)) for i in range(n)]


def _constants() -> str:
    barrett_fails = next(x for x in count() if x - (5 * x >> 16) * Q > REDUCED_MAX)
    return defines(
        {
            "Q": Q,
            "R_BITS": R_BITS,
            "R_MOD_Q": R % Q,
            "R_SQUARED": R * R % Q,
            "MINUS_Q_INVERSE": inverse(-Q, R),
            "REDUCED_MAX": REDUCED_MAX,
            "MONTGOMERY_LIMIT": (1 << 32) - 1 - (R - 1) * Q,
            "BARRETT_LIMIT": barrett_fails - 1,
        }
    )


def _tables(n: int) -> str:
    factors = {
        "omegas": omegas(n),
        "inverse_omegas": omegas(n, -1),
        "psis": psis(n),
        "inverse_psis": [root_power(n, -i) * inverse(n) for i in range(n)],
    }
    tables = {name: [factor * R % Q for factor in table] for name, table in factors.items()}
    pairs = ((i, reverse_bits(i, n)) for i in range(n))
    tables["swaps"] = [index for i, j in pairs if i < j for index in (i, j)]
    return "".join(
        c_array(f"static _Alignas(4) const uint16_t hs_paper_{name}_{n}", table)
        for name, table in tables.items()
    )


def files() -> dict[str, str]:
    return {"paper_constants.h": _constants(), "paper_tables.h": "".join(map(_tables, ROOTS))}
