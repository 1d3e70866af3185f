"""A graph as a figure, running to the right or downwards, whichever fits a page better."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from exercises.problems import build
from exercises.problems.graph import Edge
from grader.messages import say
from grader.problems import describe
from grader.rendering.figures.curves import centre, line, rim
from grader.rendering.figures.faces import Board, Name, face_of
from grader.rendering.figures.figure import Box, Figure, Link, Shape, Stroke, Text
from grader.rendering.figures.layers import Slot, arrange, route
from grader.rendering.figures.neighbourhood import layers, nearby
from reference.check.difference import cost_text, some

PAGE = (620, 420)
LOOP = 24
ENTRANCE = 24


@dataclass(frozen=True)
class DrawnGraph:
    """What is to be drawn. An edge is a source, a target and a label."""

    title: str
    faces: Mapping[str, Name | Board]
    layers: Mapping[str, int]
    edges: Sequence[tuple[str, str, str]]
    loops: Mapping[str, str]
    start: str
    goals: frozenset[str]
    is_directed: bool


def graph_figure(spec: Mapping[str, Any], focus: Sequence[str] = ()) -> Figure:
    edges, notes = _family(spec) if spec["kind"] == "family" else _graph(spec)
    ends = [spec["start"], *spec.get("goals", ())]
    everyone = dict.fromkeys([*ends, *(state for edge in edges for state in edge[:2])])
    focus = [state for state in focus if state in everyone]
    states, shown = nearby(edges, focus or ends[:1])
    if len(shown) == len(edges):
        states = list(dict.fromkeys([*ends[:1], *states, *ends[1:6]]))
    # The start leads wherever it is drawn, so that its arrow has room.
    states.sort(key=lambda state: state != spec["start"])
    is_directed, has_costs = spec.get("directed", True), any(edge[2] != 1 for edge in edges)
    labelled = [(a, b, cost_text(cost) * has_costs) for a, b, cost in shown]
    looping = dict.fromkeys(a for a, b, _ in shown if a == b)
    graph = DrawnGraph(
        title=describe(spec)[:300],
        faces={state: face_of(spec, state, notes.get(state, "")) for state in states},
        layers=layers(states, shown, is_directed),
        edges=[edge for edge in labelled if edge[0] != edge[1]],
        loops={state: some(c for a, b, c in labelled if a == b == state) for state in looping},
        start=spec["start"],
        goals=frozenset(filter(build(spec).is_goal, states)),
        is_directed=is_directed,
    )
    figure = _drawn(graph, 1)
    if _shrinkage(figure) > 1:
        figure = min(figure, _drawn(graph, 1j), key=_shrinkage)
    if len(states) == len(everyone) and len(shown) == len(edges):
        return figure
    return figure.captioned(
        say(
            "figure:part-of-graph",
            near=(focus or ends)[0][:30],
            states=len(states),
            all_states=len(everyone),
            edges=len(shown),
            all_edges=len(edges),
        )
    )


def _graph(spec: Mapping[str, Any]) -> tuple[list[Edge], dict[str, str]]:
    notes = {state: f"h={cost_text(h)}" for state, h in spec.get("heuristic", {}).items()}
    return spec["edges"], notes


def _family(spec: Mapping[str, Any]) -> tuple[list[Edge], dict[str, str]]:
    people = spec["people"]
    edges = [(parent, name, 1.0) for name, parent, _, _ in people if parent is not None]
    return edges, {name: f"{born}–{died}" for name, _, born, died in people}


def _shrinkage(figure: Figure) -> float:
    frame = figure.frame
    return max(frame.width / PAGE[0], frame.height / PAGE[1])


def _drawn(graph: DrawnGraph, forward: complex) -> Figure:
    """`forward` is 1 for rightwards and 1j for downwards."""
    sideways = 1j / forward

    def reserve(slot: Slot, size: Box | Name | Board, margin: float = 0) -> None:
        depth, breadth = (size.width, size.height)[:: 1 if forward == 1 else -1]
        slot.depth = max(slot.depth, depth + 2 * margin)
        slot.before = slot.after = breadth / 2 + margin

    def place(slot: Slot) -> complex:
        return slot.along * forward + slot.across * sideways

    slots = {state: Slot(2 * layer) for state, layer in graph.layers.items()}
    for state, slot in slots.items():
        if state in graph.loops:
            reserve(slot, _text(graph.loops[state], 0).box)
        beside = 2 * slot.after + LOOP if state in graph.loops else 0
        reserve(slot, graph.faces[state], 4 * (state in graph.goals))
        slot.after += beside
    routes = [route(slots[source], slots[target]) for source, target, _ in graph.edges]
    middles = [way[(len(way) // 2 - 1) | 1] for way in routes]
    for middle, (_, _, label) in zip(middles, graph.edges, strict=True):
        reserve(middle, _text(label, 0).box if label else Box(0, 0, 0, 0))
    bends = [slot for way in routes for slot in way[1:-1]]
    arrange([*slots.values(), *bends])

    shapes = {
        state: replace(graph.faces[state].at(*_xy(place(slot))), is_goal=state in graph.goals)
        for state, slot in slots.items()
    }
    style = "" if graph.is_directed else "two-way"
    links = []
    for (source, target, label), way, middle in zip(graph.edges, routes, middles, strict=True):
        points = [place(slot) for slot in way[1:-1]]
        points = [rim(shapes[source], points[0]), *points, rim(shapes[target], points[-1])]
        text = _text(label, place(middle)) if label else None
        links.append(Link(source, target, line(points, graph.is_directed), text, style))
    room = [Box(*_xy(place(slot)), 0, 0) for slot in bends]
    for state, label in graph.loops.items():
        links.append(_loop(shapes[state], label, sideways, graph.is_directed))
        room.append(shapes[state].box.grown(LOOP))
    entrance: tuple[Stroke, ...] = ()
    if start := shapes.get(graph.start):
        tip = rim(start, centre(start) - forward)
        entrance = line([tip - ENTRANCE * forward, tip], is_arrow=True)
        room.append(Box(*_xy(tip - ENTRANCE * forward), 0, 0))
    return Figure(graph.title, list(shapes.values()), links, entrance, room)


def _loop(shape: Shape, label: str, side: complex, is_arrow: bool) -> Link:
    apex = rim(shape, centre(shape) + side) + side * (LOOP - 2)
    first, second = apex + side * 11j, apex - side * 11j
    points = [rim(shape, first), first, second, rim(shape, second)]
    box = _text(label, 0).box
    text = _text(label, apex + side * (2 + (box.width if side == 1 else box.height) / 2))
    return Link(shape.key, shape.key, line(points, is_arrow), text if label else None)


def _text(label: str, point: complex) -> Text:
    return Text(label, *_xy(point), "small")


def _xy(point: complex) -> tuple[float, float]:
    return point.real, point.imag
