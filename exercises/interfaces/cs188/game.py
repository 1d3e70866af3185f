"""Stands in for the project's `game` where a submission has none: only the directions."""

from __future__ import annotations

from typing import ClassVar

from exercises.interfaces.cs188.absent import absent_from

_CLOCKWISE = ("North", "East", "South", "West")


def _turned(quarters: int) -> dict[str, str]:
    turns = {way: _CLOCKWISE[(index + quarters) % 4] for index, way in enumerate(_CLOCKWISE)}
    return {**turns, "Stop": "Stop"}


class Directions:
    NORTH, EAST, SOUTH, WEST = _CLOCKWISE
    STOP = "Stop"
    RIGHT: ClassVar = _turned(1)
    REVERSE: ClassVar = _turned(2)
    LEFT: ClassVar = _turned(3)


__getattr__ = absent_from("game")
