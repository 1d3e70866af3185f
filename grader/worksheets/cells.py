"""Cells as students type them: `A(3)`, `a:3`, `A 3`, with any commas, spaces or arrows between."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable

from grader.errors import Refusal
from reference.check.difference import UNSTATED
from reference.check.run import Entry

LONGEST = 1000
BRACKETS = str.maketrans("【】〔〕", "[][]")
NOTHING = re.compile(r"\W*(?:none|empty|nil|null|n/a|no path|no solution|空|无|ø)?\W*")
ASIDES = re.compile(r"\b(?:goal|found|stop|done|end|skip(?:ped)?|limit|cut(?: ?off)?)\b")
TOTAL = re.compile(r"\b(?:total )?(?:cost|length|g(?= *[=:] *\d))\W*\d[\d.]*|\d+ steps?\b")
NUMBER = r"\d+(?:\.\d+)?"


class CellReader:
    def __init__(self, states: Iterable[str], costs: bool) -> None:
        self.costs = costs
        self.states = set(states)
        self.names = {_plain(state): state for state in self.states}
        self.is_cased = len(self.names) < len(self.states)
        if self.is_cased:
            self.names = {unicodedata.normalize("NFKC", state): state for state in self.states}
        known = "|".join(map(re.escape, sorted(self.names, key=len, reverse=True)))
        has_digits = any(re.search(r"\d", name) for name in self.names)
        # Single letters may be run together, and a bare number can only be a cost.
        self.are_letters = all(len(name) == 1 and name.isalpha() for name in self.names)
        end = "" if self.are_letters else r"(?!\w)" if has_digits else r"(?![^\W\d_])"
        other = r"\w+" if has_digits else r"[^\W\d_]+"
        link = r"\s*[:=]\s*" if has_digits else r"[\s:=,/_-]*"
        self.entry = re.compile(
            rf"(?P<name>(?:{known}){end}|{other})"
            rf"(?:(?:\s+(?=.[\dg]))?[(\[{{](?P<facts>[^()\[\]{{}}]*\d[^()\[\]{{}}]*)[)\]}}]"
            rf"|\((?:from )?(?:{known})\)|{link}(?P<g>{NUMBER}))?"
        )

    def entries(self, cell: str) -> list[Entry]:
        if len(cell) > LONGEST:
            raise Refusal("filled:cell-too-long", most=LONGEST)
        text = unicodedata.normalize("NFKC", cell) if self.is_cased else _plain(cell)
        if text not in self.names and NOTHING.fullmatch(text.casefold()):
            return []
        text = ASIDES.sub(lambda word: word[0] if word[0] in self.names else " ", text)
        if self.are_letters:
            self._check_words(text, cell)
        found = [self._entry(match, cell) for match in self.entry.finditer(text)]
        if re.search(r"[^\W_]", self.entry.sub("", text)):
            raise _unreadable(cell)
        return found

    def names_in(self, cell: str) -> list[str]:
        return [entry.state for entry in self.entries(cell)]

    def path(self, cell: str) -> list[str] | None:
        """Empty if it is left blank, and None if it says that there is no path."""
        names = self.names_in(TOTAL.sub("", cell if self.is_cased else _plain(cell)))
        return names if names or not cell else None

    def _check_words(self, text: str, cell: str) -> None:
        """A word is not a row of states just because some of its letters are."""
        for word in re.findall(r"[^\W\d_]{2,}", text):
            if word != "from" and not self.names.keys() >= set(word):
                raise _unreadable(cell)

    def _entry(self, match: re.Match[str], cell: str) -> Entry:
        name = match["name"]
        # A stray letter or number is a slip. A stray word may be a name misspelt, or a remark.
        if name not in self.names and len(name) > 1 and not name.isdigit():
            raise _unreadable(cell)
        state = self.names.get(name, name.upper())
        facts = re.sub(r"from .*", "", match["facts"] or match["g"] or "")
        numbers = re.findall(NUMBER, re.sub(r"(?<=\d),(?=\d)", ".", facts.rpartition("=")[2]))
        if not self.costs or not numbers:
            return Entry(state, UNSTATED, None)
        if len(numbers) > 1 and "+" not in facts:
            raise _unreadable(cell)
        return Entry(state, UNSTATED, sum(map(float, numbers)))


def _plain(text: str) -> str:
    """Full-width forms become ASCII, and capitals small."""
    return unicodedata.normalize("NFKC", text).translate(BRACKETS).casefold()


def _unreadable(cell: str) -> Refusal:
    return Refusal("filled:unreadable-cell", cell=cell[:40])
