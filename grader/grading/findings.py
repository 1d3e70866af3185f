"""A first difference in words."""

from __future__ import annotations

from grader.assignment.search import SearchExercise
from grader.grading.report import Finding
from grader.messages import worded
from reference.algorithms.statement import sentences
from reference.check.difference import Difference


def finding(exercise: SearchExercise, difference: Difference | None) -> Finding | None:
    if difference is None:
        return None
    return Finding(
        difference.number,
        difference.where,
        worded(difference.expected)[:400],
        worded(difference.seen)[:400],
        worded(sentences(exercise.algorithm, exercise.rules)[difference.topic]),
        difference.state and difference.state[:400],
    )
