"""A student's work: Python sources, held in memory. Student code never reads them from disk."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.errors import Refusal
from grader.files.tree import (
    File,
    walk,
)

MAX_SOURCES = 500
MAX_SOURCE_BYTES = 8 * 2**20

# What Canvas, browsers and Notepad make of a name: bfs-2.py, bfs-<uuid>.py, bfs (1).py, bfs.py.txt.
_SOURCE_NAME = re.compile(
    r"(?P<module>\w+)(?:-[0-9a-f-]{36}|-\d+| ?[(（]\d+[)）])* ?\.py(?:\.py|\.txt)?", re.IGNORECASE
)


@dataclass(frozen=True)
class Submission:
    files: Mapping[str, bytes]
    """Sources by POSIX path, relative to the folder that holds the exercise files."""

    def line_of(self, file: str, function: str) -> int | None:
        """Where the function is last defined. Untrusted code is searched here, never parsed."""
        start = re.compile(rb"def\s+%b\b" % function.encode())
        lines = enumerate(self.files.get(file, b"").splitlines(), 1)
        return max((number for number, line in lines if start.match(line)), default=None)


def read_submission(folder: Path, wanted: Sequence[str]) -> Submission:
    """The work in a student's own folder, where the topmost copy of a file is the one meant."""
    try:
        return place(walk(folder), wanted, topmost_wins=True)
    except OSError as error:
        raise Refusal(f"{error.filename or folder}: {error.strerror}") from error
    except Refusal as refusal:
        raise Refusal(f"{folder}: {refusal}") from refusal


def is_named(file: File, name: str) -> bool:
    return _restored(file).lower() == name.lower()


def place(files: Iterable[File], wanted: Sequence[str], topmost_wins: bool = False) -> Submission:
    """Finds the exercise files, under the names that they should have, and their helpers."""
    sources = sorted(
        (file for file in files if _SOURCE_NAME.fullmatch(file.name)),
        key=lambda file: (len(file.parts), file.parts),
    )
    solutions = {name: _copies(sources, name, topmost_wins) for name in wanted}
    solutions = {name: copies for name, copies in solutions.items() if copies}
    homes = {file.parts[:-1] for copies in solutions.values() for file in copies}
    helpers = _helpers(sources, homes, wanted)
    _check_size({file.path: file for c in (solutions | helpers).values() for file in c}.values())

    placed = {name: _the_one(copies, name) for name, copies in solutions.items()}
    # Sibling files may import BFS.py under the name that the student gave it.
    for name, copies in solutions.items():
        placed.setdefault(_restored(copies[0]), placed[name])
    placed |= {name: copies[0].read() for name, copies in helpers.items() if len(copies) == 1}
    for name, copies in helpers.items():
        # Rival versions of a file that nothing mentions cannot change a grade.
        module = name.removesuffix(".py").split("/")[0].encode(errors="replace")
        if len(copies) > 1 and any(module in source for source in placed.values()):
            placed[name] = _the_one(copies, name)
    return Submission(placed)


def _restored(file: File) -> str:
    match = _SOURCE_NAME.fullmatch(file.name)
    return f"{match['module']}.py" if match else file.name


def _copies(sources: Sequence[File], name: str, topmost_wins: bool) -> list[File]:
    copies = [file for file in sources if is_named(file, name)]
    if topmost_wins:
        return [file for file in copies if len(file.parts) == len(copies[0].parts)]
    return copies


def _helpers(
    sources: Sequence[File], homes: set[tuple[str, ...]], wanted: Sequence[str]
) -> dict[str, list[File]]:
    """The files that an import could reach from an exercise file, by the path it would use."""
    taken = {name.lower() for name in wanted}
    helpers: dict[str, list[File]] = {}
    for file in sources:
        for depth in range(len(file.parts)):
            packages = file.parts[depth:-1]
            if file.parts[:depth] in homes and all(map(str.isidentifier, packages)):
                path = "/".join((*packages, _restored(file)))
                if file.is_regular and path.lower() not in taken:
                    helpers.setdefault(path, []).append(file)
    return helpers


def _check_size(files: Iterable[File]) -> None:
    by_size = sorted(files, key=lambda file: file.size)
    if len(by_size) > MAX_SOURCES:
        raise Refusal(f"more than {MAX_SOURCES} Python files lie beside the exercise files")
    if sum(file.size for file in by_size) > MAX_SOURCE_BYTES:
        raise Refusal(
            f"the Python files come to more than {MAX_SOURCE_BYTES // 2**20} MB; "
            f"the largest is {by_size[-1].path}"
        )


def _the_one(copies: Sequence[File], name: str) -> bytes:
    for file in copies:
        if not file.is_regular:
            raise Refusal(f"{file.path} is a link or a special file; put the file itself there")
    source = copies[0].read()
    for other in copies[1:]:
        if other.read().splitlines() != source.splitlines():
            raise Refusal(
                f"{copies[0].path} and {other.path} differ, and either could be {name}; keep one"
            )
    return source
