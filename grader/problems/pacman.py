"""Pac-Man layouts whose dots matter, and mazes whose steps differ in cost."""

from __future__ import annotations

import re
from math import log10

from exercises.problems.maze import squares
from exercises.problems.pacman import corners
from grader.errors import Refusal
from grader.messages import Message, Text
from grader.problems import margins, mazes, values
from grader.problems.values import Fields, Spec

KINDS = ("corners", "food", "closest-dot")
DEAREST_POWER = 100


def check(kind: str, fields: Fields) -> Spec:
    """Ghosts, capsules and any other marks are floor."""
    drawing = values.required(fields, "rows")
    lines = drawing.splitlines() if isinstance(drawing, str) else drawing
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        raise Refusal("kinds:layout.not-rows")
    walled = (re.sub(f"[{margins.WALLS}]", "%", line.strip()) for line in lines)
    rows = [re.sub("[^%.P]", " ", line) for line in walled if line]
    if sum(map(len, rows)) > mazes.MAX_SQUARES:
        raise Refusal("problem:maze.too-large", most=mazes.MAX_SQUARES)
    if len(set(map(len, rows))) != 1 or len(squares(rows, "P")) != 1:
        raise Refusal("kinds:layout.not-rows")
    if set(rows[0] + rows[-1]).union(*(row[0] + row[-1] for row in rows)) != {"%"}:
        raise Refusal("kinds:layout.open")
    for square in corners(rows) if kind == "corners" else ():
        if square in squares(rows, "%"):
            raise Refusal("kinds:layout.corner-in-wall", square=str(square))
    return {"kind": kind, "rows": rows}


def notation(spec: Spec) -> str:
    """Floor is written _, which survives in a wrapped line."""
    return "/".join(spec["rows"]).replace(" ", "_")


def describe(spec: Spec) -> Text:
    return Message(f"kinds:layout.{spec['kind']}", rows=notation(spec))


def check_weighted(fields: Fields) -> Spec:
    maze = mazes.check(fields)
    base, axis = values.required(fields, "base"), fields.get("axis", "x")
    longest = max(len(maze["rows"]), len(maze["rows"][0]))
    is_number = type(base) in (int, float) and base > 0
    if not is_number or axis not in ("x", "y") or log10(base) * longest > DEAREST_POWER:
        raise Refusal("kinds:layout.bad-weights")
    return {**maze, "kind": "weighted-maze", "base": float(base), "axis": axis}


def describe_weighted(spec: Spec) -> Text:
    maze = mazes.describe(spec)
    return Message("kinds:layout.weighted", maze=maze, base=spec["base"], axis=spec["axis"])
