"""What the kinds of exercise share whose code gives back a value, and not a search."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from json import dumps, loads
from typing import Any, ClassVar

from exercises.interfaces import KIND_INTERFACES, interface_of
from exercises.interfaces.model import Interface
from exercises.problems import build
from grader.assignment.limits import Call
from grader.assignment.model import Assignment, Case, Exercise
from grader.assignment.scoring import read_weights
from grader.errors import Refusal, at
from grader.messages import Message
from grader.problems import describe
from reference.check.spaces import StateGraph

Table = Mapping[str, Any]
MOST_STATES = 400_000
UNTOLD = ("kind", "heuristic", "source", "name")
"""The fields of a problem that are never given to the student's code."""


@dataclass(frozen=True, eq=False, kw_only=True)
class ValueExercise(Exercise):
    parts: ClassVar[Mapping[str, float]]
    """With their usual weights."""
    layouts: ClassVar[tuple[str, ...]] = ("corners", "food")
    """The kinds of problem that it can give to code for CS188."""

    @classmethod
    def read(
        cls, common: dict[str, Any], document: Table, cases: Sequence[Case], generate: object
    ) -> ValueExercise:
        """Each of its `keys` is a field of its class."""
        table, stem = document["exercises"][common["id"]], common["id"].replace("-", "_")
        usual_file = "searchAgents.py" if common["interface_name"] == "cs188" else f"{stem}.py"
        exercise = cls(
            **common,
            **{key: table[key] for key in cls.keys if key in table},
            file=table.get("file", usual_file),
            function=table.get("function", cls.usual_name(stem)),
            weights=read_weights(cls.parts, document.get("weights", {}), table.get("weights", {})),
            cases=tuple(cases),
        )
        for case in cases:
            with at(Message("assignment:case", name=case.name)):
                exercise.check(case)
        return exercise

    @staticmethod
    def usual_name(stem: str) -> str:
        return stem

    @property
    def title(self) -> Message:
        return Message(f"kinds:title.{self.kind}", name=self.function)

    @property
    def is_pacman(self) -> bool:
        return self.interface_name == "cs188"

    @property
    def caller(self) -> str:
        """The name of the interface that calls the student's code."""
        own = f"{self.interface_name}-{self.kind}"
        return own if own in KIND_INTERFACES else self.kind

    @property
    def interface(self) -> Interface:
        return interface_of(self.caller)

    @property
    def has_adapter(self) -> bool:
        return False

    def takes(self, case: Case) -> bool:
        kinds = {each.problem["kind"] for each in self.cases} - {"python"}
        return case.problem["kind"] in kinds

    def settings(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in self.keys if getattr(self, key) is not None}

    def describe(self, case: Case) -> str:
        return describe({k: v for k, v in case.problem.items() if k != "heuristic"})

    def giveaway(self, case: Case) -> Table:
        """The fields of the case's problem that together show how to solve the exercise."""
        return {}

    def check(self, case: Case) -> None:
        """Refuses a case that cannot be set."""
        if self.is_pacman and case.problem["kind"] not in self.layouts:
            raise Refusal("kinds:needs-layout", kinds=self.layouts)

    def call(self, case: Case, size: int, seconds_each: float, **data: object) -> Call:
        """`size` counts the calls of the student's code, and the items that come back."""
        seconds = round(self.seconds + size * seconds_each, 2)
        return Call({"kind": "data", **data}, None, size + 1, seconds, hidden=case.hidden)

    def graph(self, case: Case) -> StateGraph:
        if not (graph := graph_of(case, MOST_STATES)).is_whole:
            raise Refusal("kinds:too-large", case=case.name, exercise=self.id, most=MOST_STATES)
        return graph


def value_exercises(assignment: Assignment) -> list[ValueExercise]:
    return [exercise for exercise in assignment.exercises if isinstance(exercise, ValueExercise)]


def facts_of(problem: Table) -> dict[str, Any]:
    return {key: value for key, value in problem.items() if key not in UNTOLD}


def graph_of(case: Case, most: int) -> StateGraph:
    return _graph(dumps(case.problem), most)


@lru_cache(maxsize=256)
def _graph(spec: str, most: int) -> StateGraph:
    return StateGraph(build(loads(spec)), most)
