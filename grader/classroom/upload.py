"""Everything that one student sent, and what of it can be graded."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from grader.classroom.layouts import Claim
from grader.classroom.student import Student
from grader.errors import Refusal
from grader.files.archives import Unpacking
from grader.files.folders import Entry
from grader.files.tree import File
from grader.submissions.placing import Submission, place

_LISTED = 10
_CODE = (".py", ".pyw", ".ipynb", ".txt")


@dataclass(frozen=True)
class Contents:
    submission: Submission
    """Has no files if the student sent none."""
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Upload:
    student: Student
    items: tuple[tuple[Claim, Entry], ...] = ()

    @property
    def late(self) -> bool:
        return any(claim.late for claim, _ in self.items)

    def open(self, wanted: Sequence[str]) -> Contents:
        """Raises Refusal where a person should look before any score is given."""
        unpacking = Unpacking()
        try:
            files = list(unpacking.flatten(self._latest_files()))
            submission, unused = _place(files, wanted)
        except OSError as error:
            raise Refusal(f"cannot read {error.filename}: {error.strerror}") from error
        notes = unpacking.unopened[:_LISTED]
        if unused:
            more = f" and {len(unused) - _LISTED} more" if len(unused) > _LISTED else ""
            notes.append(f"not used: {', '.join(file.path for file in unused[:_LISTED])}{more}")
        if (attempts := len({claim.attempt for claim, _ in self.items})) > 1:
            notes.append(f"the latest of {attempts} attempts")
        if absent := [name for name in wanted if name not in submission.files]:
            others = [*submission.files.keys() - wanted, *(file.name for file in unused)]
            if lookalike := _lookalike(others, absent):
                notes.insert(0, f"{lookalike} may be meant")
            doubtful = not submission.files or unpacking.unopened or lookalike
            if notes and doubtful:
                raise Refusal("; ".join([f"found no {', '.join(absent)}", *notes]))
            if submission.files:
                notes.insert(0, f"no {', '.join(absent)}")
        return Contents(submission, tuple(notes))

    def _latest_files(self) -> Iterator[File]:
        latest = max((claim.attempt for claim, _ in self.items), default="")
        for claim, entry in self.items:
            if claim.attempt != latest or claim.is_receipt:
                continue
            if isinstance(entry, File):
                yield replace(entry, parts=(claim.file_name or entry.name,))
            else:
                yield from entry.files()


def _place(files: Sequence[File], wanted: Sequence[str]) -> tuple[Submission, list[File]]:
    """The submission, and the files that placing it had no use for."""
    unused = dict(enumerate(files))

    def read(index: int) -> bytes:
        unused.pop(index, None)
        return files[index].read()

    watched = [replace(file, read=partial(read, index)) for index, file in enumerate(files)]
    return place(watched, wanted), sorted(unused.values(), key=lambda file: file.parts)


def _lookalike(names: Sequence[str], absent: Sequence[str]) -> str | None:
    """A file such as my_bfs.py, which seems to be an absent one under the student's own name."""
    stems = [name.removesuffix(".py").lower() for name in absent]
    code = (name for name in sorted(names) if name.lower().endswith(_CODE))
    return next((name for name in code if any(stem in name.lower() for stem in stems)), None)
