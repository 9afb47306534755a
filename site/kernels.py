"""Every kernel that the page can call, compiled to WebAssembly.

A kernel has a variant for each shape of board, and only a real call shows its arguments. So a few
tiny searches run on this machine, and each kernel that they call is compiled for both targets.
"""

import multiprocessing
import subprocess
from collections.abc import Callable, Hashable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import product
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from llvmlite import binding as llvm

import tilefall
from tilefall.native import compiler, jit, machine, pipeline, wasm
from tilefall.native.calling import SYMBOL
from tilefall.solving.request import cores

_TRIPLE = "wasm32-unknown-emscripten"
_FEATURES = "+simd128,+sign-ext,+bulk-memory,+nontrapping-fptoint,+mutable-globals"
_LINK = [
    "wasm-ld",
    "--shared",
    "--experimental-pic",
    f"--export={SYMBOL}",
    "--allow-undefined",
    "-s",
]

# WebAssembly's own instructions, as this machine runs them. A network's sums need not be right.
_STAND_INS = """
define <4 x i32> @own.dot(<8 x i16> %a, <8 x i16> %b) { ret <4 x i32> zeroinitializer }
define <8 x i16> @own.avgr.unsigned.v8i16(<8 x i16> %a, <8 x i16> %b) {
    %either = or <8 x i16> %a, %b
    %one = xor <8 x i16> %a, %b
    %half = lshr <8 x i16> %one, splat (i16 1)
    %mean = sub <8 x i16> %either, %half
    ret <8 x i16> %mean
}"""
_STAND_INS += "".join(
    f"""define i32 @own.bitmask.v{n}i{128 // n}(<{n} x i{128 // n}> %lanes) {{
        %signs = icmp slt <{n} x i{128 // n}> %lanes, zeroinitializer
        %bits = bitcast <{n} x i1> %signs to i{n}
        %mask = zext i{n} %bits to i32
        ret i32 %mask
    }}"""
    for n in (4, 8, 16)
)

# A width, height and number of colors for each shape that the kernels have.
SAMEGAME_SHAPES = list(product((8, 16, 32), (16, 32), (2, 8)))
MAYAN_SHAPES = [(5, 7), (8, 15)]


def _samegame(width: int, height: int, colors: int) -> None:
    columns = [[color] * 2 for color in ascii_lowercase[:colors]] + [[]] * (width - colors)
    tilefall.analyze(tilefall.Board(columns, height, "former"), threads=1)


def _mayan(width: int, height: int) -> None:
    (puzzle,) = tilefall.generate("mayan", size=(width, height), moves=2, seed=0)
    tilefall.analyze(puzzle.board, threads=1)


def _side_module(module: Any, path: Path) -> None:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple(_TRIPLE).create_target_machine(
        "mvp", _FEATURES, 3, "pic", "default"
    )
    module.triple, module.data_layout = _TRIPLE, str(target.target_data)
    for each in [*module.functions, *module.global_variables]:
        if each.name != SYMBOL and not each.is_declaration:
            each.linkage = "internal"
    machine.optimize(module, target)
    (unlinked := path.with_suffix(".o")).write_bytes(target.emit_object(module))
    subprocess.run([*_LINK, unlinked, "-o", path], check=True)
    unlinked.unlink()


def _compile_what_is_called(folder: Path) -> None:
    def address(function: Callable[..., Any], kinds: Hashable, args: Any, passed: Any) -> int:
        module = compiler.module_of(function, args, passed)
        here = llvm.parse_assembly(str(module).replace("@llvm.wasm.", "@own."))
        here.link_in(llvm.parse_assembly(_STAND_INS))
        with suppress(FileExistsError):  # another process has it
            (path := folder / wasm.file_name(function, kinds)).touch(exist_ok=False)
            _side_module(module, path)
        return machine.load(machine.emit(here, "", "", optimizing=False))

    pipeline.foreign_triple, jit.address = _TRIPLE, address


def build(folder: Path) -> None:
    searches = [partial(_samegame, *shape) for shape in SAMEGAME_SHAPES]
    searches += [partial(_mayan, *shape) for shape in MAYAN_SHAPES]
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(min(cores(), 4), context, _compile_what_is_called, (folder,)) as pool:
        for future in [pool.submit(search) for search in searches]:
            future.result()
