"""Laying out a test set as the files that an online judge imports."""

import io
import re
import uuid
import zipfile
from collections.abc import Callable, Sequence
from importlib import resources

from tilefall.contest.problems import MEMORY_LIMIT_MB, TIME_LIMIT_SECONDS
from tilefall.contest.testset import Test

Files = dict[str, str]  # each file's text, by its path in the package

_READABLE_FILE = 0o100644 << 16  # a zip keeps the Unix mode in the upper half of its attributes


def file_stems(count: int) -> list[str]:
    """01, 02 and so on, with as many digits as the last number needs."""
    digits = max(2, len(str(count)))
    return [str(number).zfill(digits) for number in range(1, count + 1)]


def input_output_files(tests: Sequence[Test], folder: str = "", suffix: str = "out") -> Files:
    """01.in with 01.out, and so on. `suffix` is that of the outputs."""
    files = {}
    for stem, test in zip(file_stems(len(tests)), tests, strict=True):
        files[f"{folder}{stem}.in"] = test.input
        files[f"{folder}{stem}.{suffix}"] = test.output
    return files


def _hydro(problem: str, tests: Sequence[Test], samples: Sequence[Test]) -> Files:
    config = f"type: default\ntime: {TIME_LIMIT_SECONDS}s\nmemory: {MEMORY_LIMIT_MB}m\n"
    return input_output_files(tests) | {"config.yaml": config}


def _luogu(problem: str, tests: Sequence[Test], samples: Sequence[Test]) -> Files:
    """Its limits are in milliseconds and kilobytes."""
    count = len(tests)
    config = ""
    for index, stem in enumerate(file_stems(count)):
        score = 100 * (index + 1) // count - 100 * index // count  # whole, and 100 in all
        config += (
            f"{stem}.in:\n"
            f"  timeLimit: {TIME_LIMIT_SECONDS * 1000}\n"
            f"  memoryLimit: {MEMORY_LIMIT_MB * 1024}\n"
            f"  score: {score}\n"
            "  subtaskId: 0\n"
        )
    return input_output_files(tests) | {"config.yml": config}


def _latex(markdown: str) -> str:
    """The statements use no markup but headings and code."""
    with_code = re.sub("`(.*?)`", r"\\texttt{\1}", markdown)
    return re.sub("(?m)^# (.*)", r"\\section*{\1}", with_code)


def _kattis(problem: str, tests: Sequence[Test], samples: Sequence[Test]) -> Files:
    """The "legacy" version of the format, with the two files that DOMjudge adds to it."""
    folder = resources.files(f"tilefall.contest.{problem}")
    title, statement = (folder / "statement.md").read_text().split("\n", 1)
    sample_sections = "".join(
        f"\n# Sample input\n\n{sample.input}\n# Sample output\n\n{sample.output}"
        for sample in samples
    )
    identity = uuid.uuid5(uuid.NAMESPACE_OID, "".join(test.input for test in tests))
    validator_flags = "case_sensitive"
    if problem == "uva339":  # its output shows an empty cell as a space
        validator_flags += " space_change_sensitive"
    return {
        "problem.yaml": (
            f"name: {title}\n"
            f"uuid: {identity}\n"
            f"limits:\n  memory: {MEMORY_LIMIT_MB}\n"
            f"validator_flags: {validator_flags}\n"
        ),
        "domjudge-problem.ini": f"timelimit = {TIME_LIMIT_SECONDS}\n",
        "problem.txt": f"{title}\n{statement}{sample_sections}",
        "problem_statement/problem.en.tex": f"\\problemname{{{title}}}\n{_latex(statement)}",
        "input_validators/validator.ctd": (folder / "validator.ctd").read_text(),
        "submissions/accepted/accepted.cpp": (folder / "accepted.cpp").read_text(),
        **input_output_files(samples, "data/sample/", "ans"),
        **input_output_files(tests, "data/secret/", "ans"),
    }


# For each judge, the function that makes its package from a problem, its tests and its samples.
LAYOUTS: dict[str, Callable[[str, Sequence[Test], Sequence[Test]], Files]] = {
    "hydro": _hydro,
    "luogu": _luogu,
    "kattis": _kattis,
}


def zipped(package: Files) -> bytes:
    """The entries have no dates, so that a seed always gives the same bytes."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in package.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = _READABLE_FILE
            archive.writestr(entry, text, zipfile.ZIP_DEFLATED)
    return content.getvalue()
