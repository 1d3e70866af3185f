"""A maze as a grid, with the coordinates that name its squares."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from typing import Any

from exercises.problems.base import label
from exercises.problems.maze import squares
from grader.messages import say
from grader.problems import describe
from grader.rendering.figures.curves import line
from grader.rendering.figures.diagram import label_at
from grader.rendering.figures.figure import Box, Figure, Shape, Stroke, Text
from grader.rendering.figures.lettering import SMALL, width_of

SIDE = 32
MOST_SQUARES = 40
"""Along each side."""
CORNERS = ((-1, 1), (1, 1), (1, -1))
"""Where a square has its g, h and f. Its own words take the fourth corner."""


def maze_figure(
    spec: Mapping[str, Any],
    words: Mapping[str, str],
    path: Sequence[str] = (),
    values: Mapping[str, Sequence[str]] | None = None,
    shows_all: bool = False,
) -> Figure:
    """The states in `words` get a shape, which shows their g, h and f if `values` has them.

    A large maze is cut to the part round the first state, or round them all.
    """
    rows, values = spec["rows"], values or {}
    floor = {label(square): square for square in squares(rows, ". SGB")}
    starts, goals = (list(map(label, squares(rows, marks))) for marks in ("SB", "GB"))
    kept = [floor[state] for state in words if shows_all]
    words = {**words, **dict.fromkeys(goals, "G"), **dict.fromkeys(starts, "S")}
    words = {state: text for state, text in words.items() if state in floor}
    focus = next(iter(words))
    width, height = max(map(len, rows)), len(rows)
    xs = _window(floor[focus][0], width, [x for x, _ in kept])
    ys = _window(floor[focus][1], height, [y for _, y in kept])
    inside = {state: (x, y) for state, (x, y) in floor.items() if x in xs and y in ys}
    words = {state: text for state, text in words.items() if state in inside}
    grid = _Grid(SIDE, SIDE)
    if values:
        texts = {text for state in words for text in (words[state], *values.get(state, ()))}
        grid = _Grid(2 * ceil(max(width_of(text, SMALL) for text in texts)) + 16, SIDE + 3)

    shapes = []
    for state, text in words.items():
        middle = grid.centre(*inside[state])
        box = Box(middle.real, middle.imag, grid.width - 4, grid.height - 4)
        if values:
            letters = _corners(box, text, values.get(state, ()))
        else:
            letters = [Text(text, box.x, box.y, "small" * text.isdigit())] * bool(text)
        style = "square solution" if state in path else "square"
        shapes.append(Shape(state, state, box, texts=tuple(letters), style=style))
    cells = [(x, y) for y in ys for x in xs]
    walls = "".join(grid.outline(x, y) for x, y in cells if label((x, y)) not in inside)
    rules = "".join(grid.outline(x, ys[-1], 1, len(ys)) for x in xs)
    rules += "".join(grid.outline(xs[0], y, len(xs), 1) for y in ys)
    axes = [label_at(str(x), grid.centre(x, ys[0] - 0.8)) for x in xs]
    axes += [label_at(str(y), grid.centre(xs[0] - 0.5, y) - SIDE / 2) for y in ys]
    steps = [
        _step(grid.centre(*inside[a]), grid.centre(*inside[b]), 2 if values else 4.5)
        for a, b in pairwise(path)
        if a in inside and b in inside
    ]
    corner = grid.centre(xs[-1], ys[-1])
    figure = Figure(
        describe(spec),
        shapes,
        strokes=[Stroke("wall", walls), Stroke("grid", rules), *steps],
        room=[Box(corner.real, corner.imag, grid.width, grid.height)],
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


@dataclass(frozen=True)
class _Grid:
    """The size of one square."""

    width: int
    height: int

    def centre(self, x: float, y: float) -> complex:
        return complex(x * self.width, -y * self.height)

    def outline(self, x: int, y: int, across: int = 1, down: int = 1) -> str:
        corner, wide = self.centre(x - 0.5, y + 0.5), across * self.width
        return f"M{corner.real:g} {corner.imag:g}h{wide}v{down * self.height}h-{wide}z"


def _corners(box: Box, words: str, values: Sequence[str]) -> list[Text]:
    def text(words: str, across: int, down: int, style: str) -> Text:
        return Text(words, box.x + across * (box.width / 4 - 0.5), box.y + down * 7, style)

    texts = [
        text(value, *corner, f"small value {name}")
        for value, corner, name in zip(values, CORNERS, "ghf", strict=False)
    ]
    return [text(words, -1, -1, "small")] * bool(words) + texts


def _window(centre: int, length: int, kept: Sequence[int]) -> range:
    first = max(0, min(centre - MOST_SQUARES // 2, length - MOST_SQUARES))
    ends = [first, min(length, first + MOST_SQUARES) - 1, *kept]
    return range(min(ends), max(ends) + 1)


def _step(source: complex, target: complex, reach: float) -> Stroke:
    """A bar across the border between two squares, clear of the numbers in them."""
    middle, way = (source + target) / 2, (target - source) / abs(target - source) * reach
    return Stroke("solution step", line([middle - way, middle + way], is_arrow=False)[0].path)
