"""Loads a student's function and calls it, for a confined child and for a replay alike."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from importlib.util import module_from_spec
from mmap import mmap
from types import FunctionType
from typing import Any

from exercises.interfaces import INTERFACES
from exercises.problems import build
from exercises.recorder import RUNAWAYS, Recorder
from grader.sandbox.child import faults
from grader.sandbox.child.faults import Fault, Place
from grader.sandbox.child.importer import Importer, module_name
from grader.sandbox.child.wire import Order, encode

RUNAWAY_EVENTS = 300
RESERVE_BYTES = 8 << 20
"""Given back when memory runs out, so that the fault can still be written."""

Outcome = Fault | dict[str, object]
"""Why there is no answer, or the fields that carry it."""


class Harness:
    def __init__(self, order: Order, folder: str = "") -> None:
        self.importer = Importer(order.sources, folder)
        self._order = order
        self._interface = INTERFACES[order.interface]
        self._file = next((f for f, path in self.importer.files.items() if path == order.file), "")
        self._namespace: dict[str, Any] = {}
        self._function: Any = None
        self._load_fault: Fault | None = None
        self._reserve = mmap(-1, RESERVE_BYTES)  # address space only: no page is touched

    def load(self) -> Fault | None:
        """Runs the file's top-level code. Pass what comes of it to `settle`."""
        if not self._file:
            return Fault("missing", f"{self._order.file} is missing")
        sys.modules.update(self._interface.modules)
        self.importer.install()
        if self._order.forbidden:
            self.importer.forbid(self._order.forbidden)
        name = module_name(self._order.file)
        module = sys.modules[name] = module_from_spec(self.importer.spec(name, self._file))
        self._namespace = vars(module)
        try:
            self.importer.exec_module(module)
        except BaseException as error:
            return self.explain(error)
        return None

    def settle(self, fault: Fault | None) -> None:
        """Takes the function, if the top-level code got as far as defining it."""
        function = self._namespace.get(self._order.function)
        self._function = function if callable(function) else None
        if self._function is None and fault is None:
            message = f"{self._order.file} has no function named {self._order.function}"
            fault = Fault("missing", message)
        self._load_fault = fault

    def recorder(self, problem: Mapping[str, Any], steps: int) -> Recorder:
        # With one step to spare, a spent recorder shows an overrun even if the code hid it.
        return Recorder(build(problem), steps + 1, self._order.costs)

    def call(self, recorder: Recorder, limit: int | None) -> Outcome:
        if self._function is None and self._load_fault:
            return self._load_fault
        arguments = self._interface.arguments(recorder, limit)
        try:
            try:
                value = self._function(*arguments.values())
            except TypeError as error:
                if error.__traceback__ and error.__traceback__.tb_next:
                    raise
                wanted = f"def {self._order.function}({', '.join(arguments)})"
                return Fault("signature", f"has the wrong parameters; write {wanted}", "TypeError")
            return self._interface.answer(value)
        except BaseException as error:
            return self.explain(error)

    def explain(self, error: BaseException) -> Fault:
        if isinstance(error, MemoryError):
            self._reserve.close()
        return faults.explain(error, self.importer.files, self._interface.placeholder)

    def record(self, recorder: Recorder, outcome: Outcome, remark: str = "") -> bytes:
        """One line of JSON. The remark is added to a fault of steps or time."""
        if recorder.is_spent and not (isinstance(outcome, Fault) and outcome.kind == "steps"):
            outcome = faults.OUT_OF_STEPS
        events = recorder.events
        if isinstance(outcome, Fault):
            if outcome.kind in RUNAWAYS:
                events = events[:RUNAWAY_EVENTS]
            if outcome.kind in ("steps", "time"):
                outcome = outcome._replace(message=outcome.message + remark)
            outcome = {"fault": self._fields(outcome)}
        record = {"events": events, "tested": recorder.tested, **outcome}
        notes = [self._load_fault] if self._function and self._load_fault else []
        if recorder.changed_at and recorder.changed_at[0] in self.importer.files:
            notes.append(faults.CHANGED.at(recorder.changed_at))
        if notes:
            record["notes"] = [self._fields(note) for note in notes]
        return encode(record).encode()

    def _fields(self, fault: Fault) -> dict[str, object]:
        if fault.file is None:
            fault = fault.at(self._definition())
        return fault._replace(file=self.importer.files.get(fault.file or "", fault.file)).fields()

    def _definition(self) -> Place:
        function = getattr(self._function, "__wrapped__", self._function)
        if type(function) is FunctionType and function.__code__.co_filename in self.importer.files:
            return function.__code__.co_filename, function.__code__.co_firstlineno
        return self._order.file, None
