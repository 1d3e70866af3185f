"""Names and costs in the cells of one table, where a cell's meaning may depend on the others."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable

from grader.errors import Refusal
from grader.problems import values
from grader.problems.values import shown

INFINITY = frozenset(["∞", "+∞", "inf", "+inf", "infinity", "oo", "无穷", "无穷大"])
BLANK = frozenset(["", "-", "–", "—"])
PLAIN = re.compile(r"-?\d*([.,])\d+(?:[eE][+-]?\d+)?")
THOUSAND = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
GROUPED = re.compile(r"[1-9]\d{0,2}([., '’])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")


def is_weight(cell: str) -> bool:
    """Whether a cell could be a cost, or a mark for no edge."""
    return cell.lower() in INFINITY or cell in BLANK or is_number(cell)


def is_number(cell: str) -> bool:
    return bool(values.NUMBER.fullmatch(cell) or PLAIN.fullmatch(cell) or GROUPED.fullmatch(cell))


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


class Names:
    """The states met so far. Two spellings of one name would quietly split a state in two."""

    def __init__(self) -> None:
        self._spellings: dict[str, str] = {}

    def read(self, cell: str) -> str:
        if self._spellings.get(cell.casefold()) == cell:
            return cell
        name = values.name(cell)
        first = self._spellings.setdefault(name.casefold(), name)
        if first != name:
            raise Refusal("problem:letter-case", one=shown(name), other=shown(first))
        return name

    def all(self) -> list[str]:
        return list(self._spellings.values())
