"""Mistakes that an algorithm shares with the one it is derived from."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from reference.algorithms import Swap
from reference.mistakes.bounding import GREEDY_BY_PARENT
from reference.mistakes.breadth import overwrite_parent_and_keep
from reference.mistakes.cost import STALE_PRIORITY, lower_g_only, with_any_bookkeeping
from reference.mistakes.loop import EQUAL_TWINS, start_again_on_path
from reference.mistakes.model import Form, Mistake, rare
from reference.search import andor, repeats
from reference.search.engine import Move, Node, Search


@dataclass(frozen=True)
class Shared:
    targets: tuple[str, ...]
    source: str
    mistakes: Mapping[str, str | Form | None]
    """By id: None for the source's form, an example to go with that form, or a new form."""


def same(ids: str) -> dict[str, None]:
    return dict.fromkeys(ids.split())


def keep_dearer_entries(search: Search, parent: Node, state: str, g: float) -> bool:
    least = search.notes.setdefault("least g", {search.space.start: 0})
    if is_cheaper := g < least.get(state, float("inf")):
        least[state] = g
    return bool(is_cheaper)


def reopen_under_old_parent(search: Search, parent: Node, state: str, g: float) -> bool:
    if (old := search.closed.get(state)) and state not in search.open and g < old.g:
        search.add(state, old.parent, g)
    return lower_g_only(search, parent, state, g)


def first_wins_but_for_start(search: Search, parent: Node, state: str, g: float) -> bool:
    return all(node.state != state for node in search.nodes[1:])


def remember_labels(search: Search) -> None:
    fresh = replace(search.procedure, before=lambda search: None)
    andor.labels(search).update(andor.labels(Search(fresh, search.task).run()))


def written(example: str, *ways: Swap) -> Form:
    return Form(example, ways[:1], ways[1:])


def with_wrong_g(example: str, step: Callable[[Search, Node, Move], float]) -> Form:
    return rare(example, *with_any_bookkeeping({"step": step}))


LOOP = same("empty-open path-on-failure start-is-goal state-survives expands-goal")
LOOP |= same("goal-test-in-loop")
TRACED = same("no-repeat-check parent-missing closed-holds-generated")
DEPTH = same("wrong-end goal-test-late marks-on-push")
UPDATES = same("goal-test-early no-cheaper-update cost-without-parent always-replaces")
TIES = same("ordered-by-state nodes-compared tie-crash goal-not-preferred")
UNCHECKED: Swap = {"admit": repeats.skip_closed}
STALE = written("S-A, S-B 3, A-B, B-G 5", {"admit": keep_dearer_entries}, UNCHECKED, EQUAL_TWINS)
# Code for CS188 need not cope with a graph that has no path, so its examples all have one.
CYCLE = "S-A, A-S, A-B, B-C, C-G"

SHARED = (
    Shared(("dfs-unlimited", "ids"), "dfs", LOOP | TRACED | DEPTH),
    Shared(("dfs-unlimited",), "dfs", {"expands-twice": written("S-A, S-B, A-B, B-A", UNCHECKED)}),
    Shared(
        ("ids",),
        "dfs",
        {
            "limit-ignored": None,
            "closed-blocks-shallower": None,
            "state-survives": Form("S-A, A-B, B-G", ({"first_limit": 3},)),
        },
    ),
    Shared(("astar", "graph-search"), "ucs", LOOP | TRACED | UPDATES | TIES),
    Shared(("astar", "graph-search"), "ucs", {"expands-twice": STALE, "heap-not-restored": None}),
    Shared(
        ("and-or-bfs", "and-or-dfs"),
        "bfs",
        {
            "start-is-goal": "goal S",
            "state-survives": Form("S-A, A-G", ({"before": remember_labels},)),
        },
    ),
    Shared(("and-or-bfs",), "bfs", same("wrong-end siblings-reversed")),
    Shared(
        ("and-or-dfs",), "dfs", same("wrong-end limit-too-deep limit-too-shallow limit-ignored")
    ),
    Shared(
        ("cs188-dfs",),
        "dfs",
        {
            **LOOP,
            "goal-test-late": None,
            "no-repeat-check": "S-A, A-S, A-B, A-S, B-G",
            "wrong-end": "S-A, S-B, A-C, B-D, C-G, D-G",
            "start-unmarked": rare("S-A, A-S, A-B, A-S, B-G", {"admit": start_again_on_path}),
            "marks-on-push": "S-A, S-B, S-C, A-C, C-A, B-G",
            "expands-twice": written("S-A, S-B, S-C, S-D, S-E, A-B, E-D, B-F, D-F, C-G", UNCHECKED),
        },
    ),
    Shared(
        ("cs188-bfs",),
        "bfs",
        {
            **LOOP,
            "goal-test-late": None,
            "no-repeat-check": CYCLE,
            "start-unmarked": CYCLE,
            "wrong-end": "S-A, S-B, A-C, B-D, C-G, D-G",
            "expands-twice": "S-A, S-B, A-C, B-C, C-D, D-G",
            "parent-overwritten": "S-A, S-B, S-C, A-B, C-B, B-G",
        },
    ),
    Shared(
        ("cs188-ucs", "cs188-astar"),
        "ucs",
        {
            **LOOP,
            **UPDATES,
            "no-repeat-check": CYCLE,
            "start-unmarked": CYCLE,
            "expands-twice": STALE,
            "heap-not-restored": rare("S-B 5, S-A, A-B, S-C 4, B-G, C-G", *STALE_PRIORITY),
            "ordered-by-state": None,
            "nodes-compared": None,
            "tie-crash": "S-A, S-B, A-G",
        },
    ),
    Shared(
        ("astar", "graph-search", "cs188-astar"),
        "ucs",
        {
            "cost-without-parent": written(
                "S-B 3, S-A, A-B, B-G 5",
                {"admit": lower_g_only},
                {"admit": reopen_under_old_parent},
            )
        },
    ),
    Shared(
        ("astar", "cs188-astar"),
        "ucs",
        {
            "step-cost": with_wrong_g(
                "S-A 2, A-B 2, B-G 2, S-C 3, C-G 2", lambda search, parent, move: move[2]
            ),
            "unit-cost": with_wrong_g("S-G 3, S-A, A-G", lambda search, parent, move: parent.g + 1),
        },
    ),
    Shared(("greedy",), "ucs", same("empty-open path-on-failure expands-goal parent-missing")),
    Shared(("greedy",), "bfs", same("no-repeat-check expands-twice")),
    Shared(("greedy",), "astar", {"h-ignored": None, "h-of-parent": GREEDY_BY_PARENT}),
    Shared(("cs188-ucs",), "ucs", same("step-cost unit-cost parent-cost highest-first")),
    Shared(("cs188-astar",), "astar", same("greedy h-ignored h-of-parent h-accumulated no-reopen")),
)

JOINT: Mapping[tuple[str, str], Swap] = {
    ("marks-on-push", "start-unmarked"): {"admit": first_wins_but_for_start},
    ("parent-overwritten", "expands-twice"): {"admit": overwrite_parent_and_keep},
    ("no-cheaper-update", "start-unmarked"): {"admit": first_wins_but_for_start},
}
"""Pairs of mistakes in one part of the search, which therefore cannot be swapped in one by one."""


def with_shared(own: Iterable[Mistake]) -> dict[str, Mistake]:
    catalogue = {mistake.id: mistake for mistake in own}
    for shared in SHARED:
        for name, change in shared.mistakes.items():
            mistake = catalogue[name]
            form = change if isinstance(change, Form) else mistake.forms[shared.source]
            form = replace(form, example=change) if isinstance(change, str) else form
            forms = {**mistake.forms, **dict.fromkeys(shared.targets, form)}
            catalogue[name] = replace(mistake, forms=forms)
    return catalogue
