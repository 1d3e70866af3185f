"""The class summary as plain text."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from grader.classroom.results import Status
from grader.classroom.summary import ClassSummary
from grader.files.controls import printable
from grader.files.tables import number

_BAR = 40


def summary_text(summary: ClassSummary, most: int | None = None) -> str:
    """Each list is cut to `most` items, if that is given."""
    sections = {
        "Scores": list(_distribution(summary)),
        "Hardest cases": [
            f"{case.failed:>4}  {case.exercise}: {case.case}" for case in summary.hardest_cases[:5]
        ],
        "Commonest mistakes": list(_mistakes(summary, most)),
        "Not graded": _cut(_students(summary, Status.FAULT, Status.FLAGGED), most),
        "Sent nothing": _cut(_students(summary, Status.MISSING), most),
        "Graded, with a note": _cut(_students(summary, Status.GRADED), most),
        "Warnings": _cut(summary.warnings, most),
    }
    lines = [_headline(summary)]
    for title, body in sections.items():
        if body:
            lines += ["", title, *(f"  {line}" for line in body)]
    return "".join(f"{printable(line).rstrip()}\n" for line in lines)


def _headline(summary: ClassSummary) -> str:
    counts = Counter(result.status for result in summary.students)
    tally = ", ".join(f"{counts[status]} {status.value}" for status in Status if counts[status])
    return f"{summary.scheme.title}: {tally}"


def _distribution(summary: ClassSummary) -> Iterator[str]:
    if summary.mean is None or summary.median is None:
        return
    yield (
        f"mean {summary.mean:.1f}, median {summary.median:.1f}, "
        f"out of {number(summary.scheme.max_score)}"
    )
    tallest = max(_BAR, *(band.students for band in summary.distribution))
    for band in reversed(summary.distribution):
        label = "100%" if band.low == band.high else f"{band.low}-{band.high - 1}%"
        yield f"{label:>6} {band.students:>4}  {'#' * -(-band.students * _BAR // tallest)}"


def _mistakes(summary: ClassSummary, most: int | None) -> Iterator[str]:
    for mistake in summary.mistakes[:most]:
        yield f"{len(mistake.students):>4}  {mistake.exercise}: {mistake.title} ({mistake.id})"
        yield f"      {', '.join(_cut(mistake.students, most))}"


def _students(summary: ClassSummary, *statuses: Status) -> Iterator[str]:
    for result in summary.students:
        if result.status in statuses and (result.notes or not result.marks):
            notes = f": {'; '.join(result.notes)}" if result.notes else ""
            yield result.student.label + notes


def _cut(items: Iterable[str], most: int | None) -> Sequence[str]:
    listed = list(items)
    if most is None or len(listed) <= most:
        return listed
    return [*listed[:most], f"and {len(listed) - most} more"]
