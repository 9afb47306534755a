"""Making object code for this machine's CPU, and loading it. This needs llvmlite but not Numba."""

import functools
import os
from typing import Any

from llvmlite import binding as llvm

from tilefall.native.calling import SYMBOL

_OPTIMIZATION_LEVEL = 3
_SETTINGS_THAT_CHANGE_NO_CODE = "NUMBA_CACHE_DIR", "NUMBA_DISABLE_JIT", "NUMBA_NUM_THREADS"
_loaders: list[Any] = []  # kept forever, since code lives only as long as what loaded it


@functools.cache
def description() -> str:
    """All that decides which instructions a kernel is compiled to: the CPU and Numba's settings."""
    cpu = llvm.get_process_triple(), llvm.get_host_cpu_name()
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot tell on some systems, and Numba then asks for none
        features = ""
    settings = sorted(
        (name, value)
        for name, value in os.environ.items()
        if name.startswith("NUMBA_") and name not in _SETTINGS_THAT_CHANGE_NO_CODE
    )
    return repr((cpu, features, settings))


def _target_machine(cpu: str = "", features: str = "") -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    # The relocation model that LLVM's loader needs, as in Numba.
    if target.name.startswith("x86"):
        relocation = "static"
    elif "ppc" in target.name:
        relocation = "pic"
    else:
        relocation = "default"
    return target.create_target_machine(
        cpu, features, _OPTIMIZATION_LEVEL, relocation, "jitdefault", jit=True
    )


def optimize(module: Any, target: Any) -> None:
    """Optimize an LLVM module in place, with the same options as Numba."""
    tuning = llvm.create_pipeline_tuning_options(_OPTIMIZATION_LEVEL)
    tuning.loop_vectorization = True
    tuning.slp_vectorization = False
    builder = llvm.create_pass_builder(target, tuning)
    builder.getModulePassManager().run(module, builder)


def emit(module: Any, cpu: str, features: str, optimizing: bool) -> bytes:
    """The object file of an LLVM module."""
    target = _target_machine(cpu, features)
    if optimizing:
        optimize(module, target)
    return target.emit_object(module)


def load(code: bytes) -> int:
    """Load the object file `code`, and return the address of the function that it exports."""
    loader = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target_machine())
    loader.add_object_file(llvm.ObjectFileRef.from_data(code))
    loader.finalize_object()
    _loaders.append(loader)
    return loader.get_function_address(SYMBOL)
