"""`h(state, problem)`, on each of a list of states."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from copy import deepcopy
from types import SimpleNamespace
from typing import Any

from exercises.interfaces.kinds.model import ValueInterface, noting, number
from exercises.interfaces.model import Given, invoke


def estimate(function: Any, state: object, problem: object) -> float | str:
    return number(invoke(function, {"state": state, "problem": problem}), "faults:no-estimate")


class Heuristic(ValueInterface):
    def value(
        self, function: Any, given: Given, states: Sequence[object], facts: Mapping[str, object]
    ) -> object:
        problem = SimpleNamespace(**deepcopy(facts))
        estimates: list[float | str] = []
        with noting(given, lambda: len(estimates)):
            for state in states:
                estimates.append(estimate(function, state, problem))
        return estimates
