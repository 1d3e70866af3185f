"""What is kept of each student once their reports are written."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

from grader.classroom.student import Student
from grader.files.tables import Cell, number
from grader.messages import Message, say, worded


class Status(Enum):
    GRADED = "graded"
    MISSING = "missing"
    FLAGGED = "flagged"
    """A person must look at what was sent."""
    FAULT = "grader fault"

    @property
    def label(self) -> Message:
        """For people. Records and the gradebook hold the value."""
        return Message(f"summary:status.{self.name.lower()}")


@dataclass(frozen=True)
class Scheme:
    """What the class was marked out of."""

    title: str
    max_score: float
    exercises: tuple[str, ...]
    source: str = ""
    """The assignment's file, or a built-in one's name."""
    version: str = ""
    """The assignment's fingerprint. Unknown for results from the first release."""
    by_hand: tuple[tuple[str, float], ...] = ()
    """The name and maximum of each part that staff mark, such as a report."""

    @property
    def total(self) -> float:
        return round(self.max_score + sum(most for _, most in self.by_hand), 4)


@dataclass(frozen=True)
class ExerciseMarks:
    id: str
    score: float
    mistake: str
    """The id of the likeliest mistake, if one was named."""
    mistake_title: Message | str
    failed_cases: tuple[str, ...]
    other_mistakes: tuple[tuple[str, Message | str], ...] = ()
    """The id and title of each further mistake."""
    case_scores: tuple[tuple[str, float], ...] = ()
    has_run: bool = True
    """False if one fault, such as a syntax error, ended every case alike."""

    @property
    def mistakes(self) -> tuple[tuple[str, Message | str], ...]:
        return ((self.mistake, self.mistake_title), *self.other_mistakes) if self.mistake else ()


@dataclass(frozen=True)
class Marks:
    score: float
    exercises: tuple[ExerciseMarks, ...]
    likeness: tuple[tuple[str, str], ...] = ()
    """By exercise file, a digest of its code that comments and spacing do not change."""
    engine: str = ""
    """The file, if any, that holds the grader's own search engine."""


@dataclass(frozen=True)
class Arrival:
    """What the platform tells of a piece of work."""

    platform: str = ""
    time: str = ""
    """When it was sent, in ISO 8601, if that is certain."""
    address: str = ""
    """The name, or its start, under which the platform takes feedback back."""
    group: str = ""
    """Shared by the students who sent it together."""
    exported: str = ""
    """The latest time anywhere in a Gradescope export, which was made no earlier."""
    is_earliest: bool = False
    """Whether the time is that of work which this replaced, so that this came no sooner."""


@dataclass(frozen=True)
class Final:
    """What marks come to, after lateness and the staff's adjustments. Each run makes it afresh."""

    score: float | None
    is_late: bool | None = False
    """None if that cannot be told."""
    penalty: float = 0
    adjustment: float = 0
    by_hand: tuple[float | None, ...] = ()
    is_set: bool = False
    """Whether staff gave the score outright."""
    comment: str = ""
    remarks: tuple[Message, ...] = ()
    """For the student."""
    notes: tuple[Message, ...] = ()
    """For staff."""


@dataclass(frozen=True)
class Result:
    student: Student
    status: Status
    marks: Marks | None = None
    """Only a graded student has marks. No one else is given a zero in their place."""
    late: bool = False
    """The platform's own mark."""
    notes: tuple[Any, ...] = ()
    """Messages or text, for `worded`."""
    feedback: str = ""
    """The path of the student's feedback, relative to the results folder."""
    arrival: Arrival = Arrival()
    scheme: Scheme | None = None
    """What the marks are out of. A kept result may be older than the class's scheme."""
    unused: tuple[tuple[str, int], ...] = ()
    """The path and size of each file that was sent and not graded."""
    final: Final | None = None

    @property
    def settled(self) -> Final:
        return self.final or Final(self.marks.score if self.marks else None, self.late)

    @property
    def score(self) -> float | None:
        return self.settled.score

    @property
    def flagged_for(self) -> str:
        """The code of the cause, if it is flagged."""
        is_flagged = self.status is Status.FLAGGED and self.notes
        return getattr(self.notes[0], "code", "") if is_flagged else ""

    @property
    def mistakes(self) -> list[str]:
        exercises = self.marks.exercises if self.marks else ()
        return [f"{e.id}: {mistake}" for e in exercises for mistake, _ in e.mistakes]

    def is_outdated(self, scheme: Scheme) -> bool:
        return self.scheme is not None and self.scheme.version != scheme.version

    def is_out_of(self, scheme: Scheme) -> bool:
        """Whether the score can stand beside those of the class."""
        return self.settled.is_set or (self.scheme or scheme).max_score == scheme.max_score

    def remarks(self, scheme: Scheme) -> str:
        """The notes in words, after a warning if the marks are from an older assignment."""
        notes = list(map(worded, (*self.notes, *self.settled.notes)))
        if self.scheme and self.is_outdated(scheme):
            code = "results:older-assignment" if self.scheme.version else "results:older-release"
            notes.insert(0, say(code, most=number(self.scheme.max_score)))
        return say("results:between-notes").join(notes)


def gradebook_rows(scheme: Scheme, results: Sequence[Result]) -> list[list[Cell]]:
    header: list[Cell] = ["student", "score", "max_score", *scheme.exercises]
    header += ["status", "late", "mistakes", "notes", "name", "id", "email", "assignment"]
    header += ["section", "raw_score", "penalty", "adjustment", "comment"]
    header += [f"{name}/{number(most)}" for name, most in scheme.by_hand]
    return [header, *(_row(scheme, result) for result in results)]


def _row(scheme: Scheme, result: Result) -> list[Cell]:
    student, marks, final = result.student, result.marks, result.settled
    exercises = {exercise.id: exercise.score for exercise in (marks.exercises if marks else ())}
    own = result.scheme or scheme
    return [
        student.label,
        final.score,
        scheme.total if result.is_out_of(scheme) else replace(own, by_hand=scheme.by_hand).total,
        *map(exercises.get, scheme.exercises),
        result.status.value,
        {True: "late", False: "", None: "unknown"}[final.is_late],
        "; ".join(result.mistakes),
        result.remarks(scheme),
        student.name,
        student.id,
        student.email,
        own.source or own.title,
        student.section,
        marks.score if marks else None,
        final.penalty or None,
        final.adjustment or None,
        final.comment,
        *(final.by_hand or [None] * len(scheme.by_hand)),
    ]
