"""Assignments: finding one, and reading it."""

from __future__ import annotations

import os
from pathlib import Path

from grader.assignment.model import Assignment
from grader.assignment.reading import BUILT_IN
from grader.errors import Refusal, hint

__all__ = [
    "BUILT_IN",
    "DEFAULT",
    "FILE",
    "Assignment",
    "built_in_names",
    "locate",
]

FILE = "assignment.toml"
DEFAULT = "blind-search"


def built_in_names() -> list[str]:
    return sorted(path.parent.name for path in BUILT_IN.glob(f"*/{FILE}"))


def locate(name_or_path: str | Path | None, folder: Path | None = None) -> Path:
    """The file meant: the one named, else the one here or in `folder`, else the default."""
    if name_or_path is None:
        found = filter(os.path.isfile, [Path(FILE), (folder or Path()) / FILE])
        name_or_path = next(found, DEFAULT)
    # A built-in name always means the built-in, so that a folder of that name cannot stand in.
    if isinstance(name_or_path, str) and name_or_path in built_in_names():
        return BUILT_IN / name_or_path / FILE
    for path in (Path(name_or_path), Path(name_or_path, FILE)):
        if os.path.isfile(path):
            return path
    if os.path.isdir(name_or_path):
        raise Refusal("assignment:no-file-in-folder", folder=name_or_path, file=FILE)
    raise Refusal(
        "assignment:not-found", name=name_or_path, hint=hint(name_or_path, built_in_names())
    )
