"""Putting the result of a stress test in words."""

from collections.abc import Iterator
from gettext import gettext as _
from gettext import ngettext
from math import inf

from tilefall.contest.explanation import MOST_CASE_LINES, excerpt, explained
from tilefall.contest.mistakes.model import Answer
from tilefall.contest.outputs import extra_output
from tilefall.contest.running import IOFiles
from tilefall.contest.stress.tester import StressTester


def _reads_and_writes(files: IOFiles) -> str:
    words = _("reads {input} and writes to {output}")
    return words.format(input=files.reads or "stdin", output=files.writes or "stdout")


def _how_to_go_on(files: IOFiles) -> str:
    if not any(files):
        return _("To go on testing it as it is, run this command without --files.")
    flag = "--reads-file" if files.reads else "--writes-file"
    words = _("To go on testing it as it is, run this command with {flag}.")
    return words.format(flag="--files" if files.reads and files.writes else flag)


def _wrong_place(tester: StressTester, actual: IOFiles) -> Iterator[str]:
    yield _("Wrong place: your program {does}.").format(does=_reads_and_writes(actual))
    words = _("Its answer is right, but it was run as a program that {does}.")
    yield words.format(does=_reads_and_writes(tester.files))
    if bool(actual.reads) != bool(actual.writes):
        yield _("No judge mixes the two: use freopen for both files, or for neither.")
    yield _how_to_go_on(actual)


def _too_slow(tester: StressTester, failure: Answer) -> str:
    if failure.run.ending == "hang":
        words = _("Too slow: it was still running after {seconds:.2f} s on this case ({size}), ")
    else:
        words = _("Too slow: it took {seconds:.2f} s on this case ({size}), ")
    size = tester.cases.summary(failure.sample.case)
    limit = _("and the limit is {limit:g} s.").format(limit=tester.limit)
    return words.format(seconds=failure.run.seconds, size=size) + limit


def _advice(tester: StressTester, failure: Answer) -> Iterator[str]:
    """Sentences on the mistake, and on what to do next."""
    result = failure.run
    for mistake, _example in tester.findings or ():
        label = _("Disputed point: {title}.") if mistake.disputed else _("Mistake: {title}.")
        yield f"{label.format(title=mistake.title)} {mistake.sentence}"
    if tester.findings:
        if all(finding.mistake.disputed for finding in tester.findings):
            yield _("Accepted programs differ here. Add --lenient to look for other mistakes.")
    elif result.ending == "exit" and any(
        extra_output(failure.sample.expected, result.output) or ()
    ):
        yield _('A judge rejects that. Take out any prompt, debugging output or system("pause").')
    elif not tester.answered and (result.ending == "hang" or not result.output.strip()):
        yield _(
            "It was run as a program that {does}. --reads-file says that it reads {problem}.in, "
            "--writes-file that it writes {problem}.out, and --files says both."
        ).format(does=_reads_and_writes(tester.files), problem=tester.problem)
    elif tester.findings is not None:
        yield _("None of the usual mistakes explains its answers.")


def _input(failure: Answer) -> str:
    return f"{_('Input:')}\n{excerpt(failure.sample.text, MOST_CASE_LINES)}"


def _input_and_outputs(failure: Answer) -> list[str]:
    return [
        _input(failure),
        f"{_('Expected output:')}\n{excerpt(failure.sample.expected, MOST_CASE_LINES)}",
        f"{_('Your output:')}\n{excerpt(failure.run.output)}",
    ]


def _paragraphs(tester: StressTester, failure: Answer) -> Iterator[str]:
    boards: list[str] = []
    if tester.actual_files is not None:
        yield "\n".join(_wrong_place(tester, tester.actual_files))
        yield _input(failure)
    elif tester.too_slow:
        yield _too_slow(tester, failure)
        yield _input(failure)
    else:
        headline, *boards = explained(failure)
        yield "\n".join([headline, *_advice(tester, failure)])
        yield from _input_and_outputs(failure)
    if failure.run.errors.strip():
        yield f"{_('The end of your stderr:')}\n{excerpt(failure.run.errors)}"
    yield from boards


def failed(tester: StressTester, given: Answer | None = None) -> str:
    """The shrunk failure, what went wrong in the case that the user has `given`, and examples."""
    failure = tester.failure
    assert failure
    paragraphs = list(_paragraphs(tester, failure))
    if given and given is not failure:
        headline, *boards = explained(given)
        paragraphs += [f"{_('That was the shrunk case. Now yours:')}\n{headline}", *boards]
    for mistake, example in tester.findings or ():
        if example.sample.text != failure.sample.text and not example.passed:
            paragraphs.append(_("A small case on {title}:").format(title=mistake.title))
            paragraphs += _input_and_outputs(example)
    return "\n\n".join(paragraphs)


def passed(tester: StressTester) -> str:
    if not tester.tried:
        return _("No case finished, so nothing was checked.")
    lines = []
    if tester.slowest:
        seconds, number, case = tester.slowest
        words = ngettext("Passed {count} case.", "Passed {count} cases.", tester.passed)
        lines.append(words.format(count=tester.passed))
        if tester.limit < inf:
            words = _(
                "The slowest was case {number} ({size}), which took {seconds:.3f} s, within the "
                "limit of {limit:g} s."
            )
        else:
            words = _("The slowest was case {number} ({size}), which took {seconds:.3f} s.")
        size = tester.cases.summary(case)
        lines.append(words.format(number=number, size=size, seconds=seconds, limit=tester.limit))
    if count := len(tester.excused):
        titles = sorted({point.title for points in tester.excused for point in points})
        words = ngettext(
            "Looked past {count} disputed answer: {points}.",
            "Looked past {count} disputed answers: {points}.",
            count,
        )
        lines.append(words.format(count=count, points=_(", ").join(titles)))
    return "\n".join(lines)
