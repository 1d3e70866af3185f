"""What a line of the student's did to the search."""

from __future__ import annotations

from typing import NamedTuple


class Effect(NamedTuple):
    """The run schema lists the kinds."""

    what: str
    file: str
    line: int
    position: int
    """How many events came before it."""
    state: str | None = None
    parent: str | None = None
    """The state that was being expanded when this one was met."""
    priority: float | None = None
