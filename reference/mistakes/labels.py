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
        return {"after_pass": Labelling(**changes, foresees_limit=foresees), "answer": ANY_TREE}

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
        "An AND node is solved by one child",
        "An AND node stands for a problem split into parts, and every part must be solved. Your "
        "code treats it as an OR node.",
        "Where does your labelling ask what kind of node it is looking at?",
        labelling("S-A, S-G; and S", {"combine": lambda needs_all, marks: combine(False, marks)}),
    ),
    Mistake(
        "or-needs-all",
        "An OR node waits for all its children",
        "The children of an OR node are alternatives, and one that is solved is enough. Your code "
        "treats it as an AND node.",
        "Which kind of node is unsolvable as soon as one child is?",
        labelling("S-A, S-G", {"combine": lambda needs_all, marks: combine(True, marks)}),
    ),
    Mistake(
        "dead-end-solved",
        "A node with no children counts as solved",
        "A node that is not terminal and has no children is a problem with no way forward. Your "
        "code labels it solved, perhaps because all() of an empty list is true.",
        "What label does your code give a node whose list of children is empty?",
        labelling("S-A", {"childless": True}),
    ),
    Mistake(
        "failure-not-passed",
        "Unsolvable labels do not pass upward",
        "One unsolvable child settles an AND node, and there is no point in working on its other "
        "children. Your code passes only success upward, and searches on.",
        "After a node turns out to be unsolvable, what do you do about its parent?",
        labelling("S-A, S-B, S-C, B-G; and S", {"combine": only_success}),
    ),
    Mistake(
        "labels-stop-short",
        "A label does not pass all the way up",
        "A new label can settle the parent, that one its own parent, and so on to the start. Your "
        "code stops on the way, so it misses that the start is solved.",
        "When a node gets its label, what makes your code look at the next ancestor?",
        labelling("S-A, A-B, B-G", {"reach": 2}, {"reach": 1}),
    ),
    Mistake(
        "no-pruning",
        "Nodes under a labelled ancestor stay in OPEN",
        "Once a node is solved or unsolvable, nothing under it can change the outcome. Your code "
        "goes on expanding there.",
        "After labels have passed upward, which nodes in OPEN still matter?",
        labelling(
            "S-A, S-B, A-C, A-G, B-D, B-E, D-H, E-I, E-J; and S; goal G H I",
            {"prunes": ()},
            {"prunes": (True,)},
            {"prunes": (False,)},
        ),
    ),
    Mistake(
        "whole-tree",
        "The tree returned holds more than the solution",
        "A solution tree has one solved child under each OR node. Yours also has branches that "
        "were only tried.",
        "When you collect the tree, which children of an OR node do you keep?",
        dict.fromkeys(
            ("and-or-bfs", "and-or-dfs"),
            Form("S-A, S-G", ({"answer": Answer(every_arc, has_spare_arcs)},)),
        ),
    ),
)
