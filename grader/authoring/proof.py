"""Proves an exercise's cases: every known mistake loses points, and no right variant does."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from grader.assignment import Case
from grader.assignment.search import SPARE_STEPS, SearchExercise
from grader.authoring.simulation import (
    SMALL_STEPS,
    WrongSolution,
    attempt_by,
    right_procedures,
    verdict_on,
    wrong_solutions,
)
from grader.errors import Refusal
from grader.grading.catalogue import catalogue_case
from grader.grading.scoring import points
from grader.messages import Message
from reference.check.verdict import Verdict, judge
from reference.mistakes import Mistake

EXPOSURES = 2
VISIBLE_SHARE = 0.1
LARGE_STEPS = 30_000
"""Mistakes are not tried on cases with a larger budget: they are assumed to pass them."""
PASSED = Verdict(True, True, True, None, None)


@dataclass(frozen=True)
class Row:
    """How one mistake fares, over all the ways to write it and all orders of ties."""

    mistake: Mistake
    always: frozenset[Case]
    sometimes: frozenset[Case]
    fewest: int
    """The exposing cases of the way that has fewest."""
    best_score: float
    gives_wrong_answers: bool


@dataclass(frozen=True)
class Proof:
    exercise: SearchExercise
    rows: tuple[Row, ...]
    failures: tuple[Message, ...]

    @property
    def warnings(self) -> Iterator[Message]:
        for row in self.rows:
            if 0 < row.fewest < EXPOSURES:
                yield Message("proof:one-case", mistake=row.mistake.id)
            elif row.fewest and row.gives_wrong_answers and self._is_cheap(row):
                yield Message("proof:cheap", mistake=row.mistake.id, share=VISIBLE_SHARE)

    def _is_cheap(self, row: Row) -> bool:
        return row.best_score > self.exercise.points * (1 - VISIBLE_SHARE) + 1e-9


def prove(exercise: SearchExercise) -> Proof:
    try:
        failures = _unfair_cases(exercise)
    except Refusal as endless:
        return Proof(exercise, (), (endless.message,))
    by_mistake: dict[Mistake, list[WrongSolution]] = {}
    for solution in wrong_solutions(exercise):
        by_mistake.setdefault(solution.mistake, []).append(solution)
    rows = [row for solutions in by_mistake.values() if (row := _row(exercise, solutions))]
    for row in rows:
        if not row.fewest:
            form = row.mistake.forms[exercise.algorithm.id]
            problem = f"{exercise.algorithm.kind}:{form.example}"
            case = Message("proof:case", problem=problem)
            if exercise.algorithm.is_bounded:
                case = Message("proof:case-with-limit", problem=problem, limit=form.limit)
            code = "proof:may-go-unnoticed" if row.sometimes else "proof:unnoticed"
            failures.append(Message(code, mistake=row.mistake.id, case=case))
    return Proof(exercise, tuple(rows), tuple(failures))


def _unfair_cases(exercise: SearchExercise) -> list[Message]:
    failures = {}
    for procedure in right_procedures(exercise):
        attempts = [
            attempt_by(procedure, exercise, c, t.steps) for c, t in exercise.budgets.items()
        ]
        _, verdicts = judge(exercise.algorithm, exercise.rules, attempts)
        for case, attempt, verdict in zip(exercise.cases, attempts, verdicts, strict=True):
            if attempt.run.fault:
                failures[case] = Message("proof:endless", case=case.name)
            elif exercise.weights.share(verdict) < 1:
                failures[case] = Message("proof:unfair", case=case.name)
    return list(failures.values())


def _row(exercise: SearchExercise, solutions: list[WrongSolution]) -> Row | None:
    """None where the rules and weights make the mistake no mistake at all."""
    mistake, share = solutions[0].mistake, exercise.weights.share
    example = catalogue_case(mistake, exercise.algorithm)
    exposing, scores, is_harmful = [], [], False
    for solution in solutions:
        verdicts = _verdicts(exercise, solution)
        known = verdict_on(solution.procedure, exercise, example)
        cases = {c for c, v in zip(exercise.cases, verdicts, strict=True) if share(v) < 1}
        if cases or share(known) < 1:
            exposing.append(frozenset(cases))
            scores.append(
                points(exercise, dict(zip(exercise.cases, map(share, verdicts), strict=True)))
            )
            is_harmful |= not all(verdict.result for verdict in [known, *verdicts])
    if not exposing:
        return None
    always, sometimes = frozenset.intersection(*exposing), frozenset.union(*exposing)
    return Row(mistake, always, sometimes, min(map(len, exposing)), max(scores), is_harmful)


def _verdicts(exercise: SearchExercise, solution: WrongSolution) -> list[Verdict]:
    attempts = {
        case: attempt_by(solution.procedure, exercise, case, task.steps - SPARE_STEPS + SMALL_STEPS)
        for case, task in exercise.budgets.items()
        if task.steps <= LARGE_STEPS
    }
    _, verdicts = judge(exercise.algorithm, exercise.rules, list(attempts.values()))
    found = dict(zip(attempts, verdicts, strict=True))
    return [found.get(case, PASSED) for case in exercise.cases]
