"""The store: one JSON record for each student. Every file about the class is made from these."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from grader.classroom.outputs import STATE, Outputs
from grader.classroom.results import ExerciseMarks, Marks, Result, Scheme, Status
from grader.classroom.student import Student
from grader.errors import Refusal
from grader.messages import worded


@dataclass(frozen=True)
class Record:
    stem: str
    """The name of the student's files, which stays when their label changes."""
    result: Result
    work: str = ""
    """A digest of the files that the marks are for."""
    terms: str = ""
    """A digest of all else that the marks depend on."""
    documents: Mapping[str, str] = field(default_factory=dict)
    """The digest of the report and of each feedback file, by path."""
    earlier_score: float | None = None
    """What they had before they sent work that could not be graded."""


def save_record(outputs: Outputs, record: Record) -> None:
    result = record.result
    plain = {**vars(result), "status": result.status.value, "notes": [*map(worded, result.notes)]}
    outputs.save(f"students/{record.stem}.json", {**vars(record), "result": plain})


def load_records(outputs: Outputs) -> list[Record]:
    records = []
    for path in sorted((outputs.folder / STATE).glob("students/[!.]*.json")):
        plain = outputs.load(f"students/{path.name}")
        try:
            record = Record(**{**plain, "result": _result(plain["result"])})
        except (KeyError, TypeError, ValueError):
            raise Refusal("results:damaged", path=str(path)) from None
        # A run that was stopped noted these digests nowhere else.
        outputs.digests.update(record.documents)
        records.append(record)
    return records


def _result(plain: dict[str, Any]) -> Result:
    marks, scheme = plain["marks"], plain["scheme"]
    if marks:
        exercises = (ExerciseMarks(**_frozen(exercise)) for exercise in marks["exercises"])
        marks = Marks(marks["score"], tuple(exercises))
    return replace(
        Result(**_frozen(plain)),
        student=Student(**_frozen(plain["student"])),
        status=Status(plain["status"]),
        marks=marks,
        scheme=scheme and Scheme(**_frozen(scheme)),
    )


def _frozen(value: Any) -> Any:
    """With tuples for JSON's lists."""
    if isinstance(value, dict):
        return {name: _frozen(item) for name, item in value.items()}
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
