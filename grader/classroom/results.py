"""What is kept of each student once their reports are written."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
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


@dataclass(frozen=True)
class ExerciseMarks:
    id: str
    score: float
    mistake: str
    """The id of the likeliest mistake, if one was named."""
    mistake_title: str
    failed_cases: tuple[str, ...]
    other_mistakes: tuple[tuple[str, str], ...] = ()
    """The id and title of each further mistake."""
    case_scores: tuple[tuple[str, float], ...] = ()

    @property
    def mistakes(self) -> tuple[tuple[str, str], ...]:
        return ((self.mistake, self.mistake_title), *self.other_mistakes) if self.mistake else ()


@dataclass(frozen=True)
class Marks:
    score: float
    exercises: tuple[ExerciseMarks, ...]


@dataclass(frozen=True)
class Result:
    student: Student
    status: Status
    marks: Marks | None = None
    """Only a graded student has marks. No one else is given a zero in their place."""
    late: bool = False
    notes: tuple[Any, ...] = ()
    """Messages or text, for `worded`."""
    feedback: str = ""
    """The path of the student's feedback, relative to the results folder."""
    time: str = ""
    """When the work was sent, if the platform tells."""
    scheme: Scheme | None = None
    """What the marks are out of. A kept result may be older than the class's scheme."""

    @property
    def mistakes(self) -> list[str]:
        exercises = self.marks.exercises if self.marks else ()
        return [f"{e.id}: {mistake}" for e in exercises for mistake, _ in e.mistakes]

    def is_outdated(self, scheme: Scheme) -> bool:
        return self.scheme is not None and self.scheme.version != scheme.version

    def is_out_of(self, scheme: Scheme) -> bool:
        """Whether the score can stand beside those of the class."""
        return (self.scheme or scheme).max_score == scheme.max_score

    def remarks(self, scheme: Scheme) -> str:
        """The notes in words, after a warning if the marks are from an older assignment."""
        notes = list(map(worded, self.notes))
        if self.scheme and self.is_outdated(scheme):
            code = "results:older-assignment" if self.scheme.version else "results:older-release"
            notes.insert(0, say(code, most=number(self.scheme.max_score)))
        return say("results:between-notes").join(notes)


def gradebook_rows(scheme: Scheme, results: Sequence[Result]) -> list[list[Cell]]:
    header: list[Cell] = ["student", "score", "max_score", *scheme.exercises]
    header += ["status", "late", "mistakes", "notes", "name", "id", "email", "assignment"]
    return [header, *(_row(scheme, result) for result in results)]


def _row(scheme: Scheme, result: Result) -> list[Cell]:
    student, marks = result.student, result.marks
    exercises = {exercise.id: exercise.score for exercise in (marks.exercises if marks else ())}
    own = result.scheme or scheme
    return [
        student.label,
        marks.score if marks else None,
        own.max_score,
        *map(exercises.get, scheme.exercises),
        result.status.value,
        "late" if result.late else "",
        "; ".join(result.mistakes),
        result.remarks(scheme),
        student.name,
        student.id,
        student.email,
        own.source or own.title,
    ]
