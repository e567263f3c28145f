"""Numbers as C and assembly source."""

from collections.abc import Iterable, Mapping

PER_LINE = 8


def _lines(values: Iterable[int | str]) -> list[str]:
    numbers = [str(value) for value in values]
    return [", ".join(numbers[at : at + PER_LINE]) for at in range(0, len(numbers), PER_LINE)]


def defines(constants: Mapping[str, int]) -> str:
    """Preprocessor constants, which C and assembly can both read."""
    return "".join(f"#define {name} ({value})\n" for name, value in constants.items())


def c_array(declaration: str, values: Iterable[int | str]) -> str:
    """The declaration is all before the brackets, such as "static const int16_t powers"."""
    rows = "".join(f"    {line},\n" for line in _lines(values))
    return f"{declaration}[] = {{\n{rows}}};\n"


def assembly_table(label: str, values: Iterable[int], directive: str = ".word") -> str:
    """A word-aligned table in the current section."""
    rows = "".join(f"    {directive} {line}\n" for line in _lines(values))
    return f"    .balign 4\n{label}:\n{rows}"
