"""Why student code gave no answer, or a remark on how it ran."""

from __future__ import annotations

from dataclasses import dataclass

from exercises.message import Message

LOOPS = frozenset({"steps", "time", "memory", "recursion"})
"""The kinds of fault that stop a loop at whichever of its lines happens to be running."""
RUNAWAYS = LOOPS | {"output"}
"""The kinds of fault that cut a run short, rather than end it."""


@dataclass(frozen=True)
class Fault:
    kind: str
    message: Message | str
    """Text is Python's own for an exception. In a Report, every message is text."""
    error: str | None = None
    """The exception's class."""
    file: str | None = None
    line: int | None = None

    @property
    def text(self) -> str:
        """Python's own words, if those are the message."""
        return self.message if isinstance(self.message, str) else ""

    @property
    def slip(self) -> str | None:
        """The name of the beginner's slip that this is, until the message is put into words."""
        code = self.message.code if isinstance(self.message, Message) else ""
        return code.partition(":slip-")[2] or None


def slip(message: Message, error: str | None, file: str | None, line: int | None) -> Fault:
    return Fault("slip", message, error, file, line)


class Faulty(Exception):
    """Raised to end a run with a fault of ours in place of Python's words."""

    def __init__(self, kind: str, message: Message, error: str | None = None) -> None:
        self.fault = Fault(kind, message, error)

    def __str__(self) -> str:
        return self.fault.error or self.fault.kind  # for code that catches it, and prints it
