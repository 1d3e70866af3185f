"""The ways a table in JSON or TOML may give a graph: as edges, adjacency or matrix."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from grader.errors import Refusal, at
from grader.messages import Message
from grader.problems import inline, matrices, values
from grader.problems.values import Fields, shown

SHAPES = ("edges", "adjacency", "matrix")


def with_edges(fields: Fields) -> Fields:
    """The same fields, with the graph as a list of edges."""
    given = [shape for shape in SHAPES if shape in fields]
    if len(given) != 1:
        raise Refusal("problem:one-shape", shapes=tuple(SHAPES))
    (shape,) = given
    graph = fields[shape]
    with at(shape):
        if shape == "matrix":
            return {**fields, "edges": _matrix(graph, fields.get("states"))}
        if shape == "adjacency":
            return {**fields, **_adjacency(graph, fields.get("states"))}
        if isinstance(graph, str):
            written = inline.parse(graph)
            if written.keys() != {"edges"}:
                raise Refusal("problem:settings-in-edges")
            return {**fields, **written}
    return fields


def _adjacency(graph: object, states: object) -> Fields:
    if not isinstance(graph, Mapping):
        raise Refusal("problem:bad-adjacency", value=shown(graph))
    edges: list[object] = []
    for source, listed in graph.items():
        with at(shown(source)):
            if not isinstance(listed, Mapping | list):
                raise Refusal("problem:bad-neighbours", value=shown(listed))
            for item in listed.items() if isinstance(listed, Mapping) else listed:
                pair = isinstance(item, list | tuple) and len(item) == 2
                target, cost = item if pair else (item, 1)
                if isinstance(cost, Mapping):  # networkx writes {"weight": 3}.
                    edges.append({**cost, "from": source, "to": target})
                else:
                    edges.append([source, values.name(target), values.cost(cost)])
    if states is None:
        return {"edges": edges}
    return {"edges": edges, "states": [*values.items(states, "states"), *graph]}


def _matrix(matrix: object, states: object) -> list[list[Any]]:
    if not isinstance(matrix, list) or not all(isinstance(row, list) for row in matrix):
        raise Refusal("problem:matrix.not-rows", value=shown(matrix))
    names = list(map(values.name, values.items(states or [], "states")))
    if len(names) != len(matrix):
        raise Refusal("problem:matrix.unnamed-rows", rows=len(matrix), names=len(names))
    rows = [
        (
            Message("problem:row", row=name),
            name,
            ["" if cell is None else str(cell).strip() for cell in row],
        )
        for name, row in zip(names, matrix, strict=True)
    ]
    return matrices.edges(names, rows)
