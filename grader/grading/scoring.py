"""From verdicts to points."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from exercises.faults import LOOPS
from grader.assignment import Case, Exercise
from grader.grading.report import CaseReport, Finding
from grader.messages import say, worded
from grader.problems import as_searched, describe
from reference.algorithms.statement import sentences
from reference.check.difference import Difference
from reference.check.run import Fault
from reference.check.verdict import Verdict


def points(exercise: Exercise, verdicts: Sequence[Verdict]) -> float:
    """Rounded to a hundredth, but never up to full marks."""
    shares = [exercise.weights.share(verdict) for verdict in verdicts]
    if all(share == 1 for share in shares):
        return exercise.points
    earned = sum(case.weight * share for case, share in zip(exercise.cases, shares, strict=True))
    return round(min(earned * _unit(exercise), exercise.points - 0.01), 2)


@lru_cache(maxsize=4096)
def case_report(
    exercise: Exercise,
    case: Case,
    verdict: Verdict,
    fault: Fault | None,
    is_explained: bool = False,
) -> CaseReport:
    share, worth = exercise.weights.share(verdict), case.weight * _unit(exercise)
    passed = share == 1
    return CaseReport(
        name=case.name,
        score=round(worth * share, 4),
        max_score=round(worth, 4),
        passed=passed,
        result=verdict.result,
        order=verdict.order,
        tables=verdict.tables,
        hidden=case.hidden,
        finding=None if passed else finding(exercise, verdict.difference),
        fault=fault and reported(fault, is_explained),
        problem=None if passed else describe(as_searched(case.problem, exercise.algorithm)),
    )


def reported(fault: Fault, is_explained: bool = False) -> Fault:
    """In words. A loop that was stopped gets a hint, unless a named mistake explains it."""
    text = worded(fault.message)
    if fault.kind in LOOPS and not is_explained:
        text = say("faults:with-hint", fault=text, hint=say(f"faults:hint.{fault.kind}"))
    return replace(fault, message=text)


def finding(exercise: Exercise, difference: Difference | None) -> Finding | None:
    if difference is None:
        return None
    return Finding(
        difference.number,
        difference.where,
        worded(difference.expected)[:400],
        worded(difference.seen)[:400],
        worded(sentences(exercise.algorithm, exercise.rules)[difference.topic]),
        difference.state and difference.state[:400],
    )


@lru_cache(maxsize=64)
def _unit(exercise: Exercise) -> float:
    return exercise.points / sum(case.weight for case in exercise.cases)
