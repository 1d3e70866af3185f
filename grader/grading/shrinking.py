"""Makes a failing graph smaller while it still fails. Deterministic, and on a fixed budget."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from grader.assignment import MADE_UP, Case

ROUNDS = 8
TRIES_PER_ROUND = 24

Edges = list[Any]


def shrink(case: Case, still_fail: Callable[[Sequence[Case]], list[bool]]) -> Case:
    """Each round tries its candidates in one process, and keeps the smallest that fails."""
    if case.problem["kind"] != "graph" or "actions" in case.problem:
        return case
    for _ in range(ROUNDS):
        candidates = list(islice(_smaller(case), TRIES_PER_ROUND))
        failing = [c for c, fails in zip(candidates, still_fail(candidates), strict=False) if fails]
        if not failing:
            break
        case = min(failing, key=lambda candidate: len(candidate.problem["edges"]))
    return case


def _smaller(case: Case) -> Iterator[Case]:
    problem = case.problem
    edges: Edges = problem["edges"]
    seen = [edges]
    for fewer in _fewer(edges, {problem["start"], *problem["goals"]}):
        fewer = _reachable(fewer, problem["start"]) if problem["directed"] else fewer
        if fewer not in seen:
            seen.append(fewer)
            yield replace(case, name=MADE_UP, problem=_with_edges(problem, fewer))


def _with_edges(problem: Any, edges: Edges) -> dict[str, Any]:
    smaller = {**problem, "edges": edges}
    if "heuristic" in problem:
        states = {problem["start"], *(state for edge in edges for state in edge[:2])}
        smaller["heuristic"] = {s: h for s, h in problem["heuristic"].items() if s in states}
    return smaller


def _fewer(edges: Edges, fixed: set[str]) -> Iterator[Edges]:
    half = len(edges) // 2
    yield from (edges[:half], edges[half:])
    for state in dict.fromkeys(state for edge in edges for state in edge[:2]):
        if state not in fixed:
            yield [edge for edge in edges if state not in edge[:2]]
    for index in range(len(edges)):
        yield edges[:index] + edges[index + 1 :]


def _reachable(edges: Edges, start: str) -> Edges:
    targets: dict[str, list[str]] = {}
    for source, target, _ in edges:
        targets.setdefault(source, []).append(target)
    reached, waiting = {start}, [start]
    while waiting:
        new = set(targets.get(waiting.pop(), ())) - reached
        reached |= new
        waiting += new
    return [edge for edge in edges if edge[0] in reached]
