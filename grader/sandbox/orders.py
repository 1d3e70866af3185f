"""Turns a job into the order that a child gets."""

from __future__ import annotations

from importlib.util import decode_source

from grader.sandbox.child.wire import Order
from grader.sandbox.job import Account, Job

NEVER_ALLOWED = ("assignments", "grader", "reference")


def order_for(job: Job, account: Account, first: int = 0) -> Order:
    """The job from its task number `first` on, with the seconds that the account affords."""
    files = job.submission.files
    return Order(
        sources={path: _readable(files[path]) for path in sorted(files) if path.endswith(".py")},
        file=job.file,
        function=job.function,
        interface=job.interface,
        costs=job.costs,
        tasks=[
            (dict(task.problem), task.limit, task.steps, account.seconds_for(task))
            for task in job.tasks[first:]
        ],
        import_seconds=account.import_seconds,
        memory_mb=job.limits.memory_mb,
        output_mb=job.limits.output_mb,
        packages=tuple(name for name in job.limits.packages if name not in NEVER_ALLOWED),
        forbidden=tuple(job.limits.forbidden),
    )


def _readable(source: bytes) -> bytes | str:
    """The source as Python reads it or, where Python cannot, as the editor meant it."""
    if source.isascii():
        return source
    try:
        return decode_source(source)
    except (SyntaxError, ValueError, LookupError):
        from charset_normalizer import from_bytes

        return str(from_bytes(source).best() or "") or source
