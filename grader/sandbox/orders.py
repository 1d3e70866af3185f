"""Turns a job into the order that a child gets."""

from __future__ import annotations

from contextlib import suppress
from importlib.util import decode_source

from grader.errors import Refusal
from grader.sandbox.child.wire import Order
from grader.sandbox.job import Job
from grader.submissions.sources import reachable
from reference.algorithms import ALGORITHMS

NEVER_ALLOWED = ("assignments", "grader", "reference")
IMPORT_SECONDS = 1.0
SEARCHES = frozenset(name.replace("-", "_") for name in ALGORITHMS)


def order_for(job: Job) -> Order:
    """The whole job, with a full turn for each call."""
    files = job.submission.files
    paths = sorted(reachable(files, [job.file]))
    return Order(
        sources={path: readable(files[path]) for path in paths},
        file=job.file,
        function=job.function,
        interface=job.interface,
        inputs=job.inputs,
        costs=job.costs,
        tasks=[(dict(c.problem), c.limit, c.steps, c.full_turn) for c in job.calls],
        import_seconds=max([IMPORT_SECONDS, *(call.seconds for call in job.calls)]),
        memory_mb=job.limits.memory_mb,
        output_mb=job.limits.output_mb,
        packages=tuple(name for name in job.limits.packages if name not in NEVER_ALLOWED),
        forbidden=tuple(job.limits.forbidden),
        bytecode={},
        follows_lines=job.follows_lines,
        exercises=SEARCHES.union(function for _, function in job.submission.moved),
    )


def readable(source: bytes) -> bytes | str:
    """The source as Python reads it or, where Python cannot, as the editor meant it."""
    if source.isascii():
        return source
    with suppress(SyntaxError, ValueError, LookupError):
        return decode_source(source)
    from grader.files.text import decode

    with suppress(Refusal):
        return decode(source)
    return source
