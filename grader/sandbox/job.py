"""What is to be run, and how much time a submission may use on it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from grader.assignment.limits import Call, Limits
from grader.submissions.placing import Submission

EXERCISE_SECONDS = 3.0
"""For all the jobs of one exercise together, so that three exercises stay within ten seconds."""
SUBMISSION_SECONDS = 9.0
"""More than three exercises share this equally."""
ORDINARY_SECONDS = 1.0
"""What a task is given beyond this is added to its exercise's total."""
ORDINARY_TASKS, TASK_SECONDS = 50, 0.02
"""Each task of a job beyond that many adds this much."""
RESERVE_SECONDS = 1.4
"""The end of the total, which code that hangs gets only in the shortest turns."""
SHORTEST_SECONDS = 0.02
IMPORT_SECONDS = 1.0


@dataclass(frozen=True)
class Job:
    submission: Submission
    file: str
    function: str
    interface: str
    costs: bool
    tasks: Sequence[Call]
    limits: Limits
    room: str | None = None
    """Jobs of one submission in the same room may share a process, as long as none has a fault."""


@dataclass
class Account:
    """The time that one exercise has left."""

    left: float = EXERCISE_SECONDS
    overran: bool = False
    """Whether a task has run out of time, memory or output."""
    import_overran: bool = False

    def seconds_for(self, task: Call) -> float:
        if not self.overran:
            return task.seconds
        share = task.seconds / (10 if self.left > RESERVE_SECONDS else 50)
        return min(task.seconds, max(share, SHORTEST_SECONDS))

    @property
    def import_seconds(self) -> float:
        return IMPORT_SECONDS / 10 if self.import_overran else IMPORT_SECONDS


class Allowance:
    """The time that one submission has left. Each exercise has its own, so none starves another."""

    def __init__(self, exercises: int = 1) -> None:
        self._seconds = min(EXERCISE_SECONDS, SUBMISSION_SECONDS / max(exercises, 1))
        self._accounts: dict[tuple[str, str], Account] = {}

    def open(self, job: Job) -> Account:
        """The account of the job's exercise, credited for the job's long tasks."""
        account = self._accounts.setdefault((job.file, job.function), Account(self._seconds))
        account.left += sum(max(0, task.seconds - ORDINARY_SECONDS) for task in job.tasks)
        account.left += TASK_SECONDS * max(0, len(job.tasks) - ORDINARY_TASKS)
        return account
