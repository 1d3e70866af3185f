"""Long problems, described by their first few edges."""

from __future__ import annotations

from collections.abc import Callable

from grader.messages import Message, Text
from grader.problems.values import Spec

MOST_EDGES = 40
EDGES_SHOWN = 12


def abridged(describe: Callable[[Spec], Text], spec: Spec) -> Text:
    if len(spec["edges"]) <= MOST_EDGES:
        return describe(spec)
    edges = spec["edges"][:EDGES_SHOWN]
    shown = {state for edge in edges for state in edge[:2]}
    part = {**spec, "edges": edges, "goals": spec["goals"][:3], "heuristic": {}}
    part["ands"] = [state for state in spec.get("ands", ()) if state in shown]
    return Message(
        "typed:abridged", part=describe(part), edges=len(spec["edges"]), shown=EDGES_SHOWN
    )
