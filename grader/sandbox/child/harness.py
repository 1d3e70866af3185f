"""Loads a student's function and calls it, for a confined child and for a replay alike."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import replace
from itertools import chain
from mmap import mmap
from types import FunctionType
from typing import Any

from exercises.faults import RUNAWAYS, Fault
from exercises.interfaces import interface_of
from exercises.interfaces.cs188 import CS188
from exercises.interfaces.kit import Kit
from exercises.interfaces.model import Given
from exercises.message import Message
from exercises.problems import build
from exercises.problems.custom import Custom
from exercises.recorder import Recorder
from grader.sandbox.child import faults, slips
from grader.sandbox.child.faults import Place
from grader.sandbox.child.importer import Importer
from grader.sandbox.child.journal import Journal
from grader.sandbox.child.quiet_slips import quiet_slips
from grader.sandbox.child.syntax import Sources
from grader.sandbox.child.tracing import Tracer
from grader.sandbox.child.wire import Order, encode

RUNAWAY_EVENTS = 300
MOST_NOTES = 4
RESERVE_BYTES = 8 << 20
"""Given back when memory runs out, so that the fault can still be written."""

Ending = Fault | dict[str, object]
"""Why there is no answer, or the fields that carry it."""
OnCrash = Callable[[BaseException, Fault], None]


class Harness:
    def __init__(self, order: Order, folder: str = "", on_crash: OnCrash | None = None) -> None:
        self._order = order
        self._interface = interface_of(order.interface)
        self.importer = Importer(order, self._interface, folder)
        self._file = next((f for f, path in self.importer.files.items() if path == order.file), "")
        self._sources = Sources({f: order.sources[p] for f, p in self.importer.files.items()})
        self._has_triples = type(self._interface) in (Kit, CS188)
        """Whether successors are (state, action, cost), in whose terms most slips are told."""
        self._namespace: dict[str, Any] = {}
        self._function: Any = None
        self._load_fault: Fault | None = None
        self._tracer: Tracer | None = None
        self._on_crash = on_crash
        self._reserve = mmap(-1, RESERVE_BYTES)  # address space only: no page is touched

    def load(self) -> Fault | None:
        """Runs the file's top-level code. Pass what comes of it to `settle`."""
        if not self._file:
            return Fault("missing", Message("faults:no-file", file=self._order.file))
        self.importer.install()
        module = self.importer.main_module(self._file)
        self._namespace = vars(module)
        try:
            self.importer.exec_module(module)
        except BaseException as error:
            return self._crashed(error, self.explain(error))
        return None

    def settle(self, fault: Fault | None) -> None:
        """Takes the function, if the top-level code got as far as defining it."""
        file, name = self._order.file, self._order.function
        function = self._namespace.get(name)
        self._function = function if callable(function) else None
        if self._function is None and fault is None:
            missing = Fault("missing", Message("faults:no-function", file=file, function=name))
            fault = slips.misnamed(self._namespace, name) or missing
        self._load_fault = fault

    def recorder(self, problem: Mapping[str, Any], steps: int) -> Recorder:
        # With one step to spare, a spent recorder shows an overrun even if the code hid it.
        return Recorder(build(problem), steps + 1, self._order.costs)

    def call(self, recorder: Recorder, limit: int | None) -> Ending:
        if self._function is None and self._load_fault:
            return self._load_fault
        given = Given(recorder, self._order.inputs, limit, self._namespace)
        self._tracer = Tracer(recorder, self._sources) if self._order.follows_lines else None
        try:
            with self._tracer.following() if self._tracer else nullcontext():
                return self._interface.call(self._function, given)
        except BaseException as error:
            fault = self.explain(error)
            if fault.kind == "unwritten" and not recorder.asked:
                fault = slips.misnamed(self._namespace, self._order.function) or fault
            if fault.kind == "unwritten":
                fault = slips.stub_left(fault, recorder, self._sources)
            elif self._has_triples:
                fault = slips.behind(error, fault, recorder, self._sources)
            return self._crashed(error, fault)

    def _crashed(self, error: BaseException, fault: Fault) -> Fault:
        if self._on_crash:
            self._on_crash(error, fault)
        return fault

    def explain(self, error: BaseException) -> Fault:
        if isinstance(error, MemoryError):
            self._reserve.close()
        return faults.explain(error, self.importer.files, self._interface.placeholder)

    def record(self, recorder: Recorder, ending: Ending, prints_much: bool = False) -> bytes:
        """One line of JSON."""
        if recorder.is_spent and not (isinstance(ending, Fault) and ending.kind == "steps"):
            ending = faults.OUT_OF_STEPS
        if isinstance(recorder.source, Custom) and recorder.source.fault:
            ending = Fault("problem", recorder.source.fault.message)
        events, rows, notes = recorder.events, recorder.rows.written, self._notes(recorder)
        is_told = isinstance(ending, Fault) and (ending.slip or ending.kind == "memory")
        if self._has_triples and not is_told:
            notes += quiet_slips(recorder, self._sources, self._order.costs)
        if isinstance(ending, Fault):
            if ending.kind in RUNAWAYS:
                events = events[:RUNAWAY_EVENTS]
                tables = (event.get("open", ()) for event in events if isinstance(event, dict))
                rows = rows[: max(chain.from_iterable(tables), default=-1) + 1]
            if prints_much and ending.kind in ("steps", "time"):
                notes.append(faults.PRINTS_MUCH)
            if ending.error == "NameError":  # `from absent import *` may be why
                notes += map(self.explain, self.importer.hook.failures)
            if ending.error and ending.kind != "unwritten" and self.importer.notebook:
                notes += map(self.explain, self.importer.notebook.passed_over)
            ending = {"fault": self._placed(ending)}
        record = {"events": events, "tested": recorder.tested, **ending}
        if rows:
            record["rows"] = rows
        if notes:
            record["notes"] = [self._placed(note) for note in notes[:MOST_NOTES]]
        if self._tracer:
            deeds = Journal(self._tracer, recorder.events, self._sources).deeds()
            record["deeds"] = [d._replace(file=self.importer.files[d.file]) for d in deeds]
        return encode(record).encode()

    def _notes(self, recorder: Recorder) -> list[Fault]:
        notes = [self._load_fault] if self._function is not None and self._load_fault else []
        if recorder.changed_at and recorder.changed_at[0] in self.importer.files:
            notes.append(faults.at(faults.CHANGED, recorder.changed_at))
        return notes + self.importer.notes

    def _placed(self, fault: Fault) -> Fault:
        if fault.file is None:
            fault = faults.at(fault, self._definition())
        return replace(fault, file=self.importer.files.get(fault.file or "", fault.file))

    def _definition(self) -> Place:
        function = getattr(self._function, "__wrapped__", self._function)
        if type(function) is FunctionType and function.__code__.co_filename in self.importer.files:
            return function.__code__.co_filename, function.__code__.co_firstlineno
        return self._order.file, None
