"""Constants and tables of the tuned set for the Cortex-M4."""

from ..keccak import interleave, round_constants
from ..text import assembly_table


def files() -> dict[str, str]:
    halves = [half for constant in round_constants() for half in interleave(constant)]
    return {"m4_iota.inc": assembly_table("iota", halves)}
