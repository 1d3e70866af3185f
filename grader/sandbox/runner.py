"""The way in: a Runner takes jobs and returns raw records.

The imports are put off until they are needed, so that the worker warms up meanwhile.
"""

from __future__ import annotations

import os
import sys
from contextlib import suppress

from grader.sandbox.launch import RunnerBroken

TYPE_CHECKING = False
if TYPE_CHECKING:
    from grader.sandbox.job import Allowance, Job
    from grader.sandbox.protection import Protection
    from grader.sandbox.supervisor import ProcessFactory, Supervisor

__all__ = ["Runner", "RunnerBroken"]


class Runner:
    """Runs jobs, one at a time, in children of a warm worker. Use it from one thread."""

    def __init__(self) -> None:
        self._protection: Protection | None = None
        self._supervisor: Supervisor | None = None
        self._factory: ProcessFactory
        if sys.platform == "linux" and os.environ.get("STEPGRADE_START") != "spawn":
            from grader.sandbox.forking import Forker

            self._factory = Forker()
        else:
            from grader.sandbox.spawning import Spawner

            self._factory = Spawner()

    def run(self, job: Job, allowance: Allowance | None = None) -> list[bytes]:
        """One line for each task, in order. It should be JSON, but student code can write it."""
        from grader.sandbox.job import Allowance
        from grader.sandbox.supervisor import Supervisor

        self._supervisor = self._supervisor or Supervisor(self._factory)
        return self._supervisor.run(job, allowance or Allowance())

    def rest(self) -> None:
        """Ends the children that were kept for a submission's next job."""
        if self._supervisor:
            self._supervisor.dismiss()

    @property
    def protection(self) -> Protection:
        """What a submission that tries to get out is in fact stopped from doing."""
        from grader.sandbox.protection import probe

        self._protection = self._protection or probe(self.run)
        return self._protection

    def close(self) -> None:
        with suppress(RunnerBroken):
            self.rest()
        self._factory.close()

    def __enter__(self) -> Runner:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
