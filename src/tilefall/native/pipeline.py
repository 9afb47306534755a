"""Numba's compiler pipeline, changed to compile our kernels faster.

A *kernel* is a compiled function that Python calls. Left alone, Numba optimizes each of its helper
functions and makes machine code of it, and does so again in each of that helper's callers. Here a
function is only translated to LLVM. `link` then joins a kernel with all that it calls, and
compiler.py has the result optimized once. Two smaller savings: the type of an operator's result is
cached, and passes that no kernel needs are left out.

Some code runs faster when it is optimized Numba's way, a function at a time, which is called
*stepwise* here. A module asks for that with `OPTIMIZE_EACH_FUNCTION = True`, or a package does for
all that is in it. A stepwise function can call only other stepwise ones.

A *library* is Numba's container for the code of one function. This file subclasses that and other
internals, which is why the package allows only tested versions of Numba.
"""

import functools
import operator
import sys
from typing import Any

from llvmlite import binding as llvm
from numba import types
from numba.core.codegen import CodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import cpu_target

# Passes for what no kernel has: closures, `with` blocks and arithmetic on whole arrays.
_NEEDLESS_PASSES = "inline_closure_likes", "with_lifting", "nopython_rewrites"

# Empty, to compile for this machine. The website's build sets it to LLVM's name for WebAssembly.
foreign_triple = ""


def is_stepwise(module: str) -> bool:
    """Whether Numba still optimizes each function of `module` by itself."""
    if foreign_triple:  # Numba would optimize them for this machine
        return False
    package = module.rpartition(".")[0]
    inherited = bool(package) and is_stepwise(package)
    return getattr(sys.modules.get(module), "OPTIMIZE_EACH_FUNCTION", inherited)


class _UnoptimizedLibrary(CodeLibrary):
    """Collects one function's LLVM as Numba wrote it, and the libraries of those that it calls."""

    def __init__(self, codegen: Any) -> None:
        super().__init__(codegen, "kernel")
        self.modules: list[Any] = []
        self.callees: list[Any] = []

    def create_ir_module(self, name: str) -> Any:
        module = super().create_ir_module(name)
        module.triple = foreign_triple or module.triple
        return module

    def add_ir_module(self, module: Any) -> None:
        self.modules.append(module)

    def add_linking_library(self, library: Any) -> None:
        # Asking one of Numba's own libraries for any pointer makes it link in its callees.
        library.get_pointer_to_function("")
        self.callees.append(library)

    def _do_nothing(self, *_: Any) -> int:
        return 0

    # There is no machine code to finish, look up or give an environment to.
    finalize = get_function = get_llvm_str = get_asm_str = _do_nothing
    get_pointer_to_function = set_env = _do_nothing

    @property
    def codegen(self) -> Any:
        """Numba calls `library.codegen.set_env`, which has to do nothing too."""
        return self


class _CachedOperator(types.Function):
    """An operator that remembers its signatures. Numba searches all its definitions at each use."""

    def get_call_type(self, context: Any, args: Any, keywords: Any) -> Any:
        return _operator_signature(self, tuple(args))


@functools.cache
def _operator_signature(function: _CachedOperator, args: tuple[Any, ...]) -> Any:
    return types.Function.get_call_type(function, cpu_target.typing_context, args, {})


class _TypingContext:
    """Numba's typing context, with cached operators. A user's own functions get the original."""

    def __getattr__(self, name: str) -> Any:
        return getattr(cpu_target.typing_context, name)

    def resolve_value_type(self, value: Any) -> Any:
        value_type = cpu_target.typing_context.resolve_value_type(value)
        is_operator = getattr(value, "__module__", None) == operator.add.__module__
        return _CachedOperator(value_type.templates) if is_operator else value_type


_TYPING_CONTEXT = _TypingContext()


class Pipeline(Compiler):
    """Numba's `pipeline_class` for functions that run only as part of a module made by `link`."""

    def define_pipelines(self) -> Any:
        state = self.state
        if not is_stepwise(state.func_id.modname):
            state.library = _UnoptimizedLibrary(state.targetctx.codegen())
        state.typingctx = _TYPING_CONTEXT
        state.targetctx = state.targetctx.subtarget(typing_context=_TYPING_CONTEXT)
        (manager,) = super().define_pipelines()
        manager.passes = [
            (compiler_pass, description)
            for compiler_pass, description in manager.passes
            if compiler_pass.name() not in _NEEDLESS_PASSES
        ]
        manager.finalize()
        return [manager]


def link(caller: Any, library: Any) -> Any:
    """The LLVM module `caller` joined with a kernel's `library` and all that the kernel calls.

    `caller` is the wrapper through which the kernel is called from outside. Only its functions are
    exported. The others become "linkonce_odr", so the optimizer may inline and drop them.
    """
    module = llvm.parse_assembly(str(caller))
    exported = {function.name for function in module.functions if not function.is_declaration}
    for part in map(llvm.parse_assembly, _reachable_modules(library)):
        part.triple = module.triple
        module.link_in(part)
    for function in module.functions:
        if function.linkage == llvm.Linkage.external and not function.is_declaration:
            function.linkage = "external" if function.name in exported else "linkonce_odr"
    module.verify()
    return module


def _reachable_modules(root: Any) -> list[str]:
    """The LLVM text of a library and of all that it calls, each once."""
    texts: list[str] = []
    libraries = [root]
    for library in libraries:  # breadth-first: the list grows
        if isinstance(library, _UnoptimizedLibrary):
            texts += map(str, library.modules)
            for callee in library.callees:
                if callee not in libraries:
                    libraries.append(callee)
        else:  # stepwise code, or part of Numba such as `min`: it includes its callees
            texts.append(library.get_llvm_str())
    return texts
