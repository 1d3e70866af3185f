"""What is to be run."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from grader.assignment.limits import Call, Limits
from grader.submissions.model import Submission


@dataclass(frozen=True)
class Job:
    """Calls of one function. Two jobs never share a process."""

    submission: Submission
    file: str
    function: str
    interface: str
    costs: bool
    calls: Sequence[Call]
    limits: Limits
    inputs: tuple[str, ...] = ()
    follows_lines: bool = False
    """Whether each record is to say what each line did. It makes the code far slower."""
