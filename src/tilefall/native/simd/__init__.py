"""Vector (SIMD) and bit operations for kernels. LLVM lowers them to AVX2, NEON or plain code.

A *vector* is a fixed number of whole numbers, its *lanes*. vector.py defines the type and its
operators, and the files named below define and describe the functions.

Import the functions from here and not from those files. What you get are lazy stand-ins, so that a
kernel's module can be imported without Numba. The real function is loaded once a kernel compiles.
"""

import functools
import importlib
from typing import Any

Vector = Any  # for annotations

_NAMES_BY_MODULE = {
    "operations": "splat vector_of zeros lane lane_numbers from_next from_previous equal greater "
    "maximum average signed_shift nonzero_lanes lane_counts lane_sum count running_sum "
    "running_max select lowest_bit bit_count int64 uint64",
    "access": "load store peek exchange fetch_add release prefetch",
    "reductions": "totals popcounts digest pair_products clipped_relu",
}


class _StandIn:
    def __init__(self, module: str, name: str) -> None:
        self._module = module
        self._name = name

    @functools.cached_property
    def _numba_type_(self) -> Any:
        """Numba reads this when it meets the object in a function that it is compiling."""
        from numba.core.registry import cpu_target

        function = getattr(importlib.import_module(f"{__name__}.{self._module}"), self._name)
        cpu_target.target_context.refresh()  # so that it learns of the vectors' operators
        return cpu_target.typing_context.resolve_value_type(function)


def __getattr__(name: str) -> Any:
    for module, names in _NAMES_BY_MODULE.items():
        if name in names.split():
            return _StandIn(module, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
