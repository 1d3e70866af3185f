"""An assignment once it has been read: its exercises, of whatever kind, and their cases."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from enum import Enum
from functools import cached_property
from pathlib import PurePath
from typing import Any, ClassVar

from exercises.interfaces import INTERFACES, interface_of
from exercises.interfaces.model import Interface
from exercises.problems import build
from grader.assignment.limits import Call, Limits
from grader.assignment.scoring import DEFAULT_SCORING, Scoring, Weights
from grader.messages import Message, language
from reference.search.space import SearchTask, space_of

MADE_UP = ""
"""The name of a case that is in no assignment."""


def called(call: str) -> str:
    """The function that a case's `call` names."""
    return call.partition("(")[0].strip()


class Standing(Enum):
    COUNTS = "counts"
    VOID = "void"
    """It is left out, but no one's score is lower for that."""
    CREDIT = "credit"
    """Everyone passes it."""


@dataclass(frozen=True, eq=False)
class Case:
    name: str
    problem: Mapping[str, Any]
    limit: int | None = None
    hidden: bool = False
    weight: float = 1
    edge: bool = False
    """Whether it is marked as an edge: extreme in size or cost, or unusual in its states."""
    standing: Standing = Standing.COUNTS
    terms: Mapping[str, Any] = field(default_factory=dict)
    """The keys that are particular to its exercise's kind, as written."""

    @cached_property
    def task(self) -> SearchTask:
        return SearchTask(space_of(build(self.problem)), self.limit)

    def __getstate__(self) -> dict[str, Any]:
        """Another process builds the task again: it may hold an instructor's own class."""
        return {name: value for name, value in vars(self).items() if name != "task"}


@dataclass(frozen=True, eq=False, kw_only=True)
class Exercise:
    """What every kind has. A kind is a subclass, and a row in `reading.KINDS`."""

    kind: ClassVar[str]
    keys: ClassVar[tuple[str, ...]] = ()
    case_keys: ClassVar[tuple[str, ...]] = ()
    """The keys that only this kind has: in its own table, and in that of a case."""

    id: str
    file: str
    function: str
    weights: Weights
    cases: tuple[Case, ...] = ()
    points: float = 10
    scoring: Scoring = DEFAULT_SCORING
    seconds: float = 1.0
    interface_name: str = "kit"
    instructions: str = ""
    """The instructor's own words, for the stub."""

    @property
    def title(self) -> Message:
        raise NotImplementedError

    def budget(self, case: Case) -> Call:
        """The case with limits that are ample for any right solution."""
        raise NotImplementedError

    def settings(self) -> dict[str, Any]:
        """The keys of its table that are particular to its kind."""
        raise NotImplementedError

    def takes(self, case: Case) -> bool:
        """Whether it can be tried on this problem of the student's own."""
        return True

    def public(self, case: Case) -> Case:
        """The case as students may have it."""
        return case

    @property
    def interface(self) -> Interface:
        return interface_of(self.interface_name)

    @property
    def has_adapter(self) -> bool:
        """Whether the instructor wrote the interface."""
        return self.interface_name not in INTERFACES

    @cached_property
    def unit(self) -> float:
        """The points for a case of weight 1."""
        return self.points / sum(c.weight for c in self.cases if c.standing is not Standing.VOID)

    @cached_property
    def budgets(self) -> dict[Case, Call]:
        return {case: self.budget(case) for case in self.cases}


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
    language: str | None = None
    deadline: Mapping[str, Any] = field(default_factory=dict)
    """The keys `due` and `late`, as written. No report depends on them."""

    @property
    def has_code(self) -> bool:
        """Whether it holds the instructor's Python, which is run with the user's rights."""
        return any("source" in case.problem for e in self.exercises for case in e.cases)

    def as_spoken(self) -> Assignment:
        """For a copy that is used elsewhere: it keeps to the language that it was made in."""
        return replace(self, language=language()) if self.language or language() != "en" else self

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

        common = [field.name for field in fields(Exercise)]
        parts = [
            (e.kind, e.settings(), [getattr(e, name) for name in common]) for e in self.exercises
        ]
        whole = (self.title, self.limits, self.withheld, self.option, self.short_source, parts)
        return sha256(repr(whole).encode()).hexdigest()
