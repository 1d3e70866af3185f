"""AND/OR trees. The short form is a graph's, plus the AND nodes: `S-A, S-B; and S; goal A B`."""

from __future__ import annotations

import re

from grader.errors import Refusal, at, hint
from grader.problems import graphs, inline, shapes, typed, values
from grader.problems.values import Fields, Spec, shown

MAX_DEPTH = 200
MAX_EDGES = 2000
NO_EDGES = "no edges"
AND = re.compile(r"and\s+(?![-→\s])(.*)", re.IGNORECASE | re.DOTALL)


def parse(text: str) -> Fields:
    ands, others, marks = [], [], {}
    for section in inline.sections(text):
        if match := AND.fullmatch(section):
            with at("and"):
                ands += inline.names(match[1])
        elif section.strip().lower() == "typed":
            marks["typed"] = True
        elif section.lower() != NO_EDGES:
            others.append(section)
    return {**inline.parse("; ".join(others)), "ands": ands, **marks}


def check(fields: Fields) -> Spec:
    graph = graphs.check(shapes.with_edges(fields))
    edges, start, goals = graph["edges"], graph["start"], graph["goals"]
    if len(edges) > MAX_EDGES:
        raise Refusal("problem:too-many-edges", edges=len(edges), most=MAX_EDGES)
    below: dict[str, list[str]] = {}
    for parent, child, _ in edges:
        below.setdefault(parent, []).append(child)
    _check_tree(start, below)
    if inner := [goal for goal in goals if goal in below]:
        raise Refusal("problem:and-or.terminal-parent", state=shown(inner[0]))
    with at("ands"):
        ands = list(dict.fromkeys(map(values.name, values.items(fields.get("ands", []), "ands"))))
    dead_ends = {child for _, child, _ in edges}.difference(goals)
    if leaves := [state for state in ands if state not in below and state not in dead_ends]:
        raise Refusal(
            "problem:and-or.childless", state=shown(leaves[0]), hint=hint(leaves[0], below)
        )
    spec = {"kind": "and-or", "edges": edges, "start": start, "goals": goals, "ands": ands}
    if values.flag(fields, "typed", default=False):
        typed.check_states(graph)
        spec["typed"] = True
    return spec


def _check_tree(start: str, below: dict[str, list[str]]) -> None:
    depths = {start: 0}
    reached = [start]
    for state in reached:
        for child in below.get(state, ()):
            if child in depths:
                raise Refusal("problem:and-or.not-a-tree", state=shown(child))
            if depths[state] >= MAX_DEPTH:
                raise Refusal("problem:and-or.too-deep", most=MAX_DEPTH)
            depths[child] = depths[state] + 1
            reached.append(child)
    if stray := [state for state in below if state not in depths]:
        raise Refusal("problem:and-or.stray", state=shown(stray[0]), start=shown(start))


def notation(spec: Spec) -> str:
    ands = " ".join(map(inline.token, spec["ands"]))
    graph = ("" if spec["edges"] else NO_EDGES) + inline.write(spec)
    return graph + f"; and {ands}" * bool(ands) + "; typed" * ("typed" in spec)
