"""A first difference, with the rule that it breaks."""

from __future__ import annotations

from functools import cache

from grader.kinds.search import SearchExercise
from grader.messages import clipped
from grader.report import Finding
from reference.algorithms.statement import sentences
from reference.check.difference import Difference

_sentences = cache(sentences)


def finding(exercise: SearchExercise, difference: Difference | None) -> Finding | None:
    if difference is None:
        return None
    return Finding(
        difference.number,
        difference.where,
        clipped(difference.expected),
        clipped(difference.seen),
        _sentences(exercise.algorithm, exercise.rules)[difference.topic],
        clipped(difference.state),
    )
