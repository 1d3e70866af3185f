"""Random choices that a seed fixes in every version of Python."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

Item = TypeVar("Item")


class Dice:
    """Of `Random`'s methods only `random` promises that, so the rest are made from it."""

    def __init__(self, seed: str) -> None:
        # A text seed goes through SHA-512, so one stream says nothing about another.
        self.fraction = Random(seed).random

    def below(self, bound: int) -> int:
        return int(self.fraction() * bound)

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self.fraction())
