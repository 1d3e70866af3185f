"""A trace as JSON: one line per pass, holding only what that pass changed."""

from __future__ import annotations

import json
import re
from typing import Any

from grader.kinds.search.settings import settings_of
from grader.traces.model import Trace
from reference.search.engine import Node

FORMAT = 1
CONTROLS = re.compile(r"[\x80-\x9f\u2028-\u202e\u2066-\u2069]")
"""JSON lets these through, and a terminal obeys them."""


def render(trace: Trace) -> str:
    encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
    costs, goal = trace.search.procedure.costs, trace.goal
    head: dict[str, Any] = {
        "format": FORMAT,
        "algorithm": trace.algorithm.id,
        **({"convention": book} if (book := trace.algorithm.convention) else {}),
        "rules": settings_of(trace.algorithm, trace.rules),
        "problem": trace.problem,
        "limit": trace.limit,
        "path": goal and goal.path(),
        "cost": goal and goal.g,
        "counts": trace.counts,
    }
    if trace.is_tree:
        head["tree"] = trace.arcs if trace.solution else None
    fields = "".join(f'  "{key}": {encode(value)},\n' for key, value in head.items())
    steps = ",".join(
        f"\n    {encode(_step(node, added, dropped, costs))}"
        for node, added, dropped in trace.passes()
        if node is not None
    )
    text = f'{{\n{fields}  "steps": [{steps}\n  ]\n}}\n'
    return text if text.isascii() else CONTROLS.sub(lambda m: f"\\u{ord(m[0]):04x}", text)


def _step(node: Node, added: list[Node], dropped: list[Node], costs: bool) -> dict[str, Any]:
    step = _entry("node", node, costs)
    step["expanded"] = node.expanded
    step["added"] = [_entry("state", child, costs) for child in added]
    if dropped:
        step["removed"] = [_entry("state", old, costs) for old in dropped]
    return step


def _entry(key: str, node: Node, costs: bool) -> dict[str, Any]:
    entry: dict[str, Any] = {key: node.state, "parent": node.parent and node.parent.state}
    if costs:
        entry["g"] = node.g
    return entry
