"""An assignment once it has been read: exercises, their rules and their cases."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePath
from typing import Any

from exercises.interfaces import INTERFACES
from exercises.interfaces.model import Interface
from exercises.problems import build
from grader.assignment.limits import Call, Limits
from grader.errors import Refusal
from reference.algorithms import BFS, Algorithm, procedures
from reference.algorithms.effort import MOST_NODES, effort, finished
from reference.check.verdict import Verdict
from reference.search.rules import Rules
from reference.search.space import SearchTask, space_of

SPARE_STEPS = 3000
STEPS_PER_NODE = 6
SECONDS_PER_NODE = 20e-6
MADE_UP = ""
"""The name of a case that is in no assignment."""


@dataclass(frozen=True)
class Weights:
    result: float = 2
    order: float = 1
    tables: float = 1

    def share(self, verdict: Verdict) -> float:
        earned = (
            self.result * verdict.result + self.order * verdict.order + self.tables * verdict.tables
        )
        return earned / (self.result + self.order + self.tables)


@dataclass(frozen=True, eq=False)
class Case:
    name: str
    problem: Mapping[str, Any]
    limit: int | None = None
    hidden: bool = False
    weight: float = 1

    @cached_property
    def task(self) -> SearchTask:
        return SearchTask(space_of(build(self.problem)), self.limit)


@dataclass(frozen=True, eq=False)
class Exercise:
    id: str
    algorithm: Algorithm
    rules: Rules
    file: str
    function: str
    cases: tuple[Case, ...] = ()
    points: float = 10
    weights: Weights = field(default_factory=Weights)
    seconds: float = 1.0
    interface_name: str = "kit"
    needs_path: bool = False
    """Whether problems with no path are left out."""

    @property
    def interface(self) -> Interface:
        return INTERFACES[self.interface_name]

    @property
    def has_tables(self) -> bool:
        return self.interface.shows_tables

    def counts(self, case: Case) -> bool:
        if not self.needs_path:
            return True
        if (search := finished(procedures(BFS, BFS.rules)[0], case.task)) is None:
            raise self._too_large(case)
        return bool(search.goals)

    @cached_property
    def budgets(self) -> dict[Case, Call]:
        return {case: self.budget(case) for case in self.cases}

    def budget(self, case: Case) -> Call:
        """The case with its budget, which is ample for any search that the rules allow."""
        nodes = effort(self.algorithm, self.rules, case.task)
        if nodes is None:
            raise self._too_large(case)
        steps, extra = SPARE_STEPS + STEPS_PER_NODE * nodes, round(SECONDS_PER_NODE * nodes, 2)
        return Call(case.problem, case.limit, steps, self.seconds, extra, case.hidden)

    def _too_large(self, case: Case) -> Refusal:
        return Refusal("assignment:too-large", case=case.name, exercise=self.id, nodes=MOST_NODES)


@dataclass(frozen=True, eq=False)
class Assignment:
    title: str
    exercises: tuple[Exercise, ...]
    limits: Limits = field(default_factory=Limits)
    withheld: int = 0
    """How many hidden cases exist, but are not in this copy."""
    option: str | None = None
    """What `--assignment` must be given for a replay, if anything."""
    source: str = ""
    """The file that it was read from: a built-in's name, or an absolute path."""

    @property
    def has_code(self) -> bool:
        """Whether it holds the instructor's Python, which is run with the user's rights."""
        return any("source" in case.problem for e in self.exercises for case in e.cases)

    @property
    def short_source(self) -> str:
        """For students, who have no need of the folders above."""
        return "/".join(PurePath(self.source).parts[-2:])

    @property
    def points(self) -> float:
        return round(sum(exercise.points for exercise in self.exercises), 4)

    @property
    def files(self) -> list[str]:
        return list(dict.fromkeys(exercise.file for exercise in self.exercises))

    @property
    def functions(self) -> dict[str, list[str]]:
        """By file."""
        return {file: [e.function for e in self.exercises if e.file == file] for file in self.files}

    @cached_property
    def fingerprint(self) -> str:
        """Changes whenever anything changes that a report depends on."""
        from hashlib import sha256

        parts = [
            (
                e.id,
                e.file,
                e.function,
                e.rules,
                e.points,
                e.weights,
                e.seconds,
                e.interface_name,
                e.cases,
            )
            for e in self.exercises
        ]
        whole = (self.title, self.limits, self.withheld, self.option, self.short_source, parts)
        return sha256(repr(whole).encode()).hexdigest()
