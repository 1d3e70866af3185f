"""What an algorithm is made of: an order, a promise, and the rules that it can be set by."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any

from exercises.message import Message
from reference.search import repeats
from reference.search.engine import Node, Search
from reference.search.rules import GoalTest, Repeats, Rules, Shown, Ties

Swap = Mapping[str, Any]
"""Parts of a Procedure, by name."""
Filter = Callable[[Search, Node, str, float], bool]
"""Says whether a child joins OPEN."""

TREE_SEARCH: Mapping[Repeats, tuple[Swap, ...]] = {
    Repeats.NONE: ({"admit": repeats.keep_all},),
    Repeats.PARENT: ({"admit": repeats.skip_parent}, {"admit": repeats.skip_parent_and_self}),
    Repeats.PATH: ({"admit": repeats.skip_own_path},),
}
"""The rules on repeats that remember no states. They are the same in every order of OPEN."""


class Promise(Enum):
    FEWEST_STEPS = "fewest-steps"
    LEAST_COST = "least-cost"
    WITHIN_LIMIT = "within-limit"
    SOME_PATH = "some-path"
    SOLUTION_TREE = "solution-tree"


class Returns(Enum):
    NODE = "node"
    ACTIONS = "actions"
    TREE = "tree"


@dataclass(frozen=True, eq=False)
class Algorithm:
    id: str
    rank: Callable[[Search, Node], float]
    promise: Promise
    rules: Rules
    """The default rules."""
    habits: Mapping[Repeats, tuple[Swap, ...]]
    """For each rule on repeats, the distinct ways to obey it. The first is canonical."""
    words: Mapping[str, str]
    """Which sentence states each step: {"takes": "oldest"} is `rules:takes.oldest`."""
    goal_tests: tuple[GoalTest, ...] = tuple(GoalTest)
    sound_repeats: tuple[Repeats, ...] = tuple(Repeats)
    """The goal tests and the rules on repeats that keep the promise."""
    tie_rules: tuple[Ties, ...] = (Ties.EARLIEST,)
    """The values that an instructor can choose from."""
    partial_filters: tuple[Filter, ...] = ()
    """Ways to drop only some repeats, which keep the promise but obey no rule that can be set."""
    parts: Swap = field(default_factory=dict)
    inputs: tuple[str, ...] = ()
    """What it needs beside successors and goals: "limit", "heuristic", "f", "is_and" or
    "predecessors"."""
    returns: Returns = Returns.NODE
    kind: str = "graph"
    worked: str = "S-A 1, S-B 3, A-B 1, A-C 4, B-G 2"
    """A small problem of that kind, to show how the search goes."""
    convention: str | None = None
    """The textbook whose version this is."""

    @property
    def title(self) -> Message:
        return Message(f"rules:title.{self.words.get('title', self.id)}")

    @property
    def plain_title(self) -> Message:
        """For a bounded search that is run with no limit."""
        return Message(f"rules:title.{self.id}.unbounded") if self.is_bounded else self.title

    @property
    def is_bounded(self) -> bool:
        return "limit" in self.inputs

    @property
    def is_two_way(self) -> bool:
        return "predecessors" in self.inputs

    @property
    def is_informed(self) -> bool:
        return "heuristic" in self.inputs or "f" in self.inputs

    @property
    def has_rounds(self) -> bool:
        return "on_empty" in self.parts

    @property
    def shows(self) -> Shown:
        return Shown(self.parts.get("shows", Shown.CLOSED))

    @property
    def has_costs(self) -> bool:
        """Whether g orders the search, and so shows in the tables."""
        return bool(self.parts.get("costs"))


def varied(base: Algorithm, rules: Rules, shows: Shown, words: Mapping[str, str]) -> Algorithm:
    """The algorithm as another book sets it."""
    parts = {**base.parts, "shows": shows}
    return replace(base, rules=rules, parts=parts, words={**base.words, **words})


def allowing(base: Algorithm, *sound: Repeats) -> Algorithm:
    """With the rule on repeats left free among these. The first is canonical."""
    rules = replace(base.rules, repeats=None)
    return replace(base, rules=rules, sound_repeats=tuple(dict.fromkeys(sound)))
