"""A student's work: Python sources, held in memory. Student code never reads them from disk."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Submission:
    files: Mapping[str, bytes]
    """Sources by POSIX path, relative to the folder that holds the exercise files."""
