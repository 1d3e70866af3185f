"""Measures a child's time from outside, in a way that the machine's load does not change."""

from __future__ import annotations

import os
from time import monotonic

TICK = 0.01
AWAKE = b"RD"
"""The states of a thread that runs, or waits for a core or the disk."""
BLIND_SHARE = 1 / 3
"""Without /proc only wall time can be seen, and most of that may be a wait for a core."""


class Meter:
    """CPU time plus time asleep. A wait for a core or for the disk is not counted."""

    def __init__(self, pid: int) -> None:
        self.seconds = 0.0
        self._folder = f"/proc/{pid}"
        self._sampled = monotonic()
        self._cpu: float | None = None

    def update(self) -> float:
        """Samples the child if a tick has passed. Returns the seconds that this adds."""
        elapsed = monotonic() - self._sampled
        if elapsed < TICK:
            return 0
        self._sampled += elapsed
        # One look says little about a long gap, as when the grader itself was suspended.
        gap = min(elapsed, 3 * TICK)
        try:
            fields = _stat(self._folder)
            cpu = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
        except (OSError, IndexError):
            added = gap * BLIND_SHARE
        else:
            added = min(cpu, elapsed) if self._cpu is None else cpu - self._cpu
            added += gap if fields[0] not in AWAKE and self._is_asleep() else 0
            self._cpu = cpu
        self.seconds += added
        return added

    def _is_asleep(self) -> bool:
        try:
            threads = os.listdir(f"{self._folder}/task")
            return all(_stat(f"{self._folder}/task/{id}")[0] not in AWAKE for id in threads)
        except (OSError, IndexError):  # a thread ended just now
            return False


def _stat(folder: str) -> list[bytes]:
    """The fields after the command's name, which may itself hold spaces and brackets."""
    with open(f"{folder}/stat", "rb", buffering=0) as file:
        return file.read(4096).rpartition(b")")[2].split()
