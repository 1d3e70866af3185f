"""A graph's fields, checked and made into its spec."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from grader.errors import Refusal
from grader.problems import values
from grader.problems.values import Fields, Spec, at, shown

MAX_EDGES = 500_000


def check(fields: Fields) -> Spec:
    """With `states` among the fields, the start and goals must be there or in an edge."""
    edges = _edges(values.required(fields, "edges"))
    directed = fields.get("directed", True)
    if not isinstance(directed, bool):
        raise Refusal(f"directed must be true or false, not {shown(directed)}")
    with at("start"):
        start = values.name(fields.get("start", "S"))
    with at("goal"):
        goals = [values.name(goal) for goal in values.goals_of({"goals": "G", **fields})]
    spec = {
        "kind": "graph",
        "edges": edges,
        "start": start,
        "goals": list(dict.fromkeys(goals)),
        "directed": directed,
    }
    states = dict.fromkeys(state for edge in edges for state in edge[:2])
    if "states" in fields:
        states |= dict.fromkeys(map(values.name, values.items(fields["states"], "states")))
        for key, option, ends in (("start", "start", [start]), ("goals", "goal", goals)):
            for end in ends:
                if end not in states:
                    raise Refusal(_unknown(option, end, states, given=key in fields))
    if fields.get("heuristic"):
        with at("heuristic"):
            spec["heuristic"] = _heuristic(
                fields["heuristic"], states | dict.fromkeys([start, *goals])
            )
    if "actions" in fields:
        with at("actions"):
            spec["actions"] = list(map(values.name, values.items(fields["actions"], "actions")))
            if len(spec["actions"]) != len(edges):
                raise Refusal(f"{len(spec['actions'])} names for {len(edges)} edges")
    return spec


def _unknown(option: str, end: str, states: Mapping[str, None], given: bool) -> str:
    if given:
        return f"the {option} {shown(end)} is not in the graph{values.nearest(end, states)}"
    return (
        f"no {option} is given and no state is called {end}: name one with --{option} "
        f"({option} = ... in an assignment){values.nearest(end, states)}"
    )


def _edges(edges: object) -> list[list[Any]]:
    if not isinstance(edges, list | tuple):
        raise Refusal(f"edges must be a list of [from, to, cost], not {shown(edges)}")
    if len(edges) > MAX_EDGES:
        raise Refusal(f"{len(edges):,} edges are more than the limit of {MAX_EDGES:,}")
    checked: list[list[Any]] = []
    try:
        for edge in edges:
            checked.append(_edge(edge))
    except Refusal as refusal:
        raise Refusal(f"edge {len(checked) + 1}: {refusal}") from None
    return checked


def _edge(edge: object) -> list[Any]:
    if isinstance(edge, Mapping) and set(edge) - {"cost"} == {"from", "to"}:
        edge = [edge["from"], edge["to"], edge.get("cost", 1)]
    if not isinstance(edge, list | tuple) or len(edge) not in (2, 3):
        raise Refusal(f"expected [from, to] or [from, to, cost], not {shown(edge)}")
    return [values.name(edge[0]), values.name(edge[1]), values.cost([*edge, 1][2])]


def _heuristic(estimates: object, states: Mapping[str, None]) -> dict[str, float]:
    if not isinstance(estimates, Mapping):
        raise Refusal(f"expected a number for each state, not {shown(estimates)}")
    checked = {}
    for key, estimate in estimates.items():
        state = values.name(key)
        if state not in states:
            raise Refusal(f"{shown(state)} is not in the graph{values.nearest(state, states)}")
        with at(state):
            checked[state] = values.cost(estimate, "estimate")
    return checked
