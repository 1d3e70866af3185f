"""Runs a job in this very process, so that print and breakpoint() work. Nothing is confined."""

from __future__ import annotations

import builtins
import importlib
import sys
from collections.abc import Container, Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import extract_tb, format_list

from exercises.faults import Fault
from grader.files.controls import printable
from grader.messages import say, worded
from grader.sandbox.child.harness import Harness
from grader.sandbox.job import Job
from grader.sandbox.orders import order_for


def replay(job: Job, folder: Path) -> list[bytes]:
    """The records that `Runner.run` gives, but with only the step budget to stop the code."""

    def on_crash(error: BaseException, fault: Fault) -> None:
        if fault.kind != "unwritten":
            _print_traceback(error, fault, harness.importer.files)

    harness = Harness(order_for(job), str(folder.resolve()), on_crash)
    records = []
    with _imports_restored(harness):
        harness.settle(harness.load())
        for call in job.calls:
            recorder = harness.recorder(call.problem, call.steps)
            records.append(harness.record(recorder, harness.call(recorder, call.limit)))
    return records


def _print_traceback(error: BaseException, fault: Fault, files: Container[str]) -> None:
    """As Python prints one, so that an editor links to its lines; but of the student's frames."""
    frames = [frame for frame in extract_tb(error.__traceback__) if frame.filename in files]
    if frames:
        cause = worded(fault.message)
        if fault.kind not in ("exception", "syntax", "python2"):
            cause = say("faults:your-code", does=cause)
        text = f"{say('lines:traceback')}\n{''.join(format_list(frames))}{cause}"
        sys.stdout.flush()
        print(*map(printable, text.split("\n")), "", sep="\n", file=sys.stderr, flush=True)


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
