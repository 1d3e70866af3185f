"""Everything that one student sent, and what of it can be graded."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from grader.classroom.layouts import Claim, latest_files
from grader.classroom.student import Student
from grader.errors import Refusal
from grader.files.archives import Unpacking
from grader.files.folders import Entry
from grader.messages import Message
from grader.submissions.finding import may_hold, unwritten
from grader.submissions.model import Submission, Wanted
from grader.submissions.placing import place

_LISTED = 10


@dataclass(frozen=True)
class Contents:
    submission: Submission
    """Has no files if the student sent none."""
    notes: tuple[Message | str, ...]


@dataclass(frozen=True)
class Upload:
    student: Student
    items: tuple[tuple[Claim, Entry], ...] = ()

    @property
    def late(self) -> bool:
        return any(claim.late for claim, _ in self.items)

    def open(self, wanted: Wanted) -> Contents:
        """Raises Refusal where a person should look before any score is given."""
        if doubt := next((claim.doubt for claim, _ in self.items if claim.doubt), None):
            raise Refusal(doubt)
        unpacking = Unpacking()
        try:
            submission = place(unpacking.flatten(latest_files(self.items)), wanted)
            missing = unwritten(submission, wanted)
            lookalike = missing and may_hold(submission, wanted, missing)
        except OSError as error:
            raise Refusal(
                "submission:unreadable", path=error.filename, cause=error.strerror
            ) from error
        notes: list[Message | str] = [*unpacking.unopened[:_LISTED], *self._notes(submission)]
        absent = tuple(dict.fromkeys(file for file, _ in missing if file not in submission.files))
        is_doubtful = lookalike or unpacking.unopened or (notes and not submission.files)
        if missing and is_doubtful:
            cause = Message("submission:unwritten", functions=tuple(name for _, name in missing))
            if absent:
                cause = Message("submission:found-none", files=absent)
            meant = [Message("submission:may-be-meant", path=lookalike)] if lookalike else []
            for note in (*meant, *notes):
                cause = Message("submission:then", first=cause, second=note)
            raise Refusal(cause)
        if absent and submission.files:
            notes.insert(0, Message("submission:absent", files=absent))
        return Contents(submission, tuple(notes))

    def _notes(self, submission: Submission) -> Iterator[Message]:
        for (_, function), path in submission.moved.items():
            yield Message("submission:found-in", function=function, path=path)
        paths = tuple(sorted(file.path for file in submission.unused))
        if more := len(paths[_LISTED:]):
            yield Message("submission:not-used-more", paths=paths[:_LISTED], more=more)
        elif paths:
            yield Message("submission:not-used", paths=paths)
        if (attempts := len({claim.attempt for claim, _ in self.items})) > 1:
            yield Message("submission:attempts", number=attempts)
