"""Mistakes in labelling an AND/OR tree, and in reading the solution out of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from exercises.problems.andor import arc
from reference.algorithms import Swap
from reference.mistakes.model import Form, Mistake
from reference.search.andor import TREE, Labelling, combine
from reference.search.engine import Answer, Node, Search

# Wrong labels give some tree or other: it is the passes that tell these mistakes apart.
ANY_TREE = replace(TREE, accepts=lambda search, arcs: True)


def labelling(example: str, way: dict[str, Any], *rarer: dict[str, Any]) -> dict[str, Form]:
    def swap(changes: dict[str, Any], foresees: bool) -> Swap:
        answer = TREE if "prunes" in changes else ANY_TREE  # Pruning changes no label.
        return {"after_pass": Labelling(**changes, foresees_limit=foresees), "answer": answer}

    others = tuple(swap(changes, early) for changes in (way, *rarer) for early in (False, True))
    form = Form(example, others[:1], others[1:], limit=4)
    return dict.fromkeys(("and-or-bfs", "and-or-dfs"), form)


def only_success(needs_all: bool, marks: Sequence[bool | None]) -> bool | None:
    return combine(needs_all, marks) or None


def every_arc(search: Search, root: Node | None = None) -> list[str]:
    return [arc(node.parent.state, node.state) for node in search.nodes if node.parent]


def has_spare_arcs(search: Search, arcs: Sequence[str]) -> bool:
    return set(TREE.give(search, search.goals[0])) <= set(arcs) <= set(every_arc(search))


MISTAKES = (
    Mistake(
        "and-needs-one",
        labelling("S-A, S-G; and S", {"combine": lambda needs_all, marks: combine(False, marks)}),
    ),
    Mistake(
        "or-needs-all",
        labelling("S-A, S-G", {"combine": lambda needs_all, marks: combine(True, marks)}),
    ),
    Mistake(
        "dead-end-solved",
        labelling("S-A", {"childless": True}),
    ),
    Mistake(
        "failure-not-passed",
        labelling("S-A, S-B, S-C, B-G; and S", {"combine": only_success}),
    ),
    Mistake(
        "labels-stop-short",
        labelling("S-A, A-B, B-G", {"reach": 2}, {"reach": 1}),
    ),
    Mistake(
        "no-pruning",
        labelling(
            "S-A, S-B, A-C, A-G, B-D, B-E, D-H, E-I, E-J; and S; goal G H I",
            {"prunes": ()},
            {"prunes": (True,)},
            {"prunes": (False,)},
        ),
    ),
    Mistake(
        "whole-tree",
        dict.fromkeys(
            ("and-or-bfs", "and-or-dfs"),
            Form("S-A, S-G", ({"answer": Answer(every_arc, has_spare_arcs)},)),
        ),
    ),
)
