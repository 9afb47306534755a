"""Putting a program's failure on one case in words, for `stress` and for `grade`."""

import re
from collections.abc import Iterator
from gettext import gettext as _
from itertools import islice

from tilefall.contest.advice import crash_cause
from tilefall.contest.mistakes.model import Answer
from tilefall.contest.outputs import as_judged, extra_output, first_difference
from tilefall.contest.problems import problem_module

_MOST_OUTPUT_LINES = 60  # of what the program printed
MOST_CASE_LINES = 200  # of a case or its answer
_MOST_PICTURES = 200
_LONGEST_LINE = 200

# A byte that could not be decoded, with the characters around it, which are then garbled too.
_GARBLED = re.compile(r"[^\0-\x7f]{0,99}\ufffd[^\0-\x7f]*")


def excerpt(text: str, most_lines: int = _MOST_OUTPUT_LINES) -> str:
    lines = as_judged(text)
    shown = [
        line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + "..."
        for line in lines[:most_lines]
    ]
    if len(lines) > most_lines:
        shown.append("...")
    return _GARBLED.sub(_("[text in another encoding]"), "\n".join(shown)) or _("(nothing)")


def _where_extra_output_is(before: str, after: str) -> str:
    before, after = (
        text and excerpt(text.strip(), most_lines=1).replace("\n", " ") for text in (before, after)
    )
    if before and after:
        place = _("{before!r} comes before it and {after!r} follows it")
    else:
        place = _("{before!r} comes before it") if before else _("{after!r} follows it")
    return place.format(before=before, after=after)


def explained(failure: Answer) -> Iterator[str]:
    """A sentence on what went wrong, and then any boards that show it."""
    sample, result = failure
    if result.ending == "hang":
        yield _("Hang: timed out after {seconds:.1f} s, so the program was ended.").format(
            seconds=result.seconds
        )
    elif result.ending == "endless output":
        yield _("Endless output, so the program was ended.")
    elif result.ending == "memory":
        yield _("Too much memory, so the program was ended.")
    elif result.status:
        yield _("Crash: {cause}.").format(cause=crash_cause(result.status))
    elif not result.output.strip():
        yield _("No output.")
    elif extra := extra_output(sample.expected, result.output):
        place = _where_extra_output_is(*extra)
        yield _("Extra output: the answer is right, but {place}.").format(place=place)
    elif failure.passed:
        yield _("It passes, but {fault}.").format(fault=spacing_fault(failure))
    else:
        explain = problem_module(sample.problem, "failures").explain
        explanation = explain(sample.case, as_judged(sample.expected), as_judged(result.output))
        yield _("Wrong answer: {cause}.").format(cause=next(explanation))
        yield from islice(explanation, _MOST_PICTURES)


def spacing_fault(answer: Answer) -> str:
    """Where an output that passes differs from the expected one."""
    ours = answer.sample.expected.splitlines(keepends=True)
    theirs = answer.run.output.splitlines(keepends=True)
    index = first_difference(ours, theirs)
    if index >= len(ours):
        return _("line {number} is one too many").format(number=index + 1)
    their_line = theirs[index] if index < len(theirs) else ""
    return _("line {number} should end in {ours!r}, not {theirs!r}").format(
        number=index + 1, ours=ours[index][-30:], theirs=their_line[-30:]
    )
