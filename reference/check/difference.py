"""The first place where a run breaks the rules, and the words for it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from reference.algorithms.statement import Topic
from reference.check.run import Entry


class _Unstated(str):
    """Told by identity, so that no text which a run sends can pass for it."""


UNSTATED = _Unstated("?")
"""The parent of an entry in a written table that gives no parents."""


@dataclass(frozen=True)
class Difference:
    number: int
    """The pass. 0 is before the first."""
    topic: Topic
    where: str
    """What shows it: "taken", "open", "closed", "trace" or "result"."""
    expected: str
    seen: str
    state: str | None = None
    """The state to mark in the tables."""


def cost_text(cost: float) -> str:
    return f"{cost:.12g}"


def entry_text(entry: Entry) -> str:
    cost = [] if entry.g is None else [cost_text(entry.g)]
    if entry.parent is UNSTATED:
        return f"{entry.state}({cost[0]})" if cost else entry.state
    origin = "no parent" if entry.parent is None else f"from {entry.parent}"
    return f"{entry.state}({', '.join([*cost, origin])})"


def some(texts: Iterable[str], joiner: str = ", ", most: int = 4) -> str:
    names = list(dict.fromkeys(texts))
    return joiner.join(names[:most]) + (f"{joiner}..." if names[most:] else "")
