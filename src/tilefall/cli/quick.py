"""`tilefall judge` without Typer, which takes longer to import than a contest's test to answer."""

import sys


def _trace(text: str) -> None:
    print(text, file=sys.stderr)


def judge(problem: str, file: str = "-", *, trace: bool = False) -> None:
    from tilefall.contest.problems import problem_module
    from tilefall.formats.sources import source_name, stream_lines

    answers = problem_module(problem, "judge").judge
    for answer in answers(stream_lines(file), source_name(file), _trace if trace else None):
        print(answer, end="", flush=True)


def run_if_plain_judge(words: list[str]) -> bool:
    """Run the command if it is `judge PROBLEM [FILE]`. Flags are left to Typer."""
    if words[:1] != ["judge"] or len(words) not in (2, 3):
        return False
    if any(word.startswith("-") and word != "-" for word in words):
        return False
    from tilefall.contest.problems import problem_named

    judge(problem_named(words[1]), *words[2:3])
    return True
