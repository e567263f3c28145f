"""Tables that only the ladder's variants use. The rest are the paper set's."""

from ..modular import ROOTS, centred, inverse, root_power
from ..text import c_array
from .paper import omegas, psis


def _plain(n: int) -> str:
    return c_array(f"static const uint16_t plain_omegas_{n}", omegas(n)) + c_array(
        f"static const uint16_t plain_psis_{n}", psis(n)
    )


def _k_red(n: int) -> str:
    """Each twiddle is stored over 3, since K-RED multiplies by 3."""
    twiddles = (centred(psi * inverse(3)) for psi in psis(n))
    return c_array(f"static const int16_t k_red_twiddles_{n}", twiddles)


def _layer_roots(n: int) -> str:
    """The first twiddle of each layer, after -1: each is the square root of the one before."""
    roots = (root_power(n, n >> layer) for layer in range(n.bit_length()))
    return c_array(f"static const uint16_t layer_roots_{n}", roots)


def files() -> dict[str, str]:
    tables = {"plain": _plain, "k_red": _k_red, "layer_roots": _layer_roots}
    return {f"ladder_{name}.h": "".join(map(table, ROOTS)) for name, table in tables.items()}
