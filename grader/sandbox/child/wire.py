"""What crosses between the grader and a child: orders in, and lines out."""

from __future__ import annotations

import json
import marshal
import re
from typing import Any, NamedTuple

from exercises.faults import Fault
from exercises.message import Message

STARTED = b"started"
"""The first line. A child sends it before any student code has run."""
RUNNING = b"running "
"""Goes before the place of each statement of a notebook, as it starts."""
IMPORTED = b"imported"
"""The top-level code has ended or been stopped. Records follow, one for each call."""
LAST = b"!"
"""Goes before the record of a call that ran past a limit, after which the child ends."""
RESTARTS = 6
"""How often a job may start a notebook afresh, without a statement that overran."""
PATIENCE = 3
"""After so many times the import limit, a notebook runs only what is sure to be needed."""
LONGEST = {"message": 400, "error": 100, "file": 300}

Task = tuple[dict[str, Any], int | None, int, float]
"""The problem, depth limit, steps and seconds of a call."""


class Deed(NamedTuple):
    """Something that a line did to the search. The run schema lists the kinds."""

    what: str
    file: str
    line: int
    position: int
    """How many events came before it."""
    state: str | None = None
    parent: str | None = None
    """The state that was being expanded when this one was met."""
    priority: float | None = None


class Order(NamedTuple):
    """A job as plain values. Only the grader writes one, so marshal is safe here."""

    sources: dict[str, bytes | str]
    file: str
    function: str
    interface: str
    inputs: tuple[str, ...]
    costs: bool
    tasks: list[Task]
    import_seconds: float
    memory_mb: int
    output_mb: int
    packages: tuple[str, ...]
    forbidden: tuple[str, ...]
    bytecode: dict[str, bytes]
    """For those sources that have been compiled already."""
    follows_lines: bool = False
    only_compiles: bool = False
    """Whether the child is to send the bytecode of `file`, in hex, and run nothing."""
    skipped: frozenset[str] = frozenset()
    """The places of a notebook's statements that an earlier child did not get through."""
    exercises: frozenset[str] = frozenset()
    """The names that the function of an exercise may have, beside those of the interface."""

    def pack(self) -> bytes:
        body = marshal.dumps(tuple(self))
        return len(body).to_bytes(8, "big") + body

    @property
    def classes(self) -> list[str]:
        """The sources of the instructor's problem classes."""
        return [problem["source"] for problem, *_ in self.tasks if "source" in problem]

    def mentions(self, word: str) -> bool:
        return any(
            word in source if isinstance(source, str) else word.encode() in source
            for source in (*self.sources.values(), *self.classes, self.interface)
        )


def read_order(descriptor: int) -> Order:
    with open(descriptor, "rb", closefd=False) as stream:
        size = int.from_bytes(stream.read(8), "big")
        return Order(*marshal.loads(stream.read(size)))


def _plain(value: Fault | Message) -> dict[str, object]:
    """As the run schema has it: short, and the same in every process."""
    if isinstance(value, Message):
        return {"code": value.code, **{k: _short(str(v), 400) for k, v in value.arguments}}
    return {
        key: _short(field, LONGEST.get(key, 100)) if isinstance(field, str) else field
        for key, field in vars(value).items()
        if field
    }


def _short(text: str, length: int) -> str:
    return re.sub(r" at 0x[0-9a-fA-F]+", "", text[: 4 * length])[:length]


encode = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=_plain).encode


def without_run(fault: Fault, file: str) -> bytes:
    """The record of a call of which nothing is known but its fault."""
    placed = Fault(fault.kind, fault.message, file=file)
    return encode({"events": [], "tested": False, "fault": placed}).encode()
