"""The algorithms, one row each, and the procedures that their rules allow."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cache
from typing import Any

from reference import repeats
from reference.engine import Node, Procedure, Search
from reference.rules import GoalTest, Repeats, Rules, Ties

Swap = Mapping[str, Any]
"""Parts of a Procedure, by name."""


class Promise(Enum):
    FEWEST_STEPS = "a path with the fewest steps"
    LEAST_COST = "a path of least cost"
    WITHIN_LIMIT = "some path within the limit, whenever one exists"


@dataclass(frozen=True, eq=False)
class Algorithm:
    id: str
    title: str
    takes: str
    """Which node a pass takes, in words."""
    joins: str
    """What becomes of the children, in words."""
    rank: Callable[[Search, Node], float]
    promise: Promise
    rules: Rules
    """The default rules."""
    habits: Mapping[Repeats, tuple[Swap, ...]]
    """For each rule on repeats, the distinct ways to obey it. The first is canonical."""
    goal_tests: tuple[GoalTest, ...] = tuple(GoalTest)
    """The values that keep the promise."""
    sound_repeats: tuple[Repeats, ...] = tuple(Repeats)
    tie_rules: tuple[Ties, ...] = (Ties.EARLIEST,)
    """The values that an instructor can choose from."""
    is_bounded: bool = False
    parts: Swap = field(default_factory=dict)


def by_depth(search: Search, node: Node) -> float:
    return node.depth


def deepest_first(search: Search, node: Node) -> float:
    return -node.depth


def by_cost(search: Search, node: Node) -> float:
    return node.g


TREE_HABITS: Mapping[Repeats, tuple[Swap, ...]] = {
    Repeats.NONE: ({"admit": repeats.keep_all},),
    Repeats.PARENT: ({"admit": repeats.skip_parent}, {"admit": repeats.skip_parent_and_self}),
    Repeats.PATH: ({"admit": repeats.skip_own_path},),
}

BFS = Algorithm(
    id="bfs",
    title="Breadth-first search",
    takes="the oldest node",
    joins="its children join the back of OPEN, in the order of successors",
    rank=by_depth,
    promise=Promise.FEWEST_STEPS,
    rules=Rules(GoalTest.GENERATED, Repeats.ONCE, Ties.EARLIEST),
    habits={
        **TREE_HABITS,
        Repeats.ONCE: ({"admit": repeats.first_wins},),
        Repeats.REOPEN: ({"admit": repeats.first_wins},),
    },
)

DFS = Algorithm(
    id="dfs",
    title="Depth-first search with a limit",
    takes="a deepest node",
    joins="its children join the front of OPEN",
    rank=deepest_first,
    promise=Promise.WITHIN_LIMIT,
    rules=Rules(GoalTest.GENERATED, Repeats.PATH, Ties.ANY),
    habits={
        **TREE_HABITS,
        Repeats.ONCE: (
            {"admit": repeats.newest_wins},
            {"admit": repeats.skip_expanded, "after_pass": repeats.drop_twins},
        ),
        Repeats.REOPEN: (
            {"admit": repeats.shallower_than_taken},
            {"admit": repeats.shallower_than_generated},
        ),
    },
    sound_repeats=(Repeats.PATH, Repeats.NONE, Repeats.PARENT, Repeats.REOPEN),
    tie_rules=(Ties.ANY, Ties.EARLIEST, Ties.LATEST),
    is_bounded=True,
)


def _cost_habits(admit: Callable[..., bool]) -> tuple[Swap, ...]:
    return (
        {"admit": admit},
        {"admit": admit, "inherits_age": False},
        {"admit": repeats.cheapest_or_newer, "inherits_age": False},
    )


UCS = Algorithm(
    id="ucs",
    title="Uniform-cost search",
    takes="a node of least g",
    joins="each child joins OPEN with g = the node's g + the step cost",
    rank=by_cost,
    promise=Promise.LEAST_COST,
    rules=Rules(GoalTest.TAKEN, Repeats.ONCE, Ties.GOAL_FIRST),
    habits={
        **TREE_HABITS,
        Repeats.ONCE: _cost_habits(repeats.cheapest),
        Repeats.REOPEN: _cost_habits(repeats.cheapest_reopening),
    },
    goal_tests=(GoalTest.TAKEN,),
    tie_rules=tuple(Ties),
    parts={"costs": True},
)

ALGORITHMS = {algorithm.id: algorithm for algorithm in (BFS, DFS, UCS)}


def conventions(algorithm: Algorithm, rules: Rules) -> list[Rules]:
    """Each way to fix the rules that are left free, the algorithm's default first."""

    def values(given: Any, default: Any, sound: tuple[Any, ...]) -> list[Any]:
        return [given] if given else sorted(sound, key=lambda value: value is not default)

    default = algorithm.rules
    return [
        Rules(goal_test, repeat, rules.ties)
        for repeat in values(rules.repeats, default.repeats, algorithm.sound_repeats)
        for goal_test in values(rules.goal_test, default.goal_test, algorithm.goal_tests)
    ]


@cache
def procedures(algorithm: Algorithm, rules: Rules) -> tuple[Procedure, ...]:
    """Every procedure that obeys the rules. The first is the canonical one."""
    found = []
    for fixed in conventions(algorithm, rules):
        assert fixed.goal_test and fixed.repeats
        plain = Procedure(
            algorithm.rank, fixed.ties, fixed.goal_test, repeats.keep_all, **algorithm.parts
        )
        ages_matter = fixed.ties in (Ties.EARLIEST, Ties.LATEST)
        found += [
            replace(plain, **habit)
            for habit in algorithm.habits[fixed.repeats]
            if ages_matter or "inherits_age" not in habit
        ]
    return tuple(dict.fromkeys(found))


def tie_orders(procedure: Procedure) -> list[Procedure]:
    """The procedure as different students would settle the ties that it leaves open."""
    if procedure.ties not in (Ties.ANY, Ties.GOAL_FIRST):
        return [procedure]
    return [replace(procedure, prefer=order) for order in (Ties.EARLIEST, Ties.LATEST, Ties.NAME)]
