"""What a hunt found, in words."""

import re
from collections.abc import Iterator
from itertools import islice
from math import inf

from tilefall.contest.stress.advice import crash
from tilefall.contest.stress.program import IOFiles
from tilefall.contest.stress.tester import Failure, StressTester, as_judged, extra_output
from tilefall.core.words import plural

_SHOWN_LINES = 60  # of a program's output
_SHOWN_OF_OURS = 200  # lines of a case or its answer, and pictures


def _excerpt(text: str, most: int = _SHOWN_LINES) -> str:
    text = re.sub(r"[^\0-\x7f]{0,99}\ufffd[^\0-\x7f]*", "[text in another encoding]", text)
    lines = [line[:200] + "..." * (len(line) > 200) for line in as_judged(text)]
    return "\n".join(lines[:most] + ["..."] * (len(lines) > most)) or "(nothing)"


def _channels(files: IOFiles) -> str:
    return f"reads {files.reads or 'stdin'} and writes to {files.writes or 'stdout'}"


def _flag(files: IOFiles) -> str:
    flag = "--files" if all(files) else "--reads-file" if files.reads else "--writes-file"
    return f"with {flag}" if any(files) else "without --files"


def _diagnosis(tester: StressTester, failure: Failure) -> Iterator[str]:
    """A headline, and then any boards that show it."""
    result = failure.run
    if tester.actual_files is not None:
        yield f"Wrong place: your program {_channels(tester.actual_files)}"
    elif failure.slow:
        took = "was still running after" if result.ending == "hang" else "took"
        yield (
            f"Too slow: it {took} {result.seconds:.2f} s on this case "
            f"({tester.kind.summary(failure.case)}), and the limit is {tester.limit:g} s"
        )
    elif result.ending == "hang":
        yield f"Hang: timed out after {tester.timeout:g} s, so the program was ended"
    elif result.ending == "endless output":
        yield "Endless output, so the program was ended"
    elif result.status:
        yield f"Crash: {crash(result.status)}"
    elif not result.output.strip():
        yield "No output" + f" in {tester.files.writes}" * bool(tester.files.writes)
    elif extra := extra_output(failure.expected, result.output):
        before, after = (_excerpt(text.strip(), 1).replace("\n", " ") for text in extra)
        where = [f"{before!r} comes before it"] * bool(extra[0])
        where += [f"{after!r} follows it"] * bool(extra[1])
        yield f"Extra output: the answer is right, but {' and '.join(where)}"
    else:
        outputs = as_judged(failure.expected), as_judged(result.output)
        parts = tester.faults.explain(failure.case, *outputs)
        cause = next(parts)
        points = ", or ".join(sorted(failure.disputes))
        yield f"Disputed point: {points}" if points else f"Wrong answer: {cause}"
        yield from islice(parts, _SHOWN_OF_OURS)


def _advice(tester: StressTester, failure: Failure) -> Iterator[str]:
    result = failure.run
    if tester.actual_files is not None:
        yield f"Its answer is right, but it was run as a program that {_channels(tester.files)}."
        if any(tester.actual_files) and not all(tester.actual_files):
            yield "No judge mixes the two: use freopen for both files, or for neither."
        yield f"To go on testing it as it is, run this command {_flag(tester.actual_files)}."
        return
    if result.ending == "exit" and any(extra_output(failure.expected, result.output) or ()):
        yield 'A judge rejects that. Take out any prompt, debugging output or system("pause").'
    if not tester.answered and (result.ending == "hang" or not result.output.strip()):
        yield (
            f"It was run as a program that {_channels(tester.files)}. --reads-file says that it "
            f"reads {tester.problem}.in, --writes-file that it writes {tester.problem}.out, and "
            "--files says both."
        )
    for point in sorted(failure.disputes):
        yield f"Accepted programs differ on {point}. {tester.kind.DISPUTED[point]}"
    if failure.disputes:
        yield "Add --lenient to look past this for other mistakes."


def failed(tester: StressTester, given: Failure | None = None) -> str:
    """The shrunk failure, and then what went wrong in the case that the user has `given`."""
    failure = tester.failure
    assert failure
    first, *boards = _diagnosis(tester, failure)
    parts = [
        "\n".join([f"{first}.", *_advice(tester, failure)]),
        f"Input:\n{_excerpt(failure.input, _SHOWN_OF_OURS)}",
    ]
    if not failure.slow and tester.actual_files is None:
        parts.append(f"Expected output:\n{_excerpt(failure.expected, _SHOWN_OF_OURS)}")
        parts.append(f"Your output:\n{_excerpt(failure.run.output)}")
    if failure.run.errors.strip():
        parts.append(f"The end of your stderr:\n{_excerpt(failure.run.errors)}")
    if given and given is not failure:
        first, *more = _diagnosis(tester, given)
        boards += [f"That was the shrunk case. Now yours:\n{first}.", *more]
    return "\n\n".join(parts + boards)


def passed(tester: StressTester) -> str:
    if not tester.tried:
        return "No case finished in the time, so nothing was checked."
    lines = [f"Passed {plural(tester.passed, 'case')}."] * bool(tester.passed)
    if tester.slowest:
        seconds, number, case = tester.slowest
        within = f", within the limit of {tester.limit:g} s" * (tester.limit < inf)
        which = f"case {number} ({tester.kind.summary(case)})"
        lines.append(f"The slowest was {which}, which took {seconds:.3f} s{within}.")
    if points := ", ".join(sorted(set().union(*tester.excused))):
        lines.append(f"Looked past {plural(len(tester.excused), 'disputed answer')}: {points}.")
    return "\n".join(lines)
