"""Trees as figures: tidy, with each parent amid its children and roots side by side."""

from __future__ import annotations

from cmath import phase, rect
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from grader.pictures.curves import line, spot
from grader.pictures.faces import Board, Name
from grader.pictures.figure import Figure, Link, Shape, Stroke, Text
from grader.pictures.lettering import SMALL, width_of

ARC = 18
OVERHANG = 0.25
GAP = 14
DROP = 34
LABELLED_DROP = 58
SLOPE = 0.22
LABEL_AT = 0.62
"""How far down its edge a label sits. Siblings' labels are that much closer than they are."""

Outline = list[tuple[float, float]]
"""How far a subtree reaches left and right of its root, at each depth."""


@dataclass(frozen=True)
class Twig:
    """A node of a tree, with the edge that leads to it."""

    key: str
    parent: str | None
    face: Name | Board
    label: str = ""
    tags: tuple[str, ...] = ()
    """Numbers that stand to its left."""
    is_goal: bool = False
    style: str = ""
    is_and: bool = False
    """Whether an arc ties the edges to its children together."""
    heading: str = ""
    """Words that stand above a root."""

    @property
    def half(self) -> float:
        return self.face.width / 2 + 4 * self.is_goal

    @property
    def reach(self) -> tuple[float, float]:
        tags = max((width_of(tag, SMALL) + 8 for tag in self.tags), default=0)
        label = (width_of(self.label, SMALL) + 8) / LABEL_AT / 2 - GAP / 2
        words = max(label, width_of(self.heading, SMALL) / 2)
        return -max(self.half + tags, words), max(self.half, words)


def tree_figure(title: str, twigs: Sequence[Twig]) -> Figure:
    """A twig whose parent is not among them is a root."""
    keys = {twig.key for twig in twigs}
    children: dict[str | None, list[Twig]] = defaultdict(list)
    for twig in twigs:
        children[twig.parent if twig.parent in keys else None].append(twig)
    rows = [children[None]]
    while row := [child for twig in rows[-1] for child in children[twig.key]]:
        rows.append(row)
    offsets = _offsets(rows, children)

    shapes = {twig.key: _shape(twig, offsets[twig.key], 0) for twig in rows[0]}
    links = []
    top = 0.0
    for upper, lower in pairwise(rows):
        bottom = top + max(twig.face.height + 4 * twig.is_goal for twig in upper)
        drop = LABELLED_DROP if any(twig.label for twig in lower) else DROP
        top = bottom + max(drop, *(SLOPE * abs(offsets[twig.key]) for twig in lower))
        for twig in lower:
            parent = shapes[str(twig.parent)]
            shapes[twig.key] = _shape(twig, parent.box.x + offsets[twig.key], top)
            links.append(_link(twig, parent, shapes[twig.key], bottom))
    arcs = [
        _arc(shapes[twig.key], [shapes[child.key] for child in children[twig.key]])
        for twig in twigs
        if twig.is_and and children[twig.key]
    ]
    return Figure(title, [shapes[twig.key] for twig in twigs], links + arcs)


def _arc(parent: Shape, children: list[Shape]) -> Link:
    """From a little before the first edge to a little past the last."""
    foot = complex(parent.box.x, parent.box.top + parent.box.height)
    first, last = (phase(complex(c.box.x, c.box.top) - foot) for c in (children[0], children[-1]))
    ends = foot + rect(ARC, first + OVERHANG), foot + rect(ARC, last - OVERHANG)
    stroke = Stroke("line and", f"M{spot(ends[0])}A{ARC} {ARC} 0 0 0 {spot(ends[1])}")
    return Link(parent.key, children[0].key, (stroke,), None, parent.style)


def _offsets(rows: list[list[Twig]], children: Mapping[str | None, list[Twig]]) -> dict[str, float]:
    """Each node's distance to the right of its parent."""
    offsets: dict[str, float] = {}
    outlines: dict[str, Outline] = {}

    def pack(siblings: list[Twig], gap: float) -> Outline:
        packed: Outline = []
        places = []
        for twig in siblings:
            outline = outlines.pop(twig.key)
            pairs = list(zip(packed, outline, strict=False))
            x = max((old[1] + gap - new[0] for old, new in pairs), default=0)
            shared = [(old[0], new[1] + x) for old, new in pairs]
            deeper = [(left + x, right + x) for left, right in outline[len(pairs) :]]
            packed = shared + packed[len(pairs) :] + deeper
            places.append(x)
        middle = sum(places) / max(1, len(places))
        offsets.update((twig.key, x - middle) for twig, x in zip(siblings, places, strict=True))
        return [(left - middle, right - middle) for left, right in packed]

    for row in reversed(rows):
        for twig in row:
            outlines[twig.key] = [twig.reach, *pack(children[twig.key], GAP)]
    pack(rows[0], 2 * GAP)
    return offsets


def _shape(twig: Twig, x: float, top: float) -> Shape:
    shape = twig.face.at(x, top + twig.face.height / 2)
    tags = [
        Text(tag, x - twig.half - 4 - width_of(tag, SMALL) / 2, top + 8 + 17 * n, "small order")
        for n, tag in enumerate(twig.tags)
    ]
    heading = [Text(twig.heading, x, top - 16, "small order")] if twig.heading else []
    texts = (*heading, *shape.texts, *tags)
    return replace(shape, key=twig.key, texts=texts, is_goal=twig.is_goal, style=twig.style)


def _link(twig: Twig, parent: Shape, child: Shape, bottom: float) -> Link:
    """It fans out only below the parent's row, and so passes under the taller nodes in it."""
    foot = complex(parent.box.x, parent.box.top + parent.box.height + 4 * parent.is_goal)
    fork, head = complex(parent.box.x, bottom), complex(child.box.x, child.box.top)
    end = head - 4j * child.is_goal
    points = [foot, fork, end] if abs(fork - foot) > 4 else [foot, end]
    at = fork + LABEL_AT * (head - fork)
    label = Text(twig.label, at.real, at.imag, "small") if twig.label else None
    return Link(parent.key, child.key, line(points, is_arrow=False), label, twig.style)
