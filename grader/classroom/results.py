"""What is kept of each student once their reports are written."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from grader.classroom.student import Student
from grader.files.tables import Cell


class Status(Enum):
    GRADED = "graded"
    MISSING = "missing"
    FLAGGED = "flagged"
    """A person must look at what was sent."""
    FAULT = "grader fault"


@dataclass(frozen=True, slots=True)
class ExerciseMarks:
    id: str
    score: float
    mistake: str
    """The id of the likeliest mistake, if one was named."""
    mistake_title: str
    failed_cases: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Marks:
    score: float
    exercises: tuple[ExerciseMarks, ...]


@dataclass(frozen=True, slots=True)
class Result:
    student: Student
    status: Status
    marks: Marks | None = None
    """Only a graded student has marks. No one else is given a zero in their place."""
    late: bool = False
    notes: tuple[str, ...] = ()
    feedback: str = ""
    """The path of the student's feedback, relative to the results folder."""

    @property
    def mistakes(self) -> list[str]:
        exercises = self.marks.exercises if self.marks else ()
        return [f"{e.id}: {e.mistake}" for e in exercises if e.mistake]


@dataclass(frozen=True)
class Scheme:
    """What the class was marked out of."""

    title: str
    max_score: float
    exercises: tuple[str, ...]


def gradebook_rows(scheme: Scheme, results: Sequence[Result]) -> list[list[Cell]]:
    header: list[Cell] = ["student", "score", "max_score", *scheme.exercises]
    header += ["status", "late", "mistakes", "notes", "name", "id", "email"]
    return [header, *(_row(scheme, result) for result in results)]


def _row(scheme: Scheme, result: Result) -> list[Cell]:
    student, marks = result.student, result.marks
    exercises = {exercise.id: exercise for exercise in (marks.exercises if marks else ())}
    return [
        student.label,
        marks.score if marks else None,
        scheme.max_score,
        *(exercises[id].score if marks else None for id in scheme.exercises),
        result.status.value,
        "late" if result.late else "",
        "; ".join(result.mistakes),
        "; ".join(result.notes),
        student.name,
        student.id,
        student.email,
    ]
