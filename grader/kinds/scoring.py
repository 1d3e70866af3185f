"""From verdicts to points, for every kind of exercise."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from grader.kinds.model import Case, Exercise, Standing
from grader.kinds.weights import Gravity, Method
from grader.messages import Message

Verdicts = Mapping[Case, object]
"""A verdict has an attribute, from 0 to 1, for each part of its exercise's score."""
GravityOf = Callable[[list[Case]], Gravity | None]
"""It is given the cases that count. With None, no band applies."""


@dataclass(frozen=True)
class Score:
    points: float
    gravity: Gravity | None = None
    why: Message | None = None


def score(
    exercise: Exercise,
    verdicts: Verdicts,
    gravity_of: GravityOf | None = None,
) -> Score:
    as_set = _scored(exercise, verdicts, {}, gravity_of)
    counted = {case: v for case, v in verdicts.items() if case.standing is Standing.COUNTS}
    if len(counted) == len(verdicts):
        return as_set
    credited = {case: 1.0 for case in verdicts if case.standing is Standing.CREDIT}
    regraded = _scored(exercise, counted, credited, gravity_of)
    if regraded.points >= as_set.points:
        return regraded
    return replace(as_set, why=Message("score:kept"))


def points(exercise: Exercise, shares: Mapping[Case, float]) -> float:
    """The plain sum, rounded to a hundredth, but never up to full marks."""
    if all(share == 1 for share in shares.values()):
        return exercise.points
    earned = sum(case.weight * share for case, share in shares.items())
    return _below_full(exercise, earned / sum(case.weight for case in shares))


def _scored(
    exercise: Exercise,
    verdicts: Verdicts,
    credited: Mapping[Case, float],
    gravity_of: GravityOf | None,
) -> Score:
    shares = {case: exercise.weights.share(verdict) for case, verdict in verdicts.items()}
    plain, method = points(exercise, {**shares, **credited}), exercise.scoring.method
    if plain == exercise.points:
        return Score(plain)
    if method is Method.ALL_OR_NOTHING:
        return Score(0, why=Message("score:all-or-nothing"))
    if method is Method.SUM or not gravity_of or not (gravity := gravity_of(list(verdicts))):
        return Score(plain)
    least, most = exercise.scoring.bands[gravity]
    band = Message("score:between", least=least, most=most)
    code = f"score:{gravity.value}" if exercise.kind == "search" else f"score:value.{gravity.value}"
    why = Message(code, band=band if least else Message("score:at-most", most=most))
    low, high = (_below_full(exercise, percent / 100) for percent in (least, most))
    return Score(min(max(plain, low), high), gravity, why if plain or least else None)


def _below_full(exercise: Exercise, share: float) -> float:
    return round(min(share * exercise.points, exercise.points - 0.01), 2)
