"""Comparing a program's output with the expected one."""

import re
from itertools import zip_longest


def as_judged(output: str) -> list[str]:
    """The lines of `output` without trailing whitespace, which most judges ignore."""
    return [line.rstrip() for line in output.rstrip().split("\n")]


def trimmed(output: str) -> str:
    return "\n".join(as_judged(output))


def without_white_space(output: str) -> str:
    """`output` without its spaces and blank lines."""
    lines = ("".join(line.split()) for line in output.split("\n"))
    return "\n".join(filter(None, lines))


def first_difference(ours: list[str], theirs: list[str]) -> int:
    """The index of the first line that differs, or that only one of them has."""
    pairs = enumerate(zip_longest(ours, theirs))
    return next(index for index, (our_line, their_line) in pairs if our_line != their_line)


def extra_output(expected: str, output: str) -> tuple[str, str] | None:
    """What stands before and after the right answer in `output`, such as a prompt.

    None if the answer is not there, or is only part of a wrong one, as `-1` is of `0 0 -1`.
    """
    before, answer, after = trimmed(output).partition(trimmed(expected))
    if not answer:
        return None
    if before and not re.search(r"[^\d\s-]\s*\Z", before):  # numbers lead into it
        return None
    if re.match(r" *\d|\s*(Grid|Game) \d", after):  # its last line goes on, or a game too many
        return None
    return before, after
