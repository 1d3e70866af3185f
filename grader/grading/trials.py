"""Runs one submission's code on cases, and turns what comes back into attempts."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from grader.assignment import Case, Exercise
from grader.assignment.limits import Call, Limits
from grader.grading.records import read_run
from grader.sandbox.job import Allowance, Job
from grader.submissions.placing import Submission
from reference.algorithms import Algorithm
from reference.check.verdict import Attempt

Execute = Callable[[Job, Allowance], list[bytes]]

PROBE_STEPS = 400
PROBE_SECONDS = 0.05
LONGEST_CACHED = 50_000


def _attempt(algorithm: Algorithm, case: Case, line: bytes) -> Attempt:
    return Attempt(algorithm, case.task, read_run(line))


# Most of a class makes the same few runs, so each is judged once.
_cached_attempt = lru_cache(maxsize=4096)(_attempt)


@dataclass(frozen=True)
class Trials:
    exercise: Exercise
    submission: Submission
    limits: Limits
    execute: Execute
    allowance: Allowance = field(default_factory=Allowance)
    probes: bool = True
    """A replay runs the chosen cases and nothing else."""

    def graded(self) -> dict[Case, Attempt]:
        """Hidden cases get a process of their own, so that no public case can reveal one."""
        attempts: dict[Case, Attempt] = {}
        for hidden in (False, True):
            cases = [case for case in self.exercise.cases if case.hidden == hidden]
            tasks = [self.exercise.budgets[case] for case in cases]
            attempts.update(
                zip(cases, self._run(cases, tasks, "hidden" if hidden else "public"), strict=True)
            )
        return {case: attempts[case] for case in self.exercise.cases}

    def probe(self, cases: Sequence[Case]) -> list[Attempt]:
        """Try small graphs that earn no points, in a fresh process."""
        task = Call({}, None, PROBE_STEPS, PROBE_SECONDS)
        return self._run(cases, [replace(task, problem=c.problem, limit=c.limit) for c in cases])

    def _run(
        self, cases: Sequence[Case], tasks: list[Call], room: str | None = None
    ) -> list[Attempt]:
        if not cases:
            return []
        exercise, algorithm = self.exercise, self.exercise.algorithm
        job = Job(
            self.submission,
            exercise.file,
            exercise.function,
            exercise.interface,
            algorithm.has_costs,
            tasks,
            self.limits,
            room,
        )
        return [
            (_cached_attempt if len(line) <= LONGEST_CACHED else _attempt)(algorithm, case, line)
            for case, line in zip(cases, self.execute(job, self.allowance), strict=True)
        ]
