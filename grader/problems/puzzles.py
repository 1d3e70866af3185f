"""Sliding puzzles: `puzzle:START:GOAL[:WIDTH]`."""

from __future__ import annotations

import math
import re

from grader.errors import Refusal, at
from grader.messages import Message, Text
from grader.problems import values
from grader.problems.values import Fields, Spec, shown

TILES = (
    "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
    "αβγδεζηθικλμνξπρστυφχψωбгджзийлпфцчшщю"
)
"""A state holds one character per tile: tile 10 is A."""


def check(fields: Fields) -> Spec:
    with at("start"):
        start, start_width = _board(values.required(fields, "start"))
    with at("goal"):
        goal, goal_width = _board(values.only_goal(fields))
    if len(start) != len(goal):
        raise Refusal("problem:puzzle.sizes-differ", start=len(start), goal=len(goal))
    widths = {start_width, goal_width} - {0}
    if "width" in fields:
        widths.add(values.whole(fields["width"], "quantity:width", 1, len(start)))
    if len(widths) > 1:
        raise Refusal("problem:puzzle.widths-differ", widths=sorted(widths))
    if not widths and math.isqrt(len(start)) ** 2 != len(start):
        raise Refusal("problem:puzzle.not-square", squares=len(start))
    width = widths.pop() if widths else math.isqrt(len(start))
    if len(start) % width:
        raise Refusal("problem:puzzle.unfilled-rows", squares=len(start), width=width)
    return {"kind": "puzzle", "start": start, "goal": goal, "width": width}


def _board(board: object) -> tuple[str, int]:
    """The state, and the width if rows show it (else 0)."""
    if isinstance(board, str):
        rows = [_row(row) for row in re.split(r"[/\n]", board.strip())]
    elif isinstance(board, list):
        nested = all(isinstance(row, list) for row in board)
        rows = board if nested else [board]
    else:
        raise Refusal("problem:puzzle.unquoted", value=shown(board))
    if len({len(row) for row in rows}) > 1:
        raise Refusal("problem:puzzle.ragged")
    tiles = [tile for row in rows for tile in row]
    if not 2 <= len(tiles) <= len(TILES):
        raise Refusal("problem:puzzle.size", most=len(TILES), found=len(tiles))
    numbers = [values.whole(tile, "quantity:tile", 0, len(tiles) - 1) for tile in tiles]
    if missing := set(range(len(tiles))) - set(numbers):
        twice = next(number for number in numbers if numbers.count(number) > 1)
        raise Refusal("problem:puzzle.repeated-tile", repeated=twice, missing=min(missing))
    return "".join(TILES[number] for number in numbers), len(rows[0]) if len(rows) > 1 else 0


def _row(text: str) -> list[object]:
    tiles = values.items(text, "tiles")
    if len(tiles) != 1:
        return tiles
    return [TILES.index(tile) if tile in TILES else tile for tile in tiles[0]]


def notation(spec: Spec) -> str:
    square = spec["width"] ** 2 == len(spec["start"])
    return f"{spec['start']}:{spec['goal']}" + ("" if square else f":{spec['width']}")


def describe(spec: Spec) -> Text:
    size = f"{len(spec['start']) // spec['width']}x{spec['width']}"
    if size == "3x3":
        return Message("problem:describe.eight-puzzle", start=spec["start"], goal=spec["goal"])
    return Message("problem:describe.puzzle", size=size, start=spec["start"], goal=spec["goal"])
