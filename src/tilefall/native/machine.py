"""This machine's CPU, and loading object code for it. Both need LLVM, but not Numba."""

import functools
import os
from typing import Any

from llvmlite import binding as llvm

SYMBOL = "tilefall_entry"  # the one function that an object exports

_engines: list[Any] = []  # code lives as long as the engine that loaded it


@functools.cache
def description() -> str:
    """All that decides which instructions a kernel is compiled to."""
    ignored = "NUMBA_CACHE_DIR", "NUMBA_DISABLE_JIT", "NUMBA_NUM_THREADS"
    settings = [item for item in os.environ.items() if item[0].startswith("NUMBA_")]
    cpu = llvm.get_process_triple(), llvm.get_host_cpu_name()
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot tell on some systems, and Numba then asks for none
        features = ""
    return repr((cpu, features, sorted(item for item in settings if item[0] not in ignored)))


def target(cpu: str = "", features: str = "") -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    kind = llvm.Target.from_triple(llvm.get_process_triple())
    # The relocation models that LLVM's loader needs, as in Numba.
    reloc = "static" if kind.name.startswith("x86") else "pic" if "ppc" in kind.name else "default"
    return kind.create_target_machine(cpu, features, 3, reloc, "jitdefault", jit=True)


def load(code: bytes) -> int:
    """The address of the function in the object file `code`."""
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    _engines.append(engine)
    return engine.get_function_address(SYMBOL)
