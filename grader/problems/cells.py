"""The rows of one table, and their names and costs. A cell's meaning may depend on the others."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple

from grader.errors import Refusal
from grader.messages import Message
from grader.problems import values
from grader.problems.values import shown

INFINITY = frozenset(["∞", "+∞", "inf", "+inf", "infinity", "oo", "无穷", "无穷大"])
BLANK = frozenset(["", "-", "–", "—"])
PLAIN = re.compile(r"-?\d*([.,])\d+(?:[eE][+-]?\d+)?")
THOUSAND = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
GROUPED = re.compile(r"[1-9]\d{0,2}([., '’])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")


class Row(NamedTuple):
    number: int
    cells: list[str]
    """Up to the last that is filled."""
    text: str = ""
    width: int = 0
    """The number of cells, with the empty ones at the end."""


class Misfit(Refusal):
    """The first line that does not fit a grammar, or 0 if the cause names the place itself.

    `reach` is how far the grammar got. It is infinite if the fault showed only after the last line.
    """

    def __init__(self, line: int, cause: Message, reach: float | None = None) -> None:
        super().__init__(cause)
        self.line, self.reach = line, line if reach is None else reach


@contextmanager
def fitting(line: int, reach: float | None = None) -> Iterator[None]:
    """Turns a refusal that is raised inside into a misfit."""
    try:
        yield
    except Refusal as refusal:
        raise Misfit(line, refusal.message, reach) from None


def is_weight(cell: str) -> bool:
    """Whether a cell could be a cost, or a mark for no edge."""
    return cell.lower() in INFINITY or cell in BLANK or is_number(cell)


def is_number(cell: str) -> bool:
    return bool(values.NUMBER.fullmatch(cell) or PLAIN.fullmatch(cell) or GROUPED.fullmatch(cell))


def is_place(cells: list[str]) -> bool:
    """True for a row of a name, x and y."""
    return len(cells) == 3 and all(is_number(cell.removeprefix("-")) for cell in cells[1:])


def is_grid(table: Sequence[Sequence[str]]) -> bool:
    """True for rows of 0 and 1, or a square with no edge on its diagonal: a maze or a matrix."""
    is_binary = all(cell in ("0", "1") for cells in table for cell in cells)
    is_square = all(
        len(cells) == len(table) and cells[n].lower() in {"0", "0.0", *INFINITY}
        for n, cells in enumerate(table)
    )
    return len(table) > 1 and (is_binary or is_square)


class Costs:
    """Reads 1,5 and 1.5 alike. Whether 1,500 is large is learnt from the other costs."""

    def __init__(self, cells: Iterable[str], delimiter: str) -> None:
        plain = (PLAIN.fullmatch(cell) for cell in set(cells) if not THOUSAND.fullmatch(cell))
        self._decimal_marks = {match[1] for match in plain if match}
        if not self._decimal_marks and delimiter != ";":
            self._decimal_marks = {"."}

    def read(self, cell: str) -> float:
        text = unicodedata.normalize("NFKC", cell)
        if thousand := THOUSAND.fullmatch(text):
            mark = thousand[1]
            if self._decimal_marks != {mark}:
                raise Refusal(
                    "problem:ambiguous-cost",
                    cost=shown(cell),
                    whole=text.replace(mark, ""),
                    decimal=text,
                )
        elif not PLAIN.fullmatch(text) and (grouped := GROUPED.fullmatch(text)):
            text = text.replace(grouped[1], "")
        return values.cost(text.replace(",", ".") if PLAIN.fullmatch(text) else text)


class Reading:
    """A graph as one grammar reads it."""

    def __init__(self, costs: Iterable[str] = (), delimiter: str = "") -> None:
        self.edges: list[list[Any]] = []
        self.lines: list[int] = []
        """The line of each edge."""
        self.fields: dict[str, Any] = {"states": []}
        self.state, self._cost = cache(self._state), cache(Costs(costs, delimiter).read)
        self._spellings: dict[str, str] = {}

    def add(self, line: int, source: str, target: str, cost: str) -> None:
        self.edges.append([self.state(source), self.state(target), self._cost(cost)])
        self.lines.append(line)

    def _state(self, cell: str) -> str:
        """Two spellings of one name would quietly split a state in two."""
        name = values.name(cell)
        first = self._spellings.setdefault(name.casefold(), name)
        if first != name:
            raise Refusal("problem:letter-case", one=shown(name), other=shown(first))
        self.fields["states"].append(name)
        return name
