"""The files under a folder or in an archive, without the clutter that tools leave there."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from grader.errors import Refusal

MAX_FILES = 10_000
MAX_DEPTH = 20
_CLUTTER = {"__MACOSX", "__pycache__", "node_modules", "site-packages", "Thumbs.db", "desktop.ini"}
# A virtual environment is known by its mark. Only its own parts go: the work may lie beside them.
_ENVIRONMENT_MARKS = {"pyvenv.cfg", "conda-meta"}
_ENVIRONMENT_PARTS = {"bin", "Scripts", "lib", "Lib", "lib64", "include", "Include", "share"}


@dataclass(frozen=True)
class File:
    """A file on disk or in an archive, not read yet."""

    parts: tuple[str, ...]
    size: int
    read: Callable[[], bytes]
    is_regular: bool = True

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def path(self) -> str:
        return "/".join(self.parts)


def is_clutter(name: str) -> bool:
    return (name.startswith(".") and name != "..") or name in _CLUTTER


def without_clutter(files: Iterable[File]) -> list[File]:
    """Drops from a ready list, such as an archive's, what `walk` would not have entered."""
    kept = [file for file in files if not any(map(is_clutter, file.parts))]
    environments = {file.parts[:-1] for file in kept if file.name in _ENVIRONMENT_MARKS}
    return [
        file
        for file in kept
        if not any(
            part in _ENVIRONMENT_PARTS and file.parts[:depth] in environments
            for depth, part in enumerate(file.parts[:MAX_DEPTH])
        )
    ]


def walk(folder: Path) -> Iterator[File]:
    """The files under a folder, without clutter and virtual environments. No link is followed."""
    pending: list[tuple[str, ...]] = [()]
    seen = 0
    while pending:
        parts = pending.pop()
        with os.scandir(folder.joinpath(*parts)) as listing:
            entries = [entry for entry in listing if not is_clutter(entry.name)]
        if any(entry.name in _ENVIRONMENT_MARKS for entry in entries):
            entries = [entry for entry in entries if entry.name not in _ENVIRONMENT_PARTS]
        seen += len(entries)
        if seen > MAX_FILES:
            raise Refusal("files:too-many-files", most=MAX_FILES)
        if len(parts) > MAX_DEPTH:
            raise Refusal("files:too-deep", folder=parts[0], most=MAX_DEPTH)
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                pending.append((*parts, entry.name))
            else:
                yield disk_file(entry, (*parts, entry.name))


def disk_file(entry: os.DirEntry[str], parts: tuple[str, ...]) -> File:
    size = entry.stat(follow_symlinks=False).st_size
    return File(parts, size, Path(entry).read_bytes, entry.is_file(follow_symlinks=False))
