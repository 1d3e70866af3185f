"""The rules of an exercise, as data. The stub, the trace and the checker all come from them."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum


class GoalTest(Enum):
    GENERATED = "generated"
    TAKEN = "taken"


class Repeats(Enum):
    NONE = "none"
    PARENT = "parent"
    PATH = "path"
    ONCE = "once"
    REOPEN = "reopen"


class Ties(Enum):
    """Which of several equally ranked nodes goes first. Siblings in DFS are such a tie."""

    GOAL_FIRST = "goal-first"
    EARLIEST = "earliest"
    LATEST = "latest"
    NAME = "name"
    ANY = "any"


class Shown(Enum):
    """What `trace` must be shown beside OPEN."""

    CLOSED = "closed"
    REACHED = "reached"
    """The states of both CLOSED and OPEN."""
    OPEN = "open"
    """Only OPEN is prescribed. The second table may hold any states met so far."""
    NOTHING = "nothing"
    """Not even OPEN: the search may be recursive."""


@dataclass(frozen=True)
class Rules:
    """None leaves a rule free: any sound value will do, if it is used in every case."""

    goal_test: GoalTest | None
    repeats: Repeats | None
    ties: Ties
