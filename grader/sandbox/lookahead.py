"""Runs jobs one ahead of need, so that a child works while the grader judges."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable
from itertools import islice

from grader.jobs import Job
from grader.sandbox.supervisor import Supervisor


class Lookahead:
    """At most two children are busy, so that neither is kept long from a core."""

    def __init__(self, supervisor_of: Callable[[Job], Supervisor], jobs: Iterable[Job]) -> None:
        self._supervisor_of = supervisor_of
        self._expected = iter(jobs)
        self._begun: deque[tuple[Job, Supervisor]] = deque()

    def __enter__(self) -> Callable[[Job], list[bytes]]:
        self._begin_next()
        return self._run

    def __exit__(self, *exception: object) -> None:
        for _, supervisor in self._begun:
            supervisor.close()

    def _run(self, job: Job) -> list[bytes]:
        """Any other job, such as a diagnosis needs, may come between the expected ones."""
        if not self._begun or self._begun[0][0] != job:
            return self._supervisor_of(job).run()
        self._begin_next()
        return self._begun.popleft()[1].run()

    def _begin_next(self) -> None:
        for job in islice(self._expected, 1):
            self._begun.append((job, supervisor := self._supervisor_of(job)))
            supervisor.begin()
