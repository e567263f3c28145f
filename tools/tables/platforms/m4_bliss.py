"""The twiddles of the pass that lets the Cortex-M4's transform take BLISS-B's wide inputs."""

from ..modular import plantard, root_power
from ..text import assembly_table
from .m4 import forward_layer, small_root, twiddle

N = 512


def files() -> dict[str, str]:
    """Each lane leaves with the factor that the transform's own first pass would give it."""
    scales = small_root(N)
    words = [
        twiddle(root_power(N, N // 2)),
        *map(plantard, scales),
        *forward_layer(N, 2, 0, 0, scales),
        *forward_layer(N, 2, 0, 0),
        *forward_layer(N, 2, 0, 1, scales),
        *forward_layer(N, 2, 0, 2),
    ]
    return {"m4_bliss.inc": assembly_table("wide_twiddles", words)}
