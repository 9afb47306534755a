"""Vector and bit operations for compiled code, which LLVM lowers to AVX2, NEON or plain code.

Import them from here. What you get are stand-ins, so that a kernel's module can be imported without
Numba; the files of this package, which define and describe them, are read once a kernel compiles.
"""

import functools
import importlib
from typing import Any

Vector = Any  # for annotations

_NAMES = {
    "vector": "splat vector_of zeros lane lane_numbers from_next from_previous equal greater "
    "maximum average signed_shift nonzero_lanes lane_counts lane_sum count running_sum "
    "running_max select lowest_bit bit_count int64 uint64",
    "access": "load store peek exchange fetch_add release prefetch",
    "reductions": "totals tallies digest pair_products rectified",
}


class _StandIn:
    def __init__(self, module: str, name: str) -> None:
        self._module, self._name = module, name

    @functools.cached_property
    def _numba_type_(self) -> Any:
        from numba.core.registry import cpu_target

        defined = getattr(importlib.import_module(f"{__name__}.{self._module}"), self._name)
        cpu_target.target_context.refresh()  # so that it learns of the vectors' operators
        return cpu_target.typing_context.resolve_value_type(defined)


def __getattr__(name: str) -> Any:
    for module, names in _NAMES.items():
        if name in names.split():
            return _StandIn(module, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
