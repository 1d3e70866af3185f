"""The first place where a run breaks the rules, and how entries and costs are shown."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from exercises.message import Message
from reference.algorithms.statement import Topic
from reference.check.run import Entry


class _Unstated(str):
    """Compared with `is`, so that a state which is really named "?" is not mistaken for it."""


UNSTATED = _Unstated("?")
"""The parent of an entry in a written table that gives no parents."""


class Where(str, Enum):
    """The part of a run in which a difference shows."""

    TAKEN = "taken"
    OPEN = "open"
    CLOSED = "closed"
    TRACE = "trace"
    RESULT = "result"

    __str__ = str.__str__


class Breach(Enum):
    """What a run did that the rules do not allow."""

    OUT_OF_TURN = "took a node that waits, but is not due"
    UNREACHED = "took a node that does not wait"
    REPEATED = "took a state again"
    UNEXPANDED = "took a node, and did not expand it"
    PAST_LIMIT = "expanded a node at the limit"
    PAST_GOAL = "went on after the goal was found"
    PAST_END = "went on after the search had failed"
    RETURNED_EARLY = "returned an answer with passes still to make"
    GAVE_UP = "stopped with passes still to make"
    MISSING_ENTRY = "showed an OPEN that lacks an entry"
    SURPLUS_ENTRY = "showed an entry that cannot be in OPEN"
    WRONG_CLOSED = "showed a wrong CLOSED"
    WRONG_CALL = "called `trace` too seldom, too often or with unreadable tables"
    WRONG_RESULT = "made the right passes, and gave a wrong result"


@dataclass(frozen=True)
class Difference:
    breach: Breach
    number: int
    """The pass. 0 is before the first."""
    topic: Topic
    where: Where
    expected: Message
    seen: Message
    state: str | None = None
    """The state to mark in the tables."""


def cost_text(cost: float) -> str:
    return f"{cost:.12g}"


def entry_text(entry: Entry) -> Message | str:
    state, parent, g = entry
    if parent is UNSTATED:
        return state if g is None else f"{state}({cost_text(g)})"
    origin = Message("run:no-parent") if parent is None else Message("run:from", parent=parent)
    if g is None:
        return Message("run:entry", state=state, origin=origin)
    return Message("run:entry-with-g", state=state, g=cost_text(g), origin=origin)


def first_few(items: Iterable[Message | str], most: int = 4) -> tuple[Message | str, ...]:
    distinct = tuple(dict.fromkeys(items))
    return (*distinct[:most], "...") if distinct[most:] else distinct


def some(texts: Iterable[str], joiner: str = ", ", most: int = 4) -> str:
    names = list(dict.fromkeys(texts))
    return joiner.join(names[:most]) + (f"{joiner}..." if names[most:] else "")
