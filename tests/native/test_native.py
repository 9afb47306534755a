"""The compile cache, and the checked mode in which kernels test every access."""

import os
import subprocess
import sys
import time

import numpy as np
import pytest

from tests.helpers.paths import ROOT
from tilefall.native import cache
from tilefall.native.jit import entry
from tilefall.native.simd import lane_sum, load, zeros


def total(numbers, index, extra):
    """A small kernel with every kind of argument, and a tuple for its result."""
    return lane_sum(load(numbers, index, zeros(numbers, 4))) + extra[0], extra[1]


def compiles(folder):
    """Whether calling a kernel afresh writes a file to the cache. It answers rightly either way."""
    before = {path: path.stat().st_ino for path in folder.glob("*.o")}
    assert entry(total)(np.arange(8), 1, (-100, True)) == (4 + 5 + 6 + 7 - 100, 1)
    return before != {path: path.stat().st_ino for path in folder.glob("*.o")}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.mark.parametrize(
    "harm",
    [
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:500]),
        lambda path: path.write_bytes(path.read_bytes()[:-1] + b"!"),
        lambda path: path.chmod(0o666),
    ],
    ids=["emptied", "truncated", "changed", "writable by others"],
)
def test_a_bad_entry_is_compiled_again_and_replaced(folder, harm):
    assert compiles(folder) and not compiles(folder)
    (path,) = folder.iterdir()
    assert not (path.stat().st_mode | folder.stat().st_mode) & 0o077
    harm(path)
    assert compiles(folder) and not compiles(folder)
    assert list(folder.iterdir()) == [path]


def test_only_our_stale_entries_are_pruned(folder):
    folder.mkdir()
    stale = [f"tilefall.walk-{'0' * 16}.o", "other.nbc"]
    for name in [*stale, f"tilefall.fresh-{'2' * 16}.o"]:
        (folder / name).touch()
        if name in stale:
            os.utime(folder / name, (time.time() - 40 * 86400,) * 2)
    assert compiles(folder)
    left = sorted(path.name.partition("-")[0] for path in folder.iterdir())
    assert left == ["other.nbc", "tilefall.fresh", "tilefall.total"]


def test_an_edit_in_any_folder_of_kernels_outdates_the_cache(tmp_path):
    def version_after_writing(path, text):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text)
        return cache.version_of(tmp_path)

    first = version_after_writing("new/search/kernel.py", "from tilefall.native.jit import entry")
    assert version_after_writing("page/words.py", "TITLE = 1") == first
    assert version_after_writing("new/search/constants.py", "DEPTH = 1") != first


def test_an_array_with_gaps_is_refused():
    with pytest.raises(TypeError):
        entry(total)(np.arange(16)[::2], 0, (0, True))


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on file size")
def test_a_full_disk_and_a_disabled_jit_still_give_the_answer(cli, tmp_path):
    import resource

    done = cli(
        *("judge", "mayan"),
        stdin="1\n1 0\n1 0\n0\n1 0\n0\n",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        env=os.environ
        | {
            "NUMBA_CACHE_DIR": str(tmp_path),
            "NUMBA_DISABLE_JIT": "1",
            "PYTHONDONTWRITEBYTECODE": "1",
        },
    )
    assert (done.returncode, done.stdout, list(tmp_path.iterdir())) == (0, "3 0 -1\n", [])


CHECKED = """
import numpy, pytest, tilefall
from tests.native import test_native
with pytest.raises(IndexError):
    test_native.entry(test_native.total)(numpy.arange(11), 2, (0, True))
for rules in "samegame", "samegame(smallest=1, closes=none)", "tatham(smallest=4, closes=right)":
    # No tile has a neighbor of its color on the last board, so where they may go, they go singly.
    for text in "aabb\\nabba", "aabbbbcb\\nabbaccca\\n" * 8, "abababab\\nbabababa\\n" * 8:
        for goal in "score", "clear", "moves":
            tilefall.solve(tilefall.parse(text, rules=rules), effort=1, goal=goal)
crowded = tilefall.Board(["abcdabc", "bcdeacb", "deabdea", "eabcedc", "cdabeda"], 7, "mayan")
tilefall.solve(crowded, time=0.3, threads=2)
tilefall.solve(tilefall.parse("aa.a.", rules="mayan"), moves=100, exact=True)
"""


def test_no_search_goes_outside_its_arrays():
    env = os.environ | {"NUMBA_BOUNDSCHECK": "1"}
    command = [sys.executable, "-c", CHECKED]
    done = subprocess.run(command, env=env, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
