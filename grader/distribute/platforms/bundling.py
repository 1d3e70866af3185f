"""Makes a platform's bundle, and says what the instructor must know about it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

from grader.assignment import Assignment
from grader.assignment.writing import assignment_toml, hidden_cases, public_part
from grader.distribute.packing import Files
from grader.distribute.platforms.model import Parts, Platform
from grader.distribute.requirements import installation
from grader.errors import Refusal
from grader.sandbox.job import ORDINARY_SECONDS, ORDINARY_TASKS, SUBMISSION_SECONDS, TASK_SECONDS

GRADER_SECONDS = 5
GRADER_MB = 200
SLOWDOWN = 2
"""Budgets are in processor time, and a platform may give half a processor."""


@dataclass(frozen=True)
class Bundle:
    files: Files
    notes: tuple[str, ...]


def make_bundle(
    platform: Platform, assignment: Assignment, source: str | None, image: str, unconfined: bool
) -> Bundle:
    if platform.is_public:
        assignment = public_part(assignment)
    elif assignment.withheld:
        raise Refusal("this is the students' copy, which lacks the hidden cases; name your own")
    parts = Parts(
        assignment,
        assignment_toml(assignment),
        installation(assignment, source),
        "--unconfined" * unconfined,
        _longest_seconds(assignment),
        image,
    )
    return Bundle(platform.layout(parts), tuple(_notes(platform, parts)))


def _longest_seconds(assignment: Assignment) -> int:
    tasks = [task for exercise in assignment.exercises for task in exercise.budgets.values()]
    extra = sum(max(0, task.seconds - ORDINARY_SECONDS) for task in tasks)
    extra += TASK_SECONDS * sum(max(0, len(e.cases) - ORDINARY_TASKS) for e in assignment.exercises)
    return ceil(SLOWDOWN * (GRADER_SECONDS + SUBMISSION_SECONDS + extra))


def _notes(platform: Platform, parts: Parts) -> Iterator[str]:
    assignment = parts.assignment
    yield platform.advice.format(points=f"{assignment.points:g}", image=parts.image)
    if hidden := hidden_cases(assignment):
        yield f"It holds the hidden cases ({len(hidden)}), so keep it from students."
    if assignment.withheld:
        yield (
            f"The platform publishes it, so the hidden cases ({assignment.withheld}) are left out "
            "and its scores are a self-check. Use grade batch for final grades."
        )
    if parts.seconds > platform.seconds:
        yield (
            f"A slow submission can take {parts.seconds} s, and the platform allows "
            f"{platform.seconds}. Lower limits.seconds, or use fewer large cases."
        )
    if assignment.limits.memory_mb + GRADER_MB > platform.memory_mb:
        yield (
            f"The platform gives {platform.memory_mb} MB by default. Raise that, or lower "
            f"limits.memory_mb to {platform.memory_mb - GRADER_MB}."
        )
    if parts.options:
        yield "Where it cannot be confined, a submission can read the cases and forge its result."
