"""What crosses between the grader and a child: orders in, and lines out."""

from __future__ import annotations

import json
import marshal
from typing import Any, NamedTuple

STARTED = b"started"
"""The first line for each order. A new child sends it before any student code has run."""
IMPORTED = b"imported"
IMPORT_STOPPED = b"import stopped"
"""The second line is one of these two. Records follow, one for each task."""
LAST = b"!"
"""Goes before the record of a task that ran past a limit, after which the child ends."""

encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Order(NamedTuple):
    """A job as plain values. Only the grader writes one, so marshal is safe here."""

    sources: dict[str, bytes | str]
    file: str
    function: str
    interface: str
    costs: bool
    tasks: list[tuple[dict[str, Any], int | None, int, float]]
    """The problem, depth limit, steps and seconds of each."""
    import_seconds: float
    memory_mb: int
    output_mb: int
    packages: tuple[str, ...]
    forbidden: tuple[str, ...]

    def pack(self) -> bytes:
        body = marshal.dumps(tuple(self))
        return len(body).to_bytes(8, "big") + body

    def mentions(self, word: str) -> bool:
        return any(
            word in source if isinstance(source, str) else word.encode() in source
            for source in self.sources.values()
        )


def read_order(descriptor: int) -> Order:
    with open(descriptor, "rb", closefd=False) as stream:
        size = int.from_bytes(stream.read(8), "big")
        return Order(*marshal.loads(stream.read(size)))
