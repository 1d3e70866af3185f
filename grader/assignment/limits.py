"""What student code may use: in all, and on one case."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Limits:
    memory_mb: int = 512
    output_mb: int = 20
    packages: tuple[str, ...] = ("numpy",)
    """The third-party packages that can be imported, by import name."""
    forbidden: tuple[str, ...] = ()
    """The modules that the student's own files may not import."""


@dataclass(frozen=True)
class Call:
    problem: Mapping[str, Any]
    """A spec for `exercises.problems.build`."""
    limit: int | None
    steps: int
    seconds: float
