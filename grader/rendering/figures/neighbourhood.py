"""The part of a graph that gets drawn, and the layer of each state in it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice

from exercises.problems.graph import Edge

MOST_STATES = 30
MOST_EDGES = 60


def nearby(edges: Sequence[Edge], focus: Sequence[str]) -> tuple[list[str], list[Edge]]:
    """The focus and the states nearest to it, and the edges among them, as many as can be read."""
    everyone = [*focus, *(state for edge in edges for state in edge[:2])]
    near = dict.fromkeys(spread(edges, focus))
    order = {s: n for n, s in enumerate(islice(near | dict.fromkeys(everyone), MOST_STATES))}
    among = [n for n, (a, b, _) in enumerate(edges) if a in order and b in order]
    among.sort(key=lambda n: max(order[edges[n][0]], order[edges[n][1]]))
    kept = [edges[n] for n in sorted(among[:MOST_EDGES])]
    if among[MOST_EDGES:]:
        joined = {state for edge in kept for state in edge[:2]}
        return [state for state in order if state in joined or state == focus[0]], kept
    return list(order), kept


def layers(states: Sequence[str], edges: Sequence[Edge], is_directed: bool) -> dict[str, int]:
    """The first state leads, no edge stays within a layer, and arrows go forward where they can."""
    waiting = list(dict.fromkeys([*spread(edges, states[:1]), *states]))
    layer: dict[str, int] = {}
    while waiting:
        blocked = {b for a, b, _ in edges if is_directed and layer and a != b and a not in layer}
        beside = {b for edge in edges for a, b in (edge[:2], edge[1::-1]) if a in layer}
        ready = (state for state in waiting if state not in blocked and state in beside)
        state = next(ready, waiting[0])
        waiting.remove(state)
        earlier = (end for edge in edges if state in edge[:2] for end in edge[:2] if end in layer)
        layer[state] = max((layer[end] + 1 for end in earlier), default=0)
    return layer


def spread(edges: Sequence[Edge], sources: Iterable[str]) -> list[str]:
    """Breadth first, along edges either way."""
    neighbours = defaultdict(list)
    for source, target, _ in edges:
        neighbours[source].append(target)
    for source, target, _ in edges:
        neighbours[target].append(source)
    reached = list(dict.fromkeys(sources))
    known = set(reached)
    for state in reached:
        for other in neighbours[state]:
            if other not in known:
                known.add(other)
                reached.append(other)
    return reached
