"""Proves the cases of an exercise that is no search, with right and wrong stand-ins."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module

from grader.assignment import Case
from grader.assignment.formulation import FormulationExercise
from grader.assignment.heuristic import HeuristicExercise
from grader.assignment.kinds import ValueExercise
from grader.assignment.model import Standing
from grader.authoring.stand_ins import STAND_INS, StandIn
from grader.errors import Refusal
from grader.grading.kinds import earned
from grader.grading.pipeline import KINDS
from grader.messages import Message
from reference.check.flaws import Flaw

PARTS = {
    Flaw.INCONSISTENT: "consistent",
    Flaw.TRIVIAL: "strength",
    Flaw.WEAK: "strength",
    Flaw.CHANGED: "states",
    Flaw.UNHASHABLE: "states",
    Flaw.TOO_LARGE: "states",
}
"""With no weight on its part, each of these is no mistake."""


@dataclass(frozen=True)
class KindRow:
    """How the stand-in with one mistake fares."""

    mistake: Flaw
    always: frozenset[Case]
    """The cases that expose it."""
    best_score: float
    sometimes: frozenset[Case] = frozenset()

    @property
    def fewest(self) -> int:
        return len(self.always)


@dataclass(frozen=True)
class KindProof:
    exercise: ValueExercise
    rows: tuple[KindRow, ...]
    failures: tuple[Message, ...]
    measures: tuple[Message, ...] = ()
    warnings: tuple[Message, ...] = ()


def prove_kind(exercise: ValueExercise) -> KindProof:
    try:
        exercise.budgets  # noqa: B018 - refuses a case that cannot be set
    except Refusal as refusal:
        return KindProof(exercise, (), (refusal.message,))
    judge, stand_ins = import_module(KINDS[exercise.kind]).judge, STAND_INS[exercise.kind](exercise)
    weights = exercise.weights

    def fare(flaw: Flaw, stand_in: StandIn) -> KindRow:
        verdicts = judge(exercise, {case: stand_in(case) for case in exercise.cases})
        lost = frozenset(
            case
            for case, verdict in verdicts.items()
            if weights.share(verdict) < 1 and case.standing is Standing.COUNTS
        )
        return KindRow(flaw, lost, earned(exercise, verdicts).points)

    unfair = {case for right in stand_ins.right for case in fare(Flaw.WEAK, right).always}
    failures = [Message("kinds:proof.unfair", case=c.name) for c in exercise.cases if c in unfair]
    rows = [
        fare(flaw, wrong)
        for flaw, wrong in stand_ins.wrong.items()
        if dict(weights.parts).get(PARTS.get(flaw, ""), 1)
    ]
    failures += [
        Message("kinds:proof.unnoticed", mistake=r.mistake.id) for r in rows if not r.fewest
    ]
    return KindProof(exercise, tuple(rows), tuple(failures), tuple(_measures(exercise)))


def _measures(exercise: ValueExercise) -> Iterator[Message]:
    """What an instructor needs to know to set thresholds, and how far the checks reach."""
    for case in exercise.cases:
        if isinstance(exercise, HeuristicExercise):
            graph = exercise.graph(case)
            if (checked := exercise.checked(case)) < len(graph.states):
                yield Message("kinds:proof.part", case=case.name, states=checked)
            if "thresholds" in case.terms:
                most = graph.expansions([0] * len(graph.states))
                least = graph.expansions(graph.distances)
                yield Message("kinds:proof.range", case=case.name, most=most, least=least)
        elif isinstance(exercise, FormulationExercise) and not exercise.graph(case).is_whole:
            yield Message(
                "kinds:proof.part", case=case.name, states=len(exercise.graph(case).moves)
            )
