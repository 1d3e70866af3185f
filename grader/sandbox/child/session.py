"""One order, carried out under limits, with a line sent as each task ends."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable, Sized
from os import _exit, write
from typing import NoReturn

from exercises.faults import Fault
from exercises.recorder import Recorder
from grader.sandbox.child import faults, wire
from grader.sandbox.child.harness import Ending, Harness
from grader.sandbox.child.surroundings import Output
from grader.sandbox.child.timer import Timer


def send(channel: int, line: bytes) -> None:
    rest = memoryview(line + b"\n")
    while rest:
        rest = rest[write(channel, rest) :]


class Session:
    """Code that overruns is not sent an exception, which it could catch: it is never resumed."""

    def __init__(self, order: wire.Order, channel: int, timer: Timer, output: Output) -> None:
        self._order = order
        self._channel = channel
        self._timer = timer
        self._output = output
        self._harness = Harness(order)
        self._thread_fault: Fault | None = None
        threading.excepthook = self._note_thread_fault

    def run(self) -> None:
        self._limit(self._order.import_seconds, self._cut_import)
        self._harness.importer.announce = self._begin_statement
        self._run_tasks(self._harness.load())

    def _begin_statement(self, place: str) -> None:
        """Each has the whole limit, so that none is blamed for the time that another took."""
        self._limit(self._order.import_seconds, self._cut_import)
        send(self._channel, wire.RUNNING + place.encode())

    def _cut_import(self, fault: Fault) -> NoReturn:
        notebook = self._harness.importer.notebook
        if not (notebook and notebook.can_restart):
            self._output.renew()  # the old streams may be in the middle of a write
            self._run_tasks(fault)
        _exit(0)

    def _run_tasks(self, load_fault: Fault | None) -> None:
        self._release()
        self._harness.settle(load_fault)
        send(self._channel, wire.IMPORTED)
        for problem, limit, steps, seconds in self._order.tasks:
            try:
                recorder = self._harness.recorder(problem, steps)
            except Exception as error:
                fault = Fault("problem", faults.text_of(error))
                send(self._channel, wire.without_run(fault, self._order.file))
            else:
                self._run_task(recorder, limit, seconds, load_fault)

    def _run_task(
        self, recorder: Recorder, limit: int | None, seconds: float, load_fault: Fault | None
    ) -> None:
        self._thread_fault = None
        self._limit(seconds, lambda fault: self._retire(recorder, fault), recorder.events)
        ending = self._harness.call(recorder, limit)
        self._release()
        if self._thread_fault and (isinstance(ending, Fault) or ending == {"path": None}):
            ending = self._thread_fault
        if isinstance(ending, Fault) and ending.kind == "memory" and ending is not load_fault:
            self._retire(recorder, ending)
        send(self._channel, self._record(recorder, ending))

    def _retire(self, recorder: Recorder, fault: Fault) -> NoReturn:
        self._release()
        try:
            send(self._channel, wire.LAST + self._record(recorder, fault))
        finally:
            _exit(0)

    def _record(self, recorder: Recorder, ending: Ending) -> bytes:
        return self._harness.record(recorder, ending, self._output.is_heavy)

    def _limit(
        self, seconds: float, overran: Callable[[Fault], object], events: Sized = ()
    ) -> None:
        self._output.watch(lambda: len(events), lambda: overran(self._placed(faults.FLOODED)))
        self._output.limit = self._order.output_mb << 20
        self._timer.start(seconds, lambda: overran(self._placed(faults.OUT_OF_TIME)))

    def _release(self) -> None:
        self._timer.stop()
        self._output.limit = sys.maxsize

    def _placed(self, fault: Fault) -> Fault:
        """At the line that is running. The main thread comes last: it may only wait for another."""
        sys.setrecursionlimit(sys.getrecursionlimit() + 100)
        frames = sys._current_frames()
        main = frames.pop(threading.main_thread().ident or 0, None)
        files = self._harness.importer.files
        places = (faults.place_of(frame, files) for frame in (*frames.values(), main))
        return faults.at(fault, next(filter(None, places), None))

    def _note_thread_fault(self, failure: threading.ExceptHookArgs) -> None:
        if failure.exc_value and not self._thread_fault:
            self._thread_fault = self._harness.explain(failure.exc_value)
