"""One view of a download, whether it is still zipped or not."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.files.text import decode_names
from grader.files.tree import File, disk_file, is_clutter, walk


@dataclass(frozen=True)
class DiskFolder:
    name: str
    location: str

    def entries(self) -> list[Entry]:
        with os.scandir(self.location) as listing:
            found = [entry for entry in listing if not is_clutter(entry.name)]
        return list(map(_on_disk, found, _legible([entry.name for entry in found])))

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


def _legible(names: list[str]) -> list[str]:
    # An unzip tool may have left the bytes that the zip held, which Python shows as surrogates.
    if re.search(r"[\udc80-\udcff]", "".join(names)):
        return decode_names([os.fsencode(name) for name in names])
    return [unicodedata.normalize("NFC", name) for name in names]


def _on_disk(entry: os.DirEntry[str], name: str) -> Entry:
    if entry.is_dir(follow_symlinks=False):
        return DiskFolder(name, entry.path)
    return disk_file(entry, (name,))
