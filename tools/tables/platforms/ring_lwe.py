"""The Knuth-Yao trees of Ring-LWE encryption, in each form that a stage of the sampler reads."""

from decimal import Decimal, localcontext
from typing import NamedTuple

from ..text import c_array, defines

DIGITS = 60  # the matrices need 33
FIRST_LEVELS, SECOND_LEVELS = 8, 5
UNFINISHED = 0x80
MISS = -128


class Shape(NamedTuple):
    s: str
    rows: int
    columns: int


# The paper prints 11.31 for P1, but its authors' matrix is that of 11.32.
SHAPES = {"p1": Shape("11.32", 55, 109), "p2": Shape("12.18", 59, 106)}


def _pi() -> Decimal:
    """By Machin's formula."""

    def arccot(x: int) -> Decimal:
        return sum(
            (Decimal(-1) ** k / (k * 2 + 1) / x ** (2 * k + 1) for k in range(DIGITS)), Decimal()
        )

    return 16 * arccot(5) - 4 * arccot(239)


def columns_of(shape: Shape) -> list[int]:
    """Bit r of column c is the digit of weight 2^-(c + 1) in the chance of magnitude r."""
    with localcontext(prec=DIGITS):
        rate = _pi() / Decimal(shape.s) ** 2
        weights = [(2 if x else 1) * (-rate * x * x).exp() for x in range(2 * shape.rows)]
        rows = [int(weight / sum(weights) * 2**shape.columns) for weight in weights[: shape.rows]]
    return [
        sum((digits >> place & 1) << row for row, digits in enumerate(rows))
        for place in reversed(range(shape.columns))
    ]


def descend(columns: list[int], bits: int, distance: int = 0) -> int:
    """The magnitude that these bits lead to, or UNFINISHED plus the distance after them."""
    for level, column in enumerate(columns):
        distance = 2 * distance + (bits >> level & 1)
        leaves = [row for row in reversed(range(column.bit_length())) if column >> row & 1]
        if distance < len(leaves):
            return leaves[distance]
        distance -= len(leaves)
    return UNFINISHED + distance


def signed_sample(columns: list[int], byte: int) -> int:
    """Seven levels and then the sign, or MISS if the walk is longer."""
    magnitude = descend(columns[: FIRST_LEVELS - 1], byte)
    if magnitude >= UNFINISHED:
        return MISS
    return -magnitude if byte >> 7 else magnitude


def _tree(name: str, shape: Shape) -> str:
    columns = columns_of(shape)
    halves = [divmod(column, 1 << 32) for column in columns]
    short = next(level for level, (upper, _) in enumerate(halves) if upper)
    whole = [word for pair in halves for word in pair]
    first = [descend(columns[:FIRST_LEVELS], byte) for byte in range(1 << FIRST_LEVELS)]
    second = [
        descend(columns[FIRST_LEVELS : FIRST_LEVELS + SECOND_LEVELS], bits, distance)
        for distance in range(max(first) - UNFINISHED + 1)
        for bits in range(1 << SECOND_LEVELS)
    ]
    tables = {
        "whole": ("uint32_t", whole),
        "trimmed": ("uint32_t", whole[1 : 2 * short : 2] + whole[2 * short :]),
        "first": ("uint8_t", first),
        "second": ("uint8_t", second),
        "with_sign": ("int8_t", [signed_sample(columns, byte) for byte in range(256)]),
    }
    fields = {"rows": str(shape.rows), "columns": str(shape.columns), "short_columns": str(short)}
    fields |= {table: f"{table}_{name}" for table in tables}
    return (
        "".join(c_array(f"static const {c} {table}_{name}", v) for table, (c, v) in tables.items())
        + f"static const knuth_yao_tree tree_{name} = {{\n"
        + "".join(f"    .{field} = {value},\n" for field, value in fields.items())
        + "};\n"
    )


def files() -> dict[str, str]:
    constants = {
        "FIRST_LEVELS": FIRST_LEVELS,
        "SECOND_LEVELS": SECOND_LEVELS,
        "UNFINISHED": UNFINISHED,
        "MISS": MISS,
    }
    return {
        "knuth_yao_constants.h": defines(constants),
        "knuth_yao_trees.h": "".join(_tree(name, shape) for name, shape in SHAPES.items()),
    }
