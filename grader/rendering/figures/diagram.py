"""A graph that is ready to be laid out, and the parts that every layout of it draws."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from grader.rendering.figures.curves import centre, line, rim
from grader.rendering.figures.faces import Name
from grader.rendering.figures.figure import Link, Shape, Text

LOOP = 24
ENTRANCE = 24


@dataclass(frozen=True)
class Diagram:
    """An edge is a source, a target and a label."""

    title: str
    faces: Mapping[str, Name]
    edges: Sequence[tuple[str, str, str]]
    loops: Mapping[str, str]
    start: str
    goals: frozenset[str]
    is_directed: bool

    def link(self, source: str, target: str, points: Sequence[complex], label: Text | None) -> Link:
        style = "" if self.is_directed else "two-way"
        return Link(source, target, line(points, self.is_directed), label, style)


def loop(shape: Shape, label: str, side: complex, is_arrow: bool) -> Link:
    apex = rim(shape, centre(shape) + side) + side * (LOOP - 2)
    first, second = apex + side * 11j, apex - side * 11j
    points = [rim(shape, first), first, second, rim(shape, second)]
    box = label_at(label, 0).box
    text = label_at(label, apex + side * (2 + (box.width if side.real else box.height) / 2))
    return Link(shape.key, shape.key, line(points, is_arrow), text if label else None)


def entrance(start: Shape, forward: complex) -> list[complex]:
    """The tail and the tip of the arrow that marks the start."""
    tip = rim(start, centre(start) - forward)
    return [tip - ENTRANCE * forward, tip]


def label_at(label: str, point: complex) -> Text:
    return Text(label, point.real, point.imag, "small")
