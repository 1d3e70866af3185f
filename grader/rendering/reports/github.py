"""A GitHub Actions log: the text report, then an annotation for each exercise that lost points."""

from __future__ import annotations

from grader.files.controls import printable
from grader.rendering.reports import text, wording
from grader.rendering.reports.plain import exercise_feedback
from grader.report import ExerciseReport, Report

LONGEST_MESSAGE = 4000
MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
PROPERTY = MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def render(report: Report) -> str:
    lines = [_annotation(exercise) for exercise in report.exercises if not exercise.passed]
    lines += [f"::notice::{caveat.translate(MESSAGE)}" for caveat in wording.caveats(report)]
    return text.render(report) + "".join(f"{line}\n" for line in lines)


def _annotation(exercise: ExerciseReport) -> str:
    faults = [case.fault for case in exercise.cases if case.fault]
    places = [(fault.file, fault.line) for fault in faults if fault.file and fault.line]
    if quote := exercise.example and exercise.example.quote:
        places = [(quote.file, quote.line)]
    file, line = places[0] if places else (exercise.file, exercise.line or 1)
    properties = {
        "file": printable(file),
        "line": str(line),
        "title": f"{exercise.id} {wording.score_text(exercise)}",
    }
    listed = ",".join(f"{key}={value.translate(PROPERTY)}" for key, value in properties.items())
    return f"::error {listed}::{exercise_feedback(exercise)[:LONGEST_MESSAGE].translate(MESSAGE)}"
