"""One view of a download, whether it is still zipped or not."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.files.archives import legible
from grader.files.tree import File, disk_file, is_clutter, walk


@dataclass(frozen=True)
class DiskFolder:
    name: str
    location: str

    def entries(self) -> list[Entry]:
        with os.scandir(self.location) as listing:
            return [_on_disk(entry) for entry in listing if not is_clutter(entry.name)]

    def files(self) -> Iterable[File]:
        return walk(Path(self.location))


@dataclass(frozen=True)
class ZipFolder:
    name: str
    members: Sequence[File]
    depth: int = 0
    """How many parts of each member's path lead to this folder."""

    def entries(self) -> list[Entry]:
        loose: list[Entry] = []
        folders: dict[str, list[File]] = {}
        for file in self.members:
            if len(file.parts) == self.depth + 1:
                loose.append(replace(file, parts=file.parts[-1:]))
            else:
                folders.setdefault(file.parts[self.depth], []).append(file)
        return loose + [ZipFolder(name, files, self.depth + 1) for name, files in folders.items()]

    def files(self) -> Iterable[File]:
        return (replace(file, parts=file.parts[self.depth :]) for file in self.members)


Folder = DiskFolder | ZipFolder
Entry = File | Folder


def _on_disk(entry: os.DirEntry[str]) -> Entry:
    # An unzip tool may have left a name in the bytes that the zip held.
    name = legible(os.fsencode(entry.name))
    if entry.is_dir(follow_symlinks=False):
        return DiskFolder(name, entry.path)
    return disk_file(entry, (name,))
