"""What student code may use: in all, and on one case."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

SHORT_SHARE = 0.02
SHORTEST_SECONDS = 0.02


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
    """What any case is given."""
    extra_seconds: float = 0
    """What this one is given for its size."""
    hidden: bool = False
    grace_seconds: float = 0
    """What its full turn has besides, for code that is right but scans its tables."""

    @property
    def full_turn(self) -> float:
        return self.seconds + self.extra_seconds + self.grace_seconds

    @property
    def short_turn(self) -> float:
        return max(self.seconds * SHORT_SHARE, SHORTEST_SECONDS) + self.extra_seconds
