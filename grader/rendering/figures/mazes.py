"""A maze as a grid, with the coordinates that name its squares."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from exercises.problems.base import label
from exercises.problems.maze import squares
from grader.messages import say
from grader.problems import describe
from grader.rendering.figures.curves import line
from grader.rendering.figures.figure import Box, Figure, Shape, Stroke, Text

SIDE = 32
MOST_SQUARES = 40
"""Along each side."""


def maze_figure(
    spec: Mapping[str, Any], words: Mapping[str, str], path: Sequence[str] = ()
) -> Figure:
    """The states in `words` get a shape. A large maze is cut to the part round the first."""
    rows = spec["rows"]
    floor = {label(square): square for square in squares(rows, ". SGB")}
    starts, goals = (list(map(label, squares(rows, marks))) for marks in ("SB", "GB"))
    words = {**words, **dict.fromkeys(goals, "G"), **dict.fromkeys(starts, "S")}
    words = {state: text for state, text in words.items() if state in floor}
    focus = next(iter(words))
    width, height = max(map(len, rows)), len(rows)
    xs, ys = _window(floor[focus][0], width), _window(floor[focus][1], height)
    inside = {s: (x * SIDE, -y * SIDE) for s, (x, y) in floor.items() if x in xs and y in ys}

    shapes = [
        Shape(
            state,
            state,
            Box(*inside[state], SIDE - 4, SIDE - 4),
            texts=(Text(text, *inside[state], "small" if text.isdigit() else ""),) * bool(text),
            style="square solution" if state in path else "square",
        )
        for state, text in words.items()
        if state in inside
    ]
    cells = [(x, y) for y in ys for x in xs]
    walls = "".join(_outline(x, y) for x, y in cells if label((x, y)) not in inside)
    rules = "".join(_outline(x, ys[-1], 1, len(ys)) for x in xs)
    rules += "".join(_outline(xs[0], y, len(xs), 1) for y in ys)
    axes = [Text(str(x), x * SIDE, (0.9 - ys[0]) * SIDE, "small") for x in xs]
    axes += [Text(str(y), (xs[0] - 1) * SIDE, -y * SIDE, "small") for y in ys]
    steps = [(a, b) for a, b in pairwise(path) if a in inside and b in inside]
    figure = Figure(
        describe(spec),
        shapes,
        strokes=[
            Stroke("wall", walls),
            Stroke("grid", rules),
            *(_step(complex(*inside[a]), complex(*inside[b])) for a, b in steps),
        ],
        room=[Box(xs[-1] * SIDE, -ys[-1] * SIDE, SIDE, SIDE)],
        caption=axes,
    )
    if (len(xs), len(ys)) == (width, height):
        return figure
    return figure.captioned(
        say(
            "figure:part-of-maze",
            near=str(focus),
            columns=len(xs),
            rows=len(ys),
            width=width,
            height=height,
        )
    )


def _window(centre: int, length: int) -> range:
    first = max(0, min(centre - MOST_SQUARES // 2, length - MOST_SQUARES))
    return range(first, min(length, first + MOST_SQUARES))


def _outline(x: int, y: int, across: int = 1, down: int = 1) -> str:
    corner = f"M{x * SIDE - SIDE // 2} {-y * SIDE - SIDE // 2}"
    return f"{corner}h{across * SIDE}v{down * SIDE}h-{across * SIDE}z"


def _step(source: complex, target: complex) -> Stroke:
    """A bar across the border between two squares, clear of the numbers in them."""
    ends = [source + (target - source) * part for part in (0.36, 0.64)]
    return Stroke("solution step", line(ends, is_arrow=False)[0].path)
