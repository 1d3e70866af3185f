"""The outcome of grading one submission. Every output format is a function of this value."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from exercises.faults import Fault
from grader.assignment.model import Standing
from grader.errors import Refusal
from grader.schemas import violation
from grader.version import __version__
from reference.check.frames import Frame
from reference.check.run import Entry

FORMAT = 1
HIDDEN = "hidden cases"
"""The name of the row that stands for them all in a student's report."""


@dataclass(frozen=True)
class Finding:
    """A first difference, with the rule that it breaks."""

    number: int
    where: str
    expected: str
    seen: str
    rule: str
    state: str | None = None


@dataclass(frozen=True)
class AnswerReport:
    """A wrong answer."""

    expected: str
    seen: str


@dataclass(frozen=True)
class CaseReport:
    name: str
    score: float
    max_score: float
    passed: bool
    parts: Mapping[str, bool]
    """Each is an attribute too, and a field of its own in JSON: `case.order`."""
    hidden: bool = False
    finding: Finding | None = None
    fault: Fault | None = None
    problem: str | None = None
    """In a line, for a case that lost points."""
    standing: str = Standing.COUNTS.value

    @property
    def counts(self) -> bool:
        return self.standing == Standing.COUNTS.value

    def __getattr__(self, name: str) -> bool:
        if name not in vars(self).get("parts", ()):
            raise AttributeError(name)
        return self.parts[name]


@dataclass(frozen=True)
class Quote:
    """The student's own line at which a run went wrong."""

    file: str
    line: int
    did: str
    """What it did there."""
    first: int
    """The number of the first of `lines`."""
    lines: tuple[str, ...]
    """It and its neighbours."""


@dataclass(frozen=True)
class Ending:
    """How a run ends."""

    text: str
    solution: tuple[Entry, ...] = ()
    """The path or tree that it returns, each state with its parent."""


@dataclass(frozen=True)
class Example:
    """A problem on which the student's own code was seen to go wrong, with both runs."""

    case: str | None
    """None for a graph made to show the mistake."""
    problem: Mapping[str, Any]
    description: str
    limit: int | None
    replay: str | None
    finding: Finding | None
    wrong_answer: AnswerReport | None
    fault: Fault | None
    seen: tuple[Frame, ...]
    expected: tuple[Frame, ...]
    """A window round the difference. Before it, the student's legal choices are followed."""
    hidden: bool = False
    quote: Quote | None = None
    seen_ending: Ending | None = None
    expected_ending: Ending | None = None
    """Each is None where its run goes on past the window."""


@dataclass(frozen=True)
class ExerciseReport:
    id: str
    title: str
    file: str
    score: float
    max_score: float
    cases: tuple[CaseReport, ...]
    mistakes: tuple[str, ...] = ()
    convention: str | None = None
    """Set when the solution is right under other rules: how they differ."""
    example: Example | None = None
    notes: tuple[Fault, ...] = ()
    line: int | None = None
    """Where the function is defined in `file`, if points were lost."""
    has_tables: bool = True
    has_order: bool = True
    """False where the interface has no way to show OPEN and CLOSED."""
    gravity: str | None = None
    """The gravest thing wrong, if scores fall in bands."""
    why: str | None = None
    """Why the score is what it is, where it is not the plain sum of the cases."""

    @property
    def passed(self) -> bool:
        return self.score == self.max_score


@dataclass(frozen=True)
class Report:
    assignment: str
    score: float
    max_score: float
    exercises: tuple[ExerciseReport, ...]
    protection: str
    withheld: int = 0
    """Hidden cases that were not run. If there are any, this is no final grade."""
    is_partial: bool = False
    """Whether only some exercises or cases were chosen."""
    source: str = ""
    """The assignment's file, or a built-in's name."""
    is_own_assignment: bool = False
    """Whether that file came with the submission, whose author could have changed it."""
    student: str = ""
    """Whose work it is, where that is known."""
    remarks: tuple[str, ...] = ()
    """Sentences for the top of the report: a late penalty, an adjustment, a comment."""
    grader: str = __version__
    format: int = FORMAT

    @property
    def passed(self) -> bool:
        return all(exercise.passed for exercise in self.exercises)

    def for_student(self) -> Report:
        """With each exercise's hidden cases merged into one row that tells only their score."""
        return replace(self, exercises=tuple(map(_without_secrets, self.exercises)))

    def to_json(self, indent: int | None = None) -> str:
        return json.dumps(self, default=_fields, indent=indent)

    @staticmethod
    def from_json(text: str | bytes) -> Report:
        try:
            document = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise Refusal("report:unreadable", cause=str(error)) from error
        if wrong := violation("report", document):
            raise Refusal("report:unreadable", cause=wrong)
        return _revive(Report, document)  # type: ignore[no-any-return]


def _fields(value: object) -> dict[str, Any]:
    own = dict(vars(value))
    parts = own.pop("parts", {})
    return {**own, **parts}


def _without_secrets(exercise: ExerciseReport) -> ExerciseReport:
    hidden = [case for case in exercise.cases if case.hidden]
    if not hidden:
        return exercise
    merged = CaseReport(
        name=HIDDEN,
        score=round(sum(case.score for case in hidden), 4),
        max_score=round(sum(case.max_score for case in hidden), 4),
        passed=all(case.passed for case in hidden),
        parts={name: all(case.parts[name] for case in hidden) for name in hidden[0].parts},
        hidden=True,
        standing=min(hidden, key=lambda case: (not case.counts, case.standing)).standing,
    )
    example = None if exercise.example and exercise.example.hidden else exercise.example
    public = tuple(case for case in exercise.cases if not case.hidden)
    return replace(exercise, cases=(*public, merged), example=example)


_PARTS: dict[type, dict[str, Any]] = {
    Report: {"exercises": ExerciseReport, "remarks": str},
    ExerciseReport: {"cases": CaseReport, "example": Example, "notes": Fault, "mistakes": str},
    CaseReport: {"finding": Finding, "fault": Fault},
    Example: {
        "finding": Finding,
        "wrong_answer": AnswerReport,
        "fault": Fault,
        "quote": Quote,
        "seen_ending": Ending,
        "expected_ending": Ending,
        "seen": Frame,
        "expected": Frame,
    },
    Ending: {"solution": Entry},
    Quote: {"lines": str},
    Frame: {"open": Entry, "closed": str, "also_taken": str},
}


_CASE_FIELDS = {field.name for field in fields(CaseReport)} - {"parts"}


def _revive(kind: Any, value: Any) -> Any:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, list):
        return tuple(Entry(*item) if kind is Entry else _revive(kind, item) for item in value)
    nested = _PARTS.get(kind, {})
    parts = {name: _revive(nested[name], value[name]) for name in nested.keys() & value.keys()}
    if kind is CaseReport:
        parts["parts"] = {name: value.pop(name) for name in list(value) if name not in _CASE_FIELDS}
    return kind(**{**value, **parts})
