"""The class summary as plain text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from grader.classroom.results import Status
from grader.classroom.summary import ClassSummary
from grader.files.controls import printable
from grader.files.tables import number
from grader.messages import say, titled, worded

_BAR = 40


def summary_text(summary: ClassSummary, most: int | None = None) -> str:
    """Each list is cut to `most` items, if that is given."""
    sections = {
        say("summary:scores"): list(_distribution(summary)),
        say("summary:hardest-cases"): [
            f"{case.failed:>4}  {case.exercise}: {case.case}" for case in summary.hardest_cases[:5]
        ],
        say("summary:mistakes"): list(_mistakes(summary, most)),
        say("summary:not-graded"): _cut(_students(summary, Status.FAULT, Status.FLAGGED), most),
        say("summary:sent-nothing"): _cut(_students(summary, Status.MISSING), most),
        say("summary:with-a-note"): _cut(_students(summary, Status.GRADED), most),
        say("summary:warnings"): _cut(summary.warnings, most),
    }
    lines = [say("summary:headline", title=titled(summary.scheme.title), tally=summary.tally)]
    if summary.scheme.source:
        lines.append(say("summary:assignment", source=summary.scheme.source))
    for title, body in sections.items():
        if body:
            lines += ["", title, *(f"  {line}" for line in body)]
    return "".join(f"{printable(line).rstrip()}\n" for line in lines)


def _distribution(summary: ClassSummary) -> Iterator[str]:
    if summary.mean is None or summary.median is None:
        return
    yield say(
        "summary:averages",
        mean=summary.mean,
        median=summary.median,
        most=number(summary.scheme.max_score),
    )
    tallest = max(_BAR, *(band.students for band in summary.distribution))
    for band in reversed(summary.distribution):
        label = "100%" if band.low == band.high else f"{band.low}-{band.high - 1}%"
        yield f"{label:>6} {band.students:>4}  {'#' * -(-band.students * _BAR // tallest)}"


def _mistakes(summary: ClassSummary, most: int | None) -> Iterator[str]:
    for mistake in summary.mistakes[:most]:
        yield f"{len(mistake.students):>4}  {mistake.exercise}: {mistake.title} ({mistake.id})"
        yield f"      {worded(tuple(_cut(mistake.students, most)))}"


def _students(summary: ClassSummary, *statuses: Status) -> Iterator[str]:
    for result in summary.students:
        if result.status not in statuses:
            continue
        if remarks := result.remarks(summary.scheme):
            yield say("general:at", place=result.student.label, cause=remarks)
        elif not result.marks:
            yield result.student.label


def _cut(items: Iterable[str], most: int | None) -> Sequence[str]:
    listed = list(items)
    if most is None or len(listed) <= most:
        return listed
    return [*listed[:most], say("summary:more", number=len(listed) - most)]
