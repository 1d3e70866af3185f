"""Proves the cases of an exercise that is no search, with right and wrong stand-ins."""

from __future__ import annotations

from dataclasses import dataclass

from grader.errors import Refusal
from grader.kinds.model import Case, Standing
from grader.kinds.values import AnyValueExercise, StandIn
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
    exercise: AnyValueExercise
    rows: tuple[KindRow, ...]
    failures: tuple[Message, ...]
    measures: tuple[Message, ...] = ()
    warnings: tuple[Message, ...] = ()


def prove_kind(exercise: AnyValueExercise) -> KindProof:
    try:
        exercise.budgets  # noqa: B018 - refuses a case that cannot be set
    except Refusal as refusal:
        return KindProof(exercise, (), (refusal.message,))
    stand_ins, weights = exercise.stand_ins(), exercise.weights

    def fare(flaw: Flaw, stand_in: StandIn) -> KindRow:
        verdicts = exercise.judge({case: stand_in(case) for case in exercise.cases})
        lost = frozenset(
            case
            for case, verdict in verdicts.items()
            if weights.share(verdict) < 1 and case.standing is Standing.COUNTS
        )
        return KindRow(flaw, lost, exercise.earned(verdicts).points)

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
    return KindProof(exercise, tuple(rows), tuple(failures), tuple(exercise.measures()))
