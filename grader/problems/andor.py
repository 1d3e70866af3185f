"""AND/OR trees. The short form is a graph's, plus the AND nodes: `S-A, S-B; and S; goal A B`."""

from __future__ import annotations

import re

from grader.errors import Refusal, at
from grader.problems import graphs, inline, shapes, values
from grader.problems.values import Fields, Spec, shown

MAX_DEPTH = 200
MAX_EDGES = 2000
AND = re.compile(r"and\s+(?![-→\s])(.*)", re.IGNORECASE | re.DOTALL)


def parse(text: str) -> Fields:
    ands, others = [], []
    for section in inline.sections(text):
        if match := AND.fullmatch(section):
            with at("and"):
                ands += inline.names(match[1])
        else:
            others.append(section)
    return {**inline.parse("; ".join(others)), "ands": ands}


def check(fields: Fields) -> Spec:
    graph = graphs.check(shapes.with_edges(fields))
    edges, start, goals = graph["edges"], graph["start"], graph["goals"]
    if len(edges) > MAX_EDGES:
        raise Refusal(f"{len(edges):,} edges are more than the limit of {MAX_EDGES:,}")
    below: dict[str, list[str]] = {}
    for parent, child, _ in edges:
        below.setdefault(parent, []).append(child)
    _check_tree(start, below)
    if inner := [goal for goal in goals if goal in below]:
        raise Refusal(f"{shown(inner[0])} is terminal, so it cannot have children")
    with at("ands"):
        ands = list(dict.fromkeys(map(values.name, values.items(fields.get("ands", []), "ands"))))
    if leaves := [state for state in ands if state not in below]:
        hint = values.nearest(leaves[0], below)
        raise Refusal(f"the AND node {shown(leaves[0])} has no children{hint}")
    return {"kind": "and-or", "edges": edges, "start": start, "goals": goals, "ands": ands}


def _check_tree(start: str, below: dict[str, list[str]]) -> None:
    depths = {start: 0}
    reached = [start]
    for state in reached:
        for child in below.get(state, ()):
            if child in depths:
                raise Refusal(f"{shown(child)} is reached twice, so this is not a tree")
            if depths[state] >= MAX_DEPTH:
                raise Refusal(f"the tree is deeper than the limit of {MAX_DEPTH}")
            depths[child] = depths[state] + 1
            reached.append(child)
    if stray := [state for state in below if state not in depths]:
        raise Refusal(f"{shown(stray[0])} does not lie under the start {shown(start)}")


def notation(spec: Spec) -> str:
    ands = " ".join(map(inline.token, spec["ands"]))
    return inline.write(spec) + (f"; and {ands}" if ands else "")
