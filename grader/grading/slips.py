"""Beginners' slips, which the student's own process finds: see `Fault.slip`."""

from __future__ import annotations

from collections.abc import Iterable

from grader.messages import Message
from reference.check.run import Run


def slips_in(runs: Iterable[Run]) -> tuple[str, ...]:
    """Their names. Give it the runs that lost points: a slip may also do no harm."""
    faults = (fault for run in runs for fault in (run.fault, *run.notes) if fault)
    return tuple(dict.fromkeys(fault.slip for fault in faults if fault.slip))


def lesson_of(name: str) -> tuple[Message, ...]:
    """A slip's title, explanation and question."""
    return tuple(Message(f"slips:{name}.{part}") for part in ("title", "explanation", "question"))
