"""A test set as the files that a judge imports. Each layout gives their texts by name."""

import io
import re
import uuid
import zipfile
from collections.abc import Callable, Sequence
from importlib.resources import files

from tilefall.contest.problems import MEMORY_LIMIT_MB, TIME_LIMIT_SECONDS
from tilefall.contest.testset import Test

Files = dict[str, str]


def file_stems(count: int) -> list[str]:
    return [f"{number:02}".zfill(len(str(count))) for number in range(1, count + 1)]


def input_output_files(tests: Sequence[Test], folder: str = "", answers: str = "out") -> Files:
    return {
        f"{folder}{number}.{suffix}": text
        for number, test in zip(file_stems(len(tests)), tests, strict=True)
        for suffix, text in [("in", test.input), (answers, test.output)]
    }


def _hydro(problem: str, tests: Sequence[Test], samples: Sequence[Test]) -> Files:
    return input_output_files(tests) | {
        "config.yaml": f"type: default\ntime: {TIME_LIMIT_SECONDS}s\nmemory: {MEMORY_LIMIT_MB}m\n"
    }


def _luogu(problem: str, tests: Sequence[Test], samples: Sequence[Test]) -> Files:
    """Its limits are in milliseconds and kilobytes, and the scores add up to 100."""
    count, limits = (
        len(tests),
        f"  timeLimit: {TIME_LIMIT_SECONDS * 1000}\n  memoryLimit: {MEMORY_LIMIT_MB << 10}\n",
    )
    entries = (
        f"{number}.in:\n{limits}  score: {100 * (k + 1) // count - 100 * k // count}\n"
        "  subtaskId: 0\n"
        for k, number in enumerate(file_stems(count))
    )
    return input_output_files(tests) | {"config.yml": "".join(entries)}


def _kattis(problem: str, tests: Sequence[Test], samples: Sequence[Test]) -> Files:
    """The "legacy" version of the format, with the two files that DOMjudge adds to it."""
    own = files(f"tilefall.contest.{problem}")
    title, statement = own.joinpath("statement.md").read_text().split("\n", 1)
    latex = re.sub("(?m)^# (.*)", r"\\section*{\1}", re.sub("`(.*?)`", r"\\texttt{\1}", statement))
    shown = "".join(
        f"\n# Sample input\n\n{t.input}\n# Sample output\n\n{t.output}" for t in samples
    )
    identity = uuid.uuid5(uuid.NAMESPACE_OID, "".join(test.input for test in tests))
    spaces = " space_change_sensitive" * (problem == "uva339")  # its empty cells are spaces
    return {
        "problem.yaml": f"name: {title}\nuuid: {identity}\nlimits:\n  memory: {MEMORY_LIMIT_MB}\n"
        f"validator_flags: case_sensitive{spaces}\n",
        "domjudge-problem.ini": f"timelimit = {TIME_LIMIT_SECONDS}\n",
        "problem.txt": f"{title}\n{statement}{shown}",
        "problem_statement/problem.en.tex": f"\\problemname{{{title}}}\n{latex}",
        "input_validators/validator.ctd": own.joinpath("validator.ctd").read_text(),
        "submissions/accepted/accepted.cpp": own.joinpath("accepted.cpp").read_text(),
        **input_output_files(samples, "data/sample/", "ans"),
        **input_output_files(tests, "data/secret/", "ans"),
    }


LAYOUTS: dict[str, Callable[[str, Sequence[Test], Sequence[Test]], Files]] = {
    "hydro": _hydro,
    "luogu": _luogu,
    "kattis": _kattis,
}


def zipped(package: Files) -> bytes:
    """Without dates, so that a seed gives the same bytes."""
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, text in package.items():
            (entry := zipfile.ZipInfo(name)).external_attr = 0o100644 << 16
            archive.writestr(entry, text, zipfile.ZIP_DEFLATED)
    return content.getvalue()
