"""Interrupts student code that has used up its CPU time."""

from __future__ import annotations

import _thread
import signal
import sys
from collections.abc import Callable
from time import monotonic, process_time, sleep

REPEAT_SECONDS = 0.01


class Timer:
    """Calls `expired` in the main thread. The grader sends the same signal to code that sleeps."""

    def __init__(self) -> None:
        self._expired: Callable[[], object] | None = None
        self._earliest = 0.0
        self._signal = getattr(signal, "SIGPROF", signal.SIGINT)
        signal.signal(self._signal, self._ring)

    def start(self, seconds: float, expired: Callable[[], object]) -> None:
        self._earliest = monotonic() + 0.9 * seconds
        self._expired = expired
        self._set(seconds)

    def stop(self) -> None:
        self._expired = None

    def _set(self, seconds: float) -> None:
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_PROF, seconds, REPEAT_SECONDS)

    def _ring(self, *_: object) -> None:
        # A signal that comes too early was meant for the task before.
        if (expired := self._expired) and monotonic() >= self._earliest:
            self.stop()
            expired()


class ThreadTimer(Timer):
    """For Windows, which has no CPU timer: a thread watches the clock."""

    def __init__(self) -> None:
        super().__init__()
        self._due: float | None = None

    def _set(self, seconds: float) -> None:
        is_first, self._due = self._due is None, process_time() + seconds
        if is_first:
            _thread.start_new_thread(self._watch, ())

    def _watch(self) -> None:
        while True:
            sleep(REPEAT_SECONDS)
            if self._expired and self._due and process_time() > self._due:
                _thread.interrupt_main(self._signal)
