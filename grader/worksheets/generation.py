"""Random graphs that all take the same number of passes, and all show up common mistakes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from itertools import combinations, islice, product
from math import inf
from random import Random
from typing import Any

from exercises.problems.graph import Edge, Graph
from grader.errors import Refusal
from grader.pool import on_all_cores
from grader.worksheets.key import Task
from reference.mistakes import mistakes_of
from reference.search.engine import Procedure, Search
from reference.search.ranks import by_cost
from reference.search.space import space_of

EXPOSED = {
    "wrong-end", "siblings-reversed", "goal-test-late", "limit-too-deep", "limit-too-shallow",
    "limit-ignored", "goal-test-early", "no-cheaper-update", "step-cost", "unit-cost",
    "highest-first",
}  # fmt: skip
FEWEST_PASSES, MOST_PASSES = 5, 12
MOST_PASSES_IN_ROUNDS = 20
SAMPLES = 30
TRIES = 20_000
COST_TRIES = 30
ESTIMATE_TRIES = 10

# Nine places in three rows. With at most one diagonal in a square, no edges need cross.
SIDES = [(n, n + 1) for n in range(9) if n % 3 < 2] + [(n, n + 3) for n in range(6)]
DIAGONALS = [((n, n + 4), (n + 1, n + 3)) for n in (0, 1, 3, 4)]
POSITIONS = [[3 * (n % 3), -(n // 3)] for n in range(9)]
EDGES = 12
NAMES = "ABCDEFH"

Spec = dict[str, Any]
Passes = Mapping[Task, int]
Searches = dict[Task, Search]


def graphs_for(tasks: Sequence[Task], seeds: Sequence[str]) -> list[tuple[Spec, Random]]:
    """A graph from each seed, no two of one shape, with its dice as they were left."""
    draw = partial(_drawn, tasks, _usual_passes(tasks))
    shapes: set[str] = set()
    graphs = []
    for spec, random in on_all_cores(draw, list(map(Random, seeds))):
        while _shape(spec) in shapes:
            spec, random = draw(random)
        shapes.add(_shape(spec))
        graphs.append((spec, random))
    return graphs


def _usual_passes(tasks: Sequence[Task]) -> Passes:
    """The commonest numbers of passes, which every graph is then held to."""
    samples = islice(_graphs(tasks, Random("profile"), {}), SAMPLES)
    counts = Counter(tuple(len(found[t].taken) for t in tasks) for _, found in samples)
    return dict(zip(tasks, counts.most_common(1)[0][0], strict=True))


def _drawn(tasks: Sequence[Task], passes: Passes, random: Random) -> tuple[Spec, Random]:
    return next(_graphs(tasks, random, passes))[0], random


def _shape(spec: Spec) -> str:
    return " ".join(one + other for one, other, _ in spec["edges"])


def _graphs(
    tasks: Sequence[Task], random: Random, passes: Passes
) -> Iterator[tuple[Spec, Searches]]:
    """A shape must suit the blind searches before it gets costs, and those before estimates."""
    blind = [task for task in tasks if not task.is_informed and not task.algorithm.has_costs]
    misses = 0
    while (misses := misses + 1) <= TRIES:
        names = ["S", *sorted(NAMES, key=lambda _: random.random()), "G"]
        pairs = _pairs(names, random)
        found: Searches = {}
        if not _suits(blind, [(*pair, 1) for pair in pairs], None, passes, found):
            continue
        if weighted := next(_weighted(tasks, pairs, random, passes, found), None):
            misses = 0
            fields, found = weighted
            ends = {"kind": "graph", "start": "S", "goals": ["G"], "directed": False}
            yield {**ends, **fields, "positions": dict(zip(names, POSITIONS, strict=True))}, found
    raise Refusal("printing:no-graph", tries=TRIES, fewest=FEWEST_PASSES, most=MOST_PASSES)


def _weighted(
    tasks: Sequence[Task],
    pairs: Sequence[tuple[str, str]],
    random: Random,
    passes: Passes,
    found: Searches,
) -> Iterator[tuple[Spec, Searches]]:
    informed = [task for task in tasks if task.is_informed]
    costed = [task for task in tasks if task not in found and task not in informed]
    for _ in range(COST_TRIES):
        edges: list[Edge] = [(*pair, 1 + below(random, 9)) for pair in pairs]
        if not _suits(costed, edges, None, passes, with_costs := dict(found)):
            continue
        for _ in range(ESTIMATE_TRIES if informed else 1):
            estimates = {"heuristic": _estimates(edges, random)} if informed else {}
            if _suits(
                informed, edges, estimates.get("heuristic"), passes, done := dict(with_costs)
            ):
                yield {"edges": list(map(list, edges)), **estimates}, done


def _estimates(edges: Sequence[Edge], random: Random) -> dict[str, float]:
    """The distances to G once each edge has lost up to half its cost. So h is consistent."""
    lighter = [(a, b, cost - below(random, int(cost) // 2 + 1)) for a, b, cost in edges]
    h = {**dict.fromkeys(sorted(["S", *NAMES]), inf), "G": 0}
    for _ in h:
        for a, b, cost in lighter:
            h[a], h[b] = min(h[a], h[b] + cost), min(h[b], h[a] + cost)
    return {state: value if value < inf else 0 for state, value in h.items()}


def _suits(
    tasks: Sequence[Task],
    edges: Sequence[Edge],
    estimates: Mapping[str, float] | None,
    passes: Passes,
    found: Searches,
) -> bool:
    """Adds each task's search to `found`, for as long as they are all good exercises."""
    graph = space_of(Graph(edges, "S", ["G"], False, estimates))
    for task in tasks:
        most = MOST_PASSES_IN_ROUNDS if task.has_rounds else MOST_PASSES
        search = task.search(graph, passes.get(task, most))
        if not search.goals or len(search.taken) < passes.get(task, FEWEST_PASSES):
            return False
        path, promise = search.goals[0].path(), task.algorithm.promise
        others = (each for other, each in found.items() if other.algorithm.promise is not promise)
        if any(path == other.goals[0].path() for other in others):
            return False
        if (task.algorithm.has_costs or task.is_informed) and _has_ties(search):
            return False
        found[task] = search
    return all(_exposes(task, found[task]) for task in tasks)


def _has_ties(search: Search) -> bool:
    """Whether a student would ever have to choose between nodes, or between equal paths."""
    return bool(search.equal_parents) or any(
        other.key[0] == node.key[0] and other.born < node.left <= (other.left or node.left)
        for node in search.taken
        for other in search.nodes
        if other is not node and node.left
    )


def _exposes(task: Task, search: Search) -> bool:
    """Whether the common mistakes change the answer. With estimates, ignoring them must."""
    right = _answer(search)
    return all(
        _answer(Search(wrong, search.task).run(2 * MOST_PASSES)) != right
        for wrong in _mistaken(task, search.procedure)
    )


@lru_cache(maxsize=32)
def _mistaken(task: Task, procedure: Procedure) -> list[Procedure]:
    if task.is_informed:
        return [replace(procedure, rank=by_cost)]
    mistakes = [m for m in mistakes_of(task.algorithm, task.rules) if m.id in EXPOSED]
    ways = [way for m in mistakes for way in m.forms[task.algorithm.id].ways if not task.has_rounds]
    return [replace(procedure, **way) for way in ways]


def _answer(search: Search) -> tuple[list[str], list[list[str]]]:
    return [node.state for node in search.taken], [goal.path() for goal in search.goals[:1]]


def _pairs(names: Sequence[str], random: Random) -> list[tuple[str, str]]:
    """Sorted, so that every state's successors come in alphabetical order."""
    lines = _plans()[below(random, len(_plans()))]
    ends = ((names[a], names[b]) for a, b in lines)
    return sorted((one, other) if one < other else (other, one) for one, other in ends)


@cache
def _plans() -> list[tuple[tuple[int, int], ...]]:
    """Every way to join the places that leaves none a dead end."""
    plans = []
    for choice in product(*((None, *pair) for pair in DIAGONALS)):
        diagonals = [line for line in choice if line]
        for sides in combinations(SIDES, EDGES - len(diagonals)):
            ends = [place for line in (*sides, *diagonals) for place in line]
            if all(ends.count(place) >= 2 for place in range(9)):
                plans.append((*sides, *diagonals))
    return plans


def below(random: Random, bound: int) -> int:
    return int(random.random() * bound)  # only random() is the same in every Python
