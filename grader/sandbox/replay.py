"""Runs a job in this very process, so that print and breakpoint() work. Nothing is confined."""

from __future__ import annotations

import builtins
import importlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.sandbox.child.harness import Harness
from grader.sandbox.job import Job
from grader.sandbox.orders import order_for


def replay(job: Job, folder: Path) -> list[bytes]:
    """The records that `Runner.run` gives, but with only the step budget to stop the code."""
    harness = Harness(order_for(job), str(folder.resolve()))
    records = []
    with _imports_restored(harness):
        harness.settle(harness.load())
        for call in job.calls:
            recorder = harness.recorder(call.problem, call.steps)
            records.append(harness.record(recorder, harness.call(recorder, call.limit)))
    return records


@contextmanager
def _imports_restored(harness: Harness) -> Iterator[None]:
    """Keeps a student's `json.py` from being what the grader imports afterwards."""
    modules, finders = dict(sys.modules), list(sys.meta_path)
    loaders = builtins.__import__, builtins.__build_class__, importlib.import_module
    try:
        yield
    finally:
        builtins.__import__, builtins.__build_class__, importlib.import_module = loaders
        sys.meta_path[:] = finders
        for name in sys.modules.keys() - modules.keys():
            if harness.importer.find_spec(name):
                del sys.modules[name]
        sys.modules.update(modules)
