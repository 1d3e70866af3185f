"""One case's row of a report, for every kind of exercise."""

from __future__ import annotations

from dataclasses import replace

from exercises.faults import Fault
from grader.kinds.model import Case, Exercise, Standing
from grader.messages import Text
from grader.report import CaseReport, Finding


def case_report(
    exercise: Exercise,
    case: Case,
    verdict: object,
    finding: Finding | None = None,
    fault: Fault | None = None,
    problem: Text | None = None,
) -> CaseReport:
    """The last three say why points were lost, and are left out if none were."""
    counts = case.standing is Standing.COUNTS
    share = exercise.weights.share(verdict) if counts else 1
    worth = 0 if case.standing is Standing.VOID else case.weight * exercise.unit
    parts = {name: not counts or getattr(verdict, name) == 1 for name, _ in exercise.weights.parts}
    report = CaseReport(
        case.name,
        round(worth * share, 4),
        round(worth, 4),
        share == 1,
        parts,
        case.hidden,
        standing=case.standing.value,
    )
    return report if share == 1 else replace(report, finding=finding, fault=fault, problem=problem)
