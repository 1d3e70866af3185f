"""A student's work: Python sources, held in memory. Student code never reads them from disk."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from exercises.message import Message
from grader.files.tree import File

Wanted = Mapping[str, Sequence[str]]
"""The functions that an assignment asks for, by the file in which its stubs have them."""


@dataclass(frozen=True)
class Submission:
    files: Mapping[str, bytes]
    """Sources by POSIX path, relative to the folder that holds the exercise files."""
    moved: Mapping[tuple[str, str], str] = field(default_factory=dict)
    """By file and function, for those that the student wrote in another file: that file."""
    unused: Sequence[File] = field(default=(), compare=False)
    """What else was sent."""
    unread: Mapping[str, Message] = field(default_factory=dict)
    """By function that is not written: where it may be, and why that was not graded."""

    def file_of(self, file: str, function: str) -> str:
        return self.moved.get((file, function), file)

    def __reduce__(self) -> tuple[object, ...]:
        # An archive's files cannot leave the process.
        return Submission, (self.files, self.moved, (), self.unread)
