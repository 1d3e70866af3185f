"""The student's own line, at which the run on an example went wrong."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from grader.assignment import Case
from grader.assignment.limits import Call
from grader.files.controls import visible
from grader.grading.blame import blame
from grader.grading.examples import followed
from grader.grading.records import read_deeds, read_run
from grader.grading.report import Example, Quote
from grader.grading.trials import Trials
from grader.messages import Message, worded
from grader.sandbox.orders import readable
from reference.check.run import Event, Tables
from reference.check.verdict import Attempt
from reference.search.engine import Procedure

MOST_EVENTS = 400
SECONDS = 2.0
"""Far more than is needed: the tracer stops itself, after a fixed amount of work."""
AROUND = 2
LONGEST = 200


def with_quote(
    example: Example, trials: Trials, procedure: Procedure, case: Case, attempt: Attempt
) -> Example:
    """It costs at most one more run."""
    run = attempt.run
    if slip := next((f for f in (run.fault, *run.notes) if f and f.slip and f.file), None):
        return replace(example, quote=_quote(trials, slip.file, slip.line, Message("lines:slip")))
    result = followed(trials.exercise, procedure, attempt)
    is_stopped = run.fault and run.fault.kind in ("time", "steps", "memory", "output", "died")
    if not trials.probes or result.position > MOST_EVENTS or (is_stopped and not result.difference):
        return example
    # It need go no further than the difference.
    call = Call(case.problem, case.limit, result.position + 2, SECONDS, hidden=case.hidden)
    [record] = trials.execute(replace(trials.job([call]), follows_lines=True))
    again = Attempt(attempt.algorithm, attempt.task, read_run(record, run.is_witnessed)).run
    shared = slice(result.position + 1)
    is_same = _plain(again.events[shared]) == _plain(run.events[shared]) and (
        result.position < len(run.events)
        or (again.path, again.answer, again.fault) == (run.path, run.answer, run.fault)
    )
    if not is_same or not (found := blame(result, run, read_deeds(record))):
        return example
    return replace(example, quote=_quote(trials, found.deed.file, found.deed.line, found.did))


def _plain(events: Sequence[Event]) -> list[object]:
    """A set's order may differ from one process to the next."""
    return [(Counter(e.open), Counter(e.closed)) if isinstance(e, Tables) else e for e in events]


def _quote(trials: Trials, file: str | None, line: int | None, did: Message) -> Quote | None:
    source = readable(trials.submission.files.get(file or "", b""))
    text = source if isinstance(source, str) else source.decode(errors="replace")
    # Python ends a line at these alone, and `str.splitlines` at more.
    lines = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\n").split("\n")
    if not (file and line and text and line <= len(lines)):
        return None
    first = max(1, line - AROUND)
    shown = (
        visible(each.expandtabs(4).rstrip()[:LONGEST]) for each in lines[first - 1 : line + AROUND]
    )
    return Quote(file, line, visible(worded(did))[: 2 * LONGEST], first, tuple(shown))
