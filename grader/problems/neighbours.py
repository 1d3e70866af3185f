"""Adjacency lists in words: a state, then `A 3, B` or `A(3) B` or `A:3 B`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, pairwise

from grader.errors import Refusal, at
from grader.messages import Message
from grader.problems import graphs
from grader.problems.cells import BLANK, Costs, Names, is_number
from grader.problems.strays import LETTER, SETTING
from grader.problems.values import MAX_NAME, Fields, shown

Listing = tuple[Message, str, str]
"""Its place, its state, the text that lists the neighbours."""

SEPARATOR = re.compile(r"[;，；、]|,(?!\d+ ?[)）])")
"""The comma of A(1,5) is a decimal one."""
QUOTED = re.compile(r"""(["'])(.+)\1""")
COST_MARK = re.compile("[(:=（：]")
NOT_FINITE = ("nan", "inf", "∞")
"""Read as costs, so that they are refused rather than taken for states."""
NO_NEIGHBOURS = re.compile(
    r"(?i)\(?(?:none|null|nil|n/a|no (?:neighbou?rs|successors|children)"
    r"|[∅Ø无空]|没有)\)?\.?"
)
NONE_OR_STATE = re.compile(r"(?i)(?:empty|dead[ -]end)\.?")
NO_NAME = re.compile(r"^[\W_]+$|(?:^|\s)(?:#(?!\d)|//)|^[^(（]*[)）]|^(?:and|or|和)(?: |$)")
"""Punctuation alone, a comment, a bracket that was never opened, or a sentence's own word."""
TRAILED = re.compile(r"(.+?) ?(?:[.。]|[/|&] ?\w.*|#(?: .*)?)")
"""A name, and then a full stop, another name or a comment."""
BARE_NUMBERS = re.compile(r"[\d\s,;]+")
JOINED = re.compile(r"(.+?) ?(?:[^\w\s.#] ?\d[\d.]*[\]}>]?|[-–—/@])")
"""A name and a number, as in A-1 or A[1], or what the cost leaves of A - 1."""


def parse(lines: Sequence[Listing], in_cells: bool = False) -> Fields:
    reader = Reader(lines, in_cells)
    listed = []
    for place, source, text in lines:
        with at(place):
            listed.append(reader.neighbours(source, text))
    _check_one_table(lines, [len(pairs) for pairs in listed])
    targets = {target for pairs in listed for target, _ in pairs}
    _check_numbers(lines, listed)
    names, costs = Names(), Costs({cost for pairs in listed for _, cost in pairs}, "")
    edges = []
    for (place, source, text), pairs in zip(lines, listed, strict=True):
        with at(place):
            state = names.read(_unquoted(source))
            if source not in targets and _could_be_a_setting(source, text, pairs):
                raise Refusal("problem:setting-or-state", name=shown(source))
            edges += [[state, names.read(_unquoted(to)), costs.read(cost)] for to, cost in pairs]
    return {"edges": edges, "states": names.all()}


def _check_one_table(lines: Sequence[Listing], counts: list[int]) -> None:
    """A state may come back further down only among lines of one edge each."""
    seen: dict[str, int] = {}
    last_list = -1
    for index, (place, source, _) in enumerate(lines):
        last_list = last_list if counts[index] == 1 else index
        if seen.get(source, index) <= min(last_list, index - 2):
            with at(place):
                raise Refusal("problem:second-table", state=shown(source))
        seen[source] = index


def _check_numbers(lines: Sequence[Listing], listed: list[list[tuple[str, str]]]) -> None:
    """Bare numbers may be pairs of a neighbour and a cost, or the row of a matrix."""
    rows = Counter(source for _, source, _ in lines)
    for (place, source, text), pairs in zip(lines, listed, strict=True):
        if len(pairs) < 2 or not BARE_NUMBERS.fullmatch(text := text.strip()):
            continue
        is_grouped = ";" in text.strip("; ") and "," in text
        if is_grouped or rows[source] > 1 or len(set(pairs)) < len(pairs):
            with at(place):
                raise Refusal("problem:cost-or-neighbour", text=shown(text), cost=pairs[1][0])


def _unquoted(name: str) -> str:
    if quoted := QUOTED.fullmatch(name):
        return quoted[2]
    if '"' in name:
        raise Refusal("problem:not-a-neighbour", text=shown(name))
    return name


def _could_be_a_setting(source: str, text: str, pairs: list[tuple[str, str]]) -> bool:
    """Such as `goal: B` or `h: A=3`. A state called start shows itself by a cost or a choice."""
    if not pairs or not (setting := SETTING.fullmatch(source)):
        return source == "h" and "=" in text
    return not setting["start"] or _items(text) == [pairs[0][0]]


class Reader:
    """Reads one state's neighbours. What a space means is learnt from the whole file."""

    def __init__(self, lines: Sequence[Listing], in_cells: bool) -> None:
        self._sources = {source for _, source, _ in lines}
        lists = [_items(text) for *_, text in lines]
        self._named = self._sources.union(*(items for items in lists if len(items) > 1))
        """The names that cannot mean that there is no neighbour."""
        self._is_numbered = any(map(is_number, self._sources))
        self._has_points = any("." in source for source in self._sources)
        # Beside a state called Room 2, Room 5 is another name, not a room that costs 5.
        plain = (source for source in self._sources if not COST_MARK.search(source))
        self._stems = {_neighbour(source)[0] for source in plain} - self._sources
        listed = [self._targets(item) for items in lists for item in items]
        self._states = {"G", *self._sources, *(each[0] for each in listed if len(each) == 1)}
        # Spaces separate all neighbours only where nothing else does and no state has one in its
        # name. A cell is as likely to hold one name, so other cells can only raise a doubt.
        self._in_cells = in_cells
        self._is_spaced = not any(
            " " in source or SEPARATOR.search(text) for _, source, text in lines
        ) and (not in_cells or any(map(self._are_states, listed)))
        # New York is two neighbours only if the file shows that its lines are lists.
        self._has_lists = len(self._sources) == len(lines) and any(
            len(each) > 1 and any(map(self._is_state, each)) for each in listed
        )

    def neighbours(self, source: str, text: str) -> list[tuple[str, str]]:
        """Each with its cost, as written."""
        if (text := text.strip()) not in self._named:
            if NO_NEIGHBOURS.fullmatch(text):
                return []
            if NONE_OR_STATE.fullmatch(text):
                raise Refusal("problem:none-or-state", text=shown(text))
        items = _items(text)
        parts = [part for item in items for part in self._parts(item, is_alone=len(items) == 1)]
        return [self._read(source, part) for part in parts if part not in BLANK]

    def _parts(self, item: str, is_alone: bool) -> list[str]:
        """The neighbours in text that holds no separator. `is_alone` if its line has no other."""
        parts, targets = _words(item, self._is_numbered), self._targets(item)
        costs = sum(part != target for part, target in zip(parts, targets, strict=True))
        is_list = costs == len(parts) or (self._has_lists and not costs)
        is_list |= any(map(NO_NAME.search, targets))  # It is refused as that, further on.
        if len(parts) == 1 or (is_list and self._is_spaced and not self._in_cells):
            return parts
        name = _neighbour(item)[0]
        if item in self._sources or name in self._stems or (" " in name and name in self._sources):
            return [item]
        # In A w=3, the letter may name the cost.
        is_labelled = "=" in item and not is_list and targets[-1] not in self._sources
        are_states = self._are_states(targets) and not is_labelled
        if are_states and is_alone:
            if self._in_cells and (cost := _possible_cost(parts)):
                raise Refusal("problem:cost-or-neighbour", text=shown(item), cost=cost)
            return parts
        is_spaced = self._is_spaced and not QUOTED.fullmatch(name)
        if are_states or is_spaced or (is_alone and self._holds_a_state(targets)):
            if is_number(parts[-1]):
                raise Refusal("problem:cost-or-neighbour", text=shown(item), cost=parts[-1])
            raise Refusal("problem:one-name-or-several", text=shown(item))
        return [item]

    def _targets(self, item: str) -> list[str]:
        return [_neighbour(part)[0] for part in _words(item, self._is_numbered)]

    def _are_states(self, words: list[str]) -> bool:
        return len(words) > 1 and all(map(self._is_state, words))

    def _is_state(self, word: str) -> bool:
        return word in self._states or bool(LETTER.fullmatch(word)) or is_number(word)

    def _holds_a_state(self, words: list[str]) -> bool:
        spans = combinations(range(min(len(words), MAX_NAME) + 1), 2)
        runs = (" ".join(words[start:end]) for start, end in spans)
        return any(run in self._states and not is_number(run) for run in runs)

    def _read(self, source: str, part: str) -> tuple[str, str]:
        target, cost = (part, "1") if part in self._sources else _neighbour(part)
        if target in self._stems and not COST_MARK.search(part):
            target, cost = part, "1"
        if is_number(target) and not self._is_numbered:
            raise Refusal("problem:cost-without-state", cost=shown(target))
        if target not in self._sources:
            self._check_leaf(source, target)
        return target, cost

    def _check_leaf(self, source: str, name: str) -> None:
        """A name with no line of its own may be text that was not understood."""
        if NO_NAME.search(name) or (self._is_numbered and graphs.heading(name) == "cost"):
            raise Refusal("problem:not-a-neighbour", text=shown(name))
        if "." in name and is_number(name) and not self._has_points:
            raise Refusal("problem:cost-or-state", cost=name)
        # A-1 under A is the usual way to number a tree.
        if (joined := JOINED.fullmatch(name)) and joined[1] != source and joined[1] in self._states:
            raise Refusal("problem:name-or-cost", text=shown(name), state=joined[1])
        trailed = TRAILED.fullmatch(name)
        if trailed and trailed[1] != source and trailed[1] in self._states:
            raise Refusal("problem:not-a-neighbour", text=shown(name))


def _possible_cost(parts: list[str]) -> str:
    """A number that follows a neighbour with no cost of its own."""
    pairs = pairwise(parts)
    return next(
        (word for name, word in pairs if is_number(word) and not COST_MARK.search(name)), ""
    )


def _items(text: str) -> list[str]:
    return [item for item in map(str.strip, SEPARATOR.split(text)) if item not in BLANK]


def _words(text: str, numbered: bool) -> list[str]:
    items: list[list[str]] = []
    for word in text.split():
        is_cost = word.lower() in NOT_FINITE or (is_number(word) and not numbered)
        if items and (is_cost or COST_MARK.match(word) or COST_MARK.match(items[-1][-1][-1])):
            items[-1].append(word)
        else:
            items.append([word])
    return [" ".join(words) for words in items]


def _neighbour(item: str) -> tuple[str, str]:
    if mark := COST_MARK.search(item):
        return item[: mark.start()].strip(), item[mark.end() :].rstrip(")）").strip()
    target, _, cost = " ".join(item.split()).rpartition(" ")
    is_cost = is_number(cost) or cost.lower() in NOT_FINITE
    return (target, cost) if target and is_cost else (item, "1")
