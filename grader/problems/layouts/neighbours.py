"""The neighbours on a line of an adjacency list: `A 3, B` or `A(3) B` or `A:3 B`."""

from __future__ import annotations

import re
from collections import Counter
from itertools import combinations, pairwise
from typing import NamedTuple

from grader.errors import Refusal
from grader.problems.cells import Row, is_number
from grader.problems.layouts.pages import Page
from grader.problems.values import MAX_NAME, shown

COST = re.compile(r"(?i)[+-]?\.?\d[\d.,]*(?:e[+-]?\d+)?|nan|inf|∞")
COST_MARK = re.compile(r" ?(?:\( ?([-+\d.][^ ()]*) ?\)|: ?)")
NAME = re.compile(r"(?i)(?!(?:and|or|和)\b|(?:cost|weight|empty|dead.end)$)[^][(){}:=,|<>→\"]+")
"""What a neighbour may be called if it has no line of its own, and no quotes."""
LETTER = re.compile(r"[A-Za-z]\d*")
NONE = re.compile(
    r"(?i)\(?(?:none|null|nil|n/a|no (?:neighbou?rs|successors|children)|[∅Ø无空]|没有)\)?\.?"
)

Neighbour = tuple[str, str]
"""A name, and its cost as written or ""."""


class Listing(NamedTuple):
    row: Row
    state: str
    items: list[str]
    """What stands between the commas."""


def unquoted(name: str) -> str:
    return name[1:-1] if name[2:] and name[0] == name[-1] and name[0] in "\"'" else name


class Neighbours:
    """Reads a line's neighbours. What a space means is learnt from the whole file."""

    def __init__(self, page: Page, listings: list[Listing]) -> None:
        self._page = page
        self._lines = Counter(listing.state for listing in listings)
        self._is_numbered = any(map(is_number, self._lines))
        self._has_points = any("." in state for state in self._lines)
        self._has_spaces = any(" " in state for state in self._lines)
        self._has_commas = any(listing.items[1:] for listing in listings)
        # Beside a state called Room 2, Room 5 is another name, not a room that costs 5.
        self._stems = {_whole(state)[0] for state in self._lines if " " in state}
        self._stems -= self._lines.keys()
        self._words = {item: self._spaced(item) for listing in listings for item in listing.items}
        lists = [[name for name, _ in words] for words in self._words.values()]
        self._states = {"G", *self._lines, *(names[0] for names in lists if len(names) == 1)}
        enough = all if page.header else any
        self._has_lists = any(enough(map(self._is_state, names)) for names in lists if names[1:])

    def of(self, listing: Listing) -> list[Neighbour]:
        _, state, items = listing
        is_alone = len(items) == 1
        if is_alone and items[0] not in self._lines and NONE.fullmatch(items[0]):
            return []
        found = [each for item in items for each in self._split(item, is_alone)]
        for name, _ in found:
            if name in self._lines or unquoted(name) != name:
                continue
            is_like_others = self._is_numbered and (name.isdecimal() or self._has_points)
            if is_number(name) and not is_like_others:
                raise Refusal("problem:cost-without-state", cost=shown(name))
            if not NAME.fullmatch(name):
                raise Refusal("problem:not-a-neighbour", text=shown(name))
        # Bare numbers may also be costs, or the row of a matrix.
        numbers = [name for name, cost in found if not cost and is_number(name)]
        is_plain = self._lines[state] == 1 and len(set(numbers)) == len(numbers)
        follows = any(not one[1] and other[0] in numbers for one, other in pairwise(found))
        is_cell = self._page.header and is_alone and follows
        if found[1:] and numbers and (is_cell or not is_plain) and not self._page.is_named:
            text = shown(", ".join(items))
            raise Refusal("problem:cost-or-neighbour", text=text, cost=numbers[-1])
        return found

    def _split(self, item: str, is_alone: bool) -> list[Neighbour]:
        """Reads what stands between commas. Only if it is alone on its line may it be a list."""
        words = self._words[item]
        is_name = self._stems and _whole(item)[0] in self._stems and not COST_MARK.search(item)
        if item in self._lines or is_name:
            return [(item, "")]
        if len(words) == 1:
            return words
        whole = _whole(item)
        if unquoted(whole[0]) != whole[0] or (" " in whole[0] and whole[0] in self._lines):
            return [whole]
        are_states = [self._is_state(name) for name, _ in words]
        costs = [bool(cost) for _, cost in words]
        is_spaced = is_alone and not (self._has_commas or self._has_spaces)
        is_list = all(costs) or (self._has_lists and not any(costs))
        if (is_alone and all(are_states)) or (is_spaced and is_list and not self._page.header):
            return words
        spans = combinations(range(min(len(words), MAX_NAME) + 1), 2)
        runs = (" ".join(name for name, _ in words[start:end]) for start, end in spans)
        has_state = is_alone and any(run in self._states and not is_number(run) for run in runs)
        could_be_list = is_spaced and (self._has_lists or not self._page.header)
        if not (all(are_states) or has_state or could_be_list or sum(costs) > 1):
            return [whole]
        if is_number(last := words[-1][0]):
            raise Refusal("problem:cost-or-neighbour", text=shown(item), cost=last)
        raise Refusal("problem:one-name-or-several", text=shown(item))

    def _spaced(self, item: str) -> list[Neighbour]:
        """Reads each word as a neighbour, or as a cost where states are not numbers."""
        found: list[Neighbour] = []
        for word in COST_MARK.sub(r":\1", item).split():
            if found and not found[-1][1] and not self._is_numbered and COST.fullmatch(word):
                found[-1] = (found[-1][0], word)
            else:
                name, _, cost = word.partition(":")
                found.append((name, cost) if cost else (word, ""))
        return found

    def _is_state(self, word: str) -> bool:
        return word in self._states or bool(LETTER.fullmatch(word)) or is_number(word)


def _whole(item: str) -> Neighbour:
    """Reads an item as one name, which may hold spaces."""
    marked = COST_MARK.sub(r":\1", item)
    name, _, cost = marked.rpartition(":" if ":" in marked else " ")
    return (name, cost) if name and COST.fullmatch(cost) else (item, "")
