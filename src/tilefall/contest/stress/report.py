"""Putting the result of a stress test in words."""

import re
from collections.abc import Iterator
from itertools import islice
from math import inf

from tilefall.contest.outputs import as_judged, extra_output
from tilefall.contest.problems import problem_module
from tilefall.contest.stress.advice import crash_cause
from tilefall.contest.stress.program import IOFiles
from tilefall.contest.stress.tester import Failure, StressTester
from tilefall.core.words import plural

_MOST_OUTPUT_LINES = 60  # of what the program printed
_MOST_CASE_LINES = 200  # of a case or its answer
_MOST_PICTURES = 200
_LONGEST_LINE = 200

# A byte that could not be decoded, with the characters around it, which are then garbled too.
_GARBLED = re.compile(r"[^\0-\x7f]{0,99}\ufffd[^\0-\x7f]*")


def _excerpt(text: str, most_lines: int = _MOST_OUTPUT_LINES) -> str:
    lines = as_judged(_GARBLED.sub("[text in another encoding]", text))
    shown = [
        line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + "..."
        for line in lines[:most_lines]
    ]
    if len(lines) > most_lines:
        shown.append("...")
    return "\n".join(shown) or "(nothing)"


def _reads_and_writes(files: IOFiles) -> str:
    return f"reads {files.reads or 'stdin'} and writes to {files.writes or 'stdout'}"


def _flag_for(files: IOFiles) -> str:
    if files.reads and files.writes:
        return "with --files"
    if files.reads:
        return "with --reads-file"
    if files.writes:
        return "with --writes-file"
    return "without --files"


def _where_extra_output_is(before: str, after: str) -> str:
    places = []
    for text, place in (before, "comes before it"), (after, "follows it"):
        if text:
            start = _excerpt(text.strip(), most_lines=1).replace("\n", " ")
            places.append(f"{start!r} {place}")
    return " and ".join(places)


def _diagnosis(tester: StressTester, failure: Failure) -> Iterator[str]:
    """A headline, and then any boards that show it."""
    result = failure.run
    if tester.actual_files is not None:
        yield f"Wrong place: your program {_reads_and_writes(tester.actual_files)}"
    elif failure.slow:
        took = "was still running after" if result.ending == "hang" else "took"
        yield (
            f"Too slow: it {took} {result.seconds:.2f} s on this case "
            f"({tester.cases.summary(failure.case)}), and the limit is {tester.limit:g} s"
        )
    elif result.ending == "hang":
        yield f"Hang: timed out after {tester.timeout:g} s, so the program was ended"
    elif result.ending == "endless output":
        yield "Endless output, so the program was ended"
    elif result.status:
        yield f"Crash: {crash_cause(result.status)}"
    elif not result.output.strip():
        yield f"No output in {tester.files.writes}" if tester.files.writes else "No output"
    elif extra := extra_output(failure.expected, result.output):
        yield f"Extra output: the answer is right, but {_where_extra_output_is(*extra)}"
    else:
        ours = as_judged(failure.expected)
        theirs = as_judged(result.output)
        explanation = tester.failures.explain(failure.case, ours, theirs)
        cause = next(explanation)
        if failure.disputes:
            yield f"Disputed point: {', or '.join(sorted(failure.disputes))}"
        else:
            yield f"Wrong answer: {cause}"
        yield from islice(explanation, _MOST_PICTURES)


def _advice(tester: StressTester, failure: Failure) -> Iterator[str]:
    """Sentences on what to do next."""
    result = failure.run
    was_run_as = f"was run as a program that {_reads_and_writes(tester.files)}"
    if tester.actual_files is not None:
        yield f"Its answer is right, but it {was_run_as}."
        if any(tester.actual_files) and not all(tester.actual_files):
            yield "No judge mixes the two: use freopen for both files, or for neither."
        yield f"To go on testing it as it is, run this command {_flag_for(tester.actual_files)}."
        return
    before, after = extra_output(failure.expected, result.output) or ("", "")
    if result.ending == "exit" and (before or after):
        yield 'A judge rejects that. Take out any prompt, debugging output or system("pause").'
    if not tester.answered and (result.ending == "hang" or not result.output.strip()):
        yield (
            f"It {was_run_as}. --reads-file says that it reads {tester.problem}.in, "
            f"--writes-file that it writes {tester.problem}.out, and --files says both."
        )
    if failure.disputes:
        our_reading = problem_module(tester.problem, "features").DISPUTED
        for point in sorted(failure.disputes):
            yield f"Accepted programs differ on {point}. {our_reading[point]}"
        yield "Add --lenient to look past this for other mistakes."


def failed(tester: StressTester, given: Failure | None = None) -> str:
    """The shrunk failure, and then what went wrong in the case that the user has `given`."""
    failure = tester.failure
    assert failure
    headline, *boards = _diagnosis(tester, failure)
    paragraphs = [
        "\n".join([f"{headline}.", *_advice(tester, failure)]),
        f"Input:\n{_excerpt(failure.input, _MOST_CASE_LINES)}",
    ]
    if not failure.slow and tester.actual_files is None:
        paragraphs.append(f"Expected output:\n{_excerpt(failure.expected, _MOST_CASE_LINES)}")
        paragraphs.append(f"Your output:\n{_excerpt(failure.run.output)}")
    if failure.run.errors.strip():
        paragraphs.append(f"The end of your stderr:\n{_excerpt(failure.run.errors)}")
    paragraphs += boards
    if given and given is not failure:
        headline, *boards = _diagnosis(tester, given)
        paragraphs += [f"That was the shrunk case. Now yours:\n{headline}.", *boards]
    return "\n\n".join(paragraphs)


def passed(tester: StressTester) -> str:
    if not tester.tried:
        return "No case finished in the time, so nothing was checked."
    lines = []
    if tester.slowest:
        seconds, number, case = tester.slowest
        which = f"case {number} ({tester.cases.summary(case)})"
        within = f", within the limit of {tester.limit:g} s" if tester.limit < inf else ""
        lines.append(f"Passed {plural(tester.passed, 'case')}.")
        lines.append(f"The slowest was {which}, which took {seconds:.3f} s{within}.")
    if tester.excused:
        points = ", ".join(sorted(set().union(*tester.excused)))
        lines.append(f"Looked past {plural(len(tester.excused), 'disputed answer')}: {points}.")
    return "\n".join(lines)
