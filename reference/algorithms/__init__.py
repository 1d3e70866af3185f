"""The algorithms, one row each, and the procedures that their rules allow."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cache
from typing import Any

from exercises.evaluation import evaluate
from reference.search import andor, repeats, rounds
from reference.search.engine import Node, Procedure, Search
from reference.search.rules import GoalTest, Repeats, Rules, Ties

Swap = Mapping[str, Any]
"""Parts of a Procedure, by name."""


class Promise(Enum):
    FEWEST_STEPS = "a path with the fewest steps"
    LEAST_COST = "a path of least cost"
    WITHIN_LIMIT = "some path within the limit, whenever one exists"
    SOME_PATH = "some path, whenever one exists"
    SOLUTION_TREE = "a solution tree, whenever the start can be solved"


class Returns(Enum):
    NODE = "node"
    ACTIONS = "actions"
    TREE = "tree"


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
    partial_filters: tuple[Callable[..., bool], ...] = ()
    """Ways to drop only some repeats, which keep the promise but obey no rule that can be set."""
    is_bounded: bool = False
    parts: Swap = field(default_factory=dict)
    function: str = ""
    """What a student calls the function, where that is not the id."""
    interface: str = "kit"
    """How the function is called: a row of `exercises.interfaces.INTERFACES`."""
    returns: Returns = Returns.NODE
    kind: str = "graph"
    """The kind of problem that its examples are written in."""
    words: Mapping[str, str] = field(default_factory=dict)
    """Sentences that replace the usual ones, by the value of their `statement.Topic`."""
    worked: str = "S-A 1, S-B 3, A-B 1, A-C 4, B-G 2"
    """The example in its stub."""

    @property
    def has_costs(self) -> bool:
        """Whether g orders the search, and so shows in the tables."""
        return bool(self.parts.get("costs"))


def by_depth(search: Search, node: Node) -> float:
    return node.depth


def deepest_first(search: Search, node: Node) -> float:
    return -node.depth


def by_cost(search: Search, node: Node) -> float:
    return node.g


def by_cost_and_estimate(search: Search, node: Node) -> float:
    return node.g + search.space.heuristic(node.state)


def by_evaluation(search: Search, node: Node) -> float:
    return evaluate(node.g, search.space.heuristic(node.state))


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
    partial_filters=(repeats.skip_closed,),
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
    partial_filters=(repeats.skip_closed, repeats.improves),
    parts={"costs": True},
)

DFS_UNLIMITED = replace(
    DFS,
    id="dfs-unlimited",
    function="dfs_unlimited",
    title="Depth-first search with no limit",
    promise=Promise.SOME_PATH,
    rules=Rules(GoalTest.GENERATED, Repeats.ONCE, Ties.ANY),
    sound_repeats=(Repeats.ONCE, Repeats.PATH),
    is_bounded=False,
)

IDS = replace(
    DFS,
    id="ids",
    title="Iterative deepening",
    promise=Promise.FEWEST_STEPS,
    habits={
        rule: tuple({**habit, "first_limit": first} for habit in habits for first in (0, 1))
        for rule, habits in DFS.habits.items()
    },
    sound_repeats=(Repeats.PATH, Repeats.REOPEN),
    is_bounded=False,
    parts={"on_empty": rounds.deepen},
    words={
        "start": "Set the limit to 0 (or 1). Put the start into OPEN. If it is a goal, return it.",
        "fail": (
            "If OPEN is empty, the round is over: if it cut no node off, return None; if it did, "
            "raise the limit by 1, empty CLOSED and put the start into OPEN again."
        ),
        "limit": "A node at the limit is cut off; any other is expanded. The start has depth 0.",
    },
)

ASTAR = replace(
    UCS,
    id="astar",
    title="A* search",
    takes="a node of least g + h",
    rank=by_cost_and_estimate,
    rules=Rules(GoalTest.TAKEN, Repeats.REOPEN, Ties.ANY),
    habits={
        **UCS.habits,
        Repeats.REOPEN: (*UCS.habits[Repeats.REOPEN], {"admit": repeats.cheapest_propagating}),
    },
    sound_repeats=(Repeats.REOPEN, Repeats.PATH, Repeats.NONE, Repeats.PARENT),
    partial_filters=(),
    interface="informed",
    worked="S-A 1, S-B 3, A-B 1, B-G 3; h A=4",
)

GRAPH_SEARCH = replace(
    ASTAR,
    id="graph-search",
    function="graph_search",
    title="General graph search",
    takes="a node of least f",
    rank=by_evaluation,
    promise=Promise.SOME_PATH,
    sound_repeats=(Repeats.REOPEN, Repeats.ONCE, Repeats.PATH),
    interface="evaluated",
    worked="S-A 1, S-B 3, A-B 1, B-G 3; h A=1",
)

_LABELS = {
    "start": "Put the start into OPEN. If it is terminal, it is solved: return its tree.",
    "fail": "Go on until the start is solved or unsolvable.",
    "goal": (
        "Label, and pass the labels upward. A terminal child is solved, and a node with no "
        "children is unsolvable. An AND node is solved when all its children are, and unsolvable "
        "when one is. An OR node is solved when one child is, and unsolvable when all are. "
        "Labelled nodes, and all those under them, leave OPEN. If the start is solved, return the "
        "solution tree; if it is unsolvable, return None."
    ),
    "repeats": "The problem is a tree, so no state is met twice.",
}

AND_OR_BFS = replace(
    BFS,
    id="and-or-bfs",
    function="and_or_bfs",
    title="Breadth-first search of an AND/OR tree",
    promise=Promise.SOLUTION_TREE,
    # A terminal node is labelled and never taken, so the engine's own goal test ends nothing.
    rules=Rules(GoalTest.TAKEN, Repeats.NONE, Ties.EARLIEST),
    habits={Repeats.NONE: ({},)},
    partial_filters=(),
    goal_tests=(GoalTest.TAKEN,),
    sound_repeats=(Repeats.NONE,),
    parts={"after_pass": andor.Labelling(), "answer": andor.TREE},
    interface="and-or",
    returns=Returns.TREE,
    kind="and-or",
    words=_LABELS,
    worked="S-A, S-B, A-C, A-D, B-E, B-F, E-G; and A B; goal F G",
)

AND_OR_DFS = replace(
    AND_OR_BFS,
    id="and-or-dfs",
    function="and_or_dfs",
    title="Depth-first search of an AND/OR tree, with a limit",
    takes=DFS.takes,
    joins=DFS.joins,
    rank=deepest_first,
    rules=replace(AND_OR_BFS.rules, ties=Ties.ANY),
    habits={Repeats.NONE: ({}, {"after_pass": andor.Labelling(foresees_limit=True)})},
    tie_rules=DFS.tie_rules,
    is_bounded=True,
    words={
        **_LABELS,
        "limit": "A node at the limit is unsolvable, and is not expanded. The start has depth 0.",
    },
    worked="S-A, S-B, A-C, C-D, B-F, B-G; and B; goal D F G",
)

ALGORITHMS = {
    algorithm.id: algorithm
    for algorithm in (
        BFS,
        DFS,
        UCS,
        DFS_UNLIMITED,
        IDS,
        GRAPH_SEARCH,
        ASTAR,
        AND_OR_BFS,
        AND_OR_DFS,
    )
}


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
        # Where no repeat need be dropped at all, dropping only some of them is right too.
        if rules.repeats is None and fixed.repeats is Repeats.NONE:
            found += [replace(plain, admit=admit) for admit in algorithm.partial_filters]
    return tuple(dict.fromkeys(found))


def tie_orders(procedure: Procedure) -> list[Procedure]:
    """The procedure as different students would settle the ties that it leaves open."""
    if procedure.ties not in (Ties.ANY, Ties.GOAL_FIRST):
        return [procedure]
    return [replace(procedure, prefer=order) for order in (Ties.EARLIEST, Ties.LATEST, Ties.NAME)]
