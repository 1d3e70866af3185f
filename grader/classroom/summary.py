"""What to teach again: the class as a whole."""

from __future__ import annotations

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from grader.classroom.results import Result, Scheme, Status
from grader.messages import Message, worded

BANDS = 10


@dataclass(frozen=True)
class Band:
    """Scores from `low` percent up to but not including `high`. Full marks are a band alone."""

    low: int
    high: int
    students: int


@dataclass(frozen=True)
class HardCase:
    exercise: str
    case: str
    failed: int


@dataclass(frozen=True)
class CommonMistake:
    exercise: str
    id: str
    title: str
    students: tuple[str, ...]


@dataclass(frozen=True)
class ClassSummary:
    scheme: Scheme
    students: tuple[Result, ...]
    graded: int
    mean: float | None
    median: float | None
    distribution: tuple[Band, ...]
    hardest_cases: tuple[HardCase, ...]
    """Every case that someone lost points on, the most failed first."""
    mistakes: tuple[CommonMistake, ...]
    """The commonest first."""
    warnings: tuple[str, ...]
    """What the instructor must know that is not about one student, such as an unplaced file."""

    @property
    def tally(self) -> tuple[Message, ...]:
        """How many students have each status."""
        counts = Counter(result.status for result in self.students)
        return tuple(
            Message(f"summary:tally-{status.name.lower()}", number=counts[status])
            for status in Status
            if counts[status]
        )


def summarize(
    scheme: Scheme, results: Sequence[Result], warnings: Sequence[Message | str] = ()
) -> ClassSummary:
    counted = [result for result in results if result.is_out_of(scheme)]
    scores = [result.marks.score for result in counted if result.marks]
    return ClassSummary(
        scheme,
        tuple(results),
        len(scores),
        statistics.fmean(scores) if scores else None,
        statistics.median(scores) if scores else None,
        _distribution(scores, scheme.max_score),
        _hardest_cases(counted),
        _mistakes(counted),
        tuple(map(worded, warnings)),
    )


def _distribution(scores: Sequence[float], max_score: float) -> tuple[Band, ...]:
    counts = Counter(int(round(BANDS * score / max_score, 9)) for score in scores)
    step = 100 // BANDS
    return tuple(Band(n * step, min(100, (n + 1) * step), counts[n]) for n in range(BANDS + 1))


def _hardest_cases(results: Sequence[Result]) -> tuple[HardCase, ...]:
    failures = Counter(
        (exercise.id, case)
        for result in results
        if result.marks
        for exercise in result.marks.exercises
        for case in exercise.failed_cases
    )
    return tuple(HardCase(*case, failed) for case, failed in failures.most_common())


def _mistakes(results: Sequence[Result]) -> tuple[CommonMistake, ...]:
    makers: dict[tuple[str, str, str], list[str]] = {}
    for result in results:
        for exercise in result.marks.exercises if result.marks else ():
            for mistake, title in exercise.mistakes:
                makers.setdefault((exercise.id, mistake, title), []).append(result.student.label)
    ranked = sorted(makers.items(), key=lambda item: (-len(item[1]), item[0]))
    return tuple(CommonMistake(*mistake, tuple(students)) for mistake, students in ranked)
