"""Tables for the Gaussian samplers of BLISS-B, in core/systems/bliss."""

from decimal import Decimal, localcontext
from math import comb, factorial

from ..modular import Q, centred, inverse, reverse_bits
from ..text import c_array, defines

DIGITS = 60
SCALE_BITS = 76
DEGREE = 10
TAYLOR_DEGREE = 24
N = 512
FACTOR = -(1 << 32)  # of a spectrum

# For each sigma: the bits of a trial's uniform offset, and the multiplier of the table search.
SAMPLERS = {215: (7, 11), 107: (6, 8), 250: (7, 11), 271: (7, 11)}


def tails(variance: Decimal, weight_of_zero: Decimal) -> list[int]:
    """2^64 times the chance that x > 0, 1, 2, ... for a Gaussian on x >= 0, until that is 0."""
    reach = int(14 * variance.sqrt())
    weights = [(-x * x / (2 * variance)).exp() for x in range(1, reach)]
    total = weight_of_zero + sum(weights)
    scaled = (round(sum(weights[x:]) / total * 2**64) for x in range(len(weights)))
    return [tail for tail in scaled if tail > 0]


def chebyshev(degree: int) -> list[int]:
    """The coefficients of T(2x - 1), lowest first. It stays within 1 on [0, 1]."""
    return [
        (-1) ** (degree - k) * (degree * comb(degree + k, 2 * k) * 4**k // (degree + k))
        for k in range(degree + 1)
    ]


def power_of_two() -> list[int]:
    """2^x on [0, 1], times 2^62, highest power first: Taylor's series, economised."""
    terms = [Decimal(2).ln() ** k / factorial(k) for k in range(TAYLOR_DEGREE + 1)]
    for degree in range(TAYLOR_DEGREE, DEGREE, -1):
        ripple = chebyshev(degree)
        share = terms.pop() / ripple.pop()
        terms = [term - share * part for term, part in zip(terms, ripple, strict=True)]
    return [round(term * 2**62) for term in reversed(terms)]


def words(declaration: str, values: list[int]) -> str:
    return c_array(declaration, (f"{value:#018x}" for value in values))


def strip_tails(sigma: int) -> list[int]:
    return tails(Decimal(sigma) ** 2 / 4 ** SAMPLERS[sigma][0], Decimal(1))


def scan_shapes() -> dict[str, int]:
    """The two lengths to which assembly unrolls its scan, and how many entries exceed a word."""
    tables = sorted(map(strip_tails, SAMPLERS), key=len)
    shapes: dict[str, int] = {}
    for name, count in (("LEAST", len(tables[0])), ("MOST", len(tables[-1]))):
        long = max(sum(tail >> 32 > 0 for tail in table) for table in tables if len(table) <= count)
        shapes |= {f"BLISS_{name}_COUNT": count, f"BLISS_{name}_LONG": long + long % 2}
    return shapes


def gaussian(sigma: int, offset_bits: int, multiplier: int) -> str:
    variance = Decimal(sigma) ** 2
    strips, shapes = strip_tails(sigma), scan_shapes()
    most_excess = 2 * (2 * len(strips) + 1) * 4**offset_bits
    if len(strips) > shapes["BLISS_LEAST_COUNT"]:
        strips += [0] * (shapes["BLISS_MOST_COUNT"] - len(strips))
    narrow = tails(variance / (1 + multiplier**2), Decimal("0.5"))
    scale = round(2**SCALE_BITS / (2 * variance * Decimal(2).ln()))
    if most_excess * scale >> SCALE_BITS >= 32:
        raise ValueError(f"A trial's weight at sigma = {sigma} can need too long a shift.")
    fields = [f"{scale:#x}", f"strips_{sigma}", len(strips), offset_bits]
    search = [f"narrow_{sigma}", len(narrow), multiplier]
    return (
        words(f"static const uint64_t strips_{sigma}", strips)
        + words(f"static const uint64_t narrow_{sigma}", narrow)
        + f"#define GAUSSIAN_{sigma} {{{', '.join(map(str, fields))}}}\n"
        + f"#define SEARCH_{sigma} {{{', '.join(map(str, search))}}}\n"
    )


def files() -> dict[str, str]:
    with localcontext(prec=DIGITS):
        constants = {
            "BLISS_SCALE_BITS": SCALE_BITS,
            "BLISS_DEGREE": DEGREE,
            "BLISS_Q_INVERSE": inverse(Q, 1 << 32),
            "BLISS_FACTOR": centred(FACTOR),
            "BLISS_FACTOR_SQUARED": centred(FACTOR**2),
            "BLISS_LN_2": round(Decimal(2).ln() * 2**32),
        }
        return {
            "bliss_constants.h": defines(constants | scan_shapes()),
            "bliss_tables.h": '#include "systems/bliss/levels.h"\n'
            + words("const uint64_t hs_bliss_power_of_two", power_of_two())
            + c_array("const uint16_t hs_bliss_reversed", (reverse_bits(i, N) for i in range(N)))
            + "".join(gaussian(sigma, *shape) for sigma, shape in SAMPLERS.items()),
        }
