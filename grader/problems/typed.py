"""Graphs whose states are integers or tuples. The short form is a graph's: `0-1, 1-2; start 0`."""

from __future__ import annotations

from exercises.problems.base import label
from exercises.problems.typed import value_of
from grader.errors import Refusal
from grader.messages import Text
from grader.problems import graphs, inline
from grader.problems.abridging import abridged
from grader.problems.values import Fields, Spec, shown

KEYS = ("edges", "start", "goals", "directed", "heuristic")


def check(fields: Fields) -> Spec:
    spec = graphs.check(fields)
    check_states(spec)
    return {**spec, "kind": "typed"}


def check_states(spec: Spec) -> None:
    """They are all of one type, so that a solution may compare them with `<`."""
    start = value_of(spec["start"])
    for name in graphs.states_of(spec):
        if label(state := value_of(name)) != name:
            raise Refusal("typed:spelling", state=shown(name), meant=shown(label(state)))
        if type(state) is not type(start):
            raise Refusal("typed:mixed", state=shown(name), start=shown(spec["start"]))


def describe(spec: Spec) -> Text:
    return abridged(inline.describe, spec)
