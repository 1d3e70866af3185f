"""Says what went wrong, and where in the student's own files."""

from __future__ import annotations

import re
from collections.abc import Container
from types import FrameType
from typing import NamedTuple

from exercises.interfaces import BadAnswer
from exercises.recorder import OutOfSteps


class Fault(NamedTuple):
    kind: str
    message: str
    error: str | None = None
    file: str | None = None
    line: int | None = None

    def fields(self) -> dict[str, object]:
        """As the run schema has it: short, printable, and the same in every process."""
        fields: dict[str, object] = {"kind": self.kind, "message": _tidy(self.message, 400)}
        if self.error:
            fields["error"] = _tidy(self.error, 100)
        if self.file:
            fields["file"] = _tidy(self.file, 300)
        if self.line:
            fields["line"] = self.line
        return fields

    def at(self, place: Place | None) -> Fault:
        return self._replace(file=place[0], line=place[1]) if place else self


Place = tuple[str, int | None]


class AskedForInput(BaseException):
    """Not an Exception, so a loop that asks again after a bad answer ends too."""


class Forbidden(ImportError):
    """The assignment does not allow this module."""


OUT_OF_TIME = Fault("time", "ran out of time: is there a loop that never ends?")
OUT_OF_STEPS = Fault("steps", "took far more steps than this search needs: does it ever stop?")
FLOODED = Fault("output", "printed more than the limit: is there a print in an endless loop?")
CHANGED = Fault("changed", "takes items out of the list that problem.successors returned")

KNOWN: dict[type[BaseException], Fault] = {
    OutOfSteps: OUT_OF_STEPS,
    AskedForInput: Fault("input", "waits for input, but nobody types while it is graded"),
    SystemExit: Fault("exit", "calls exit(); return the answer instead", "SystemExit"),
    MemoryError: Fault("memory", "ran out of memory: does something keep growing?", "MemoryError"),
    RecursionError: Fault(
        "recursion", "recursed too deep: does the recursion ever stop?", "RecursionError"
    ),
    NotImplementedError: Fault("unwritten", "is not written yet", "NotImplementedError"),
}


def explain(error: BaseException, files: Container[str], placeholder: str | None = None) -> Fault:
    """The fault that an exception stands for, placed at the deepest frame in `files`."""
    place = None
    entry = error.__traceback__
    while entry:
        if entry.tb_frame.f_code.co_name == placeholder:
            return KNOWN[NotImplementedError].at(place)
        if entry.tb_frame.f_code.co_filename in files:
            place = (entry.tb_frame.f_code.co_filename, entry.tb_lineno)
        entry = entry.tb_next
    name = type(error).__name__
    if isinstance(error, SyntaxError) and error.filename and error.filename in files:
        return Fault("syntax", f"{name}: {error.msg}", name, error.filename, error.lineno)
    return _describe(error, name).at(place)


def place_of(frame: FrameType | None, files: Container[str]) -> Place | None:
    """The deepest line of a running stack that is in `files`."""
    while frame and frame.f_code.co_filename not in files:
        frame = frame.f_back
    return (frame.f_code.co_filename, frame.f_lineno) if frame else None


def _describe(error: BaseException, name: str) -> Fault:
    for kind, fault in KNOWN.items():
        if isinstance(error, kind):
            return fault
    try:
        text = str(error)
    except Exception:  # the student's own __str__
        text = ""
    if isinstance(error, BadAnswer):
        return Fault(error.kind, text)
    if isinstance(error, Forbidden):
        return Fault("forbidden", text, "ImportError")
    if isinstance(error, ModuleNotFoundError):
        text += ": it is not one of your files, nor a package that can be used here"
    elif isinstance(error, PermissionError):
        text += " (graded code cannot use files, the network or other programs)"
    return Fault("exception", f"{name}: {text}" if text else name, name)


def _tidy(text: str, length: int) -> str:
    text = text[: 4 * length]
    if " at 0x" in text:
        text = re.sub(r" at 0x[0-9a-fA-F]+", "", text)
    return "".join(letter if letter.isprintable() else " " for letter in text[:length])
