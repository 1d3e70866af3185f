"""The values of an assignment's `interface`: which exercises it has, and where their code lies."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from reference.algorithms import ALGORITHMS, Algorithm
from reference.algorithms.cs188 import CS188


@dataclass(frozen=True)
class Course:
    algorithms: Mapping[str, Algorithm]
    """By exercise id."""
    file: str = "{function}.py"
    has_tables: bool = True
    no_path: str = "graded"
    """What becomes of a case that has no path, unless the assignment says."""


COURSES = {
    "kit": Course(ALGORITHMS),
    "cs188": Course(CS188, "search.py", has_tables=False, no_path="ignored"),
}
