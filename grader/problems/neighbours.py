"""Adjacency lists in words: a state, then `A 3, B` or `A(3) B` or `A:3 B`."""

from __future__ import annotations

import re
from collections.abc import Sequence

from grader.errors import Refusal, at
from grader.messages import Message
from grader.problems import values
from grader.problems.cells import BLANK, Names, is_number
from grader.problems.values import Fields, shown

Listing = tuple[Message, str, str]
"""Its place, its state, the text that lists the neighbours."""

SEPARATOR = re.compile("[,;，；、]")
COST_MARK = re.compile("[(:=（：]")
NOT_FINITE = ("nan", "inf", "∞")
"""Read as costs, so that they are refused rather than taken for states."""


def parse(lines: Sequence[Listing]) -> Fields:
    sources = {source for _, source, _ in lines}
    numbered = any(map(is_number, sources))
    # Spaces separate the neighbours only where nothing else does and no state has one in its name.
    spaced = not any(" " in source or SEPARATOR.search(text) for _, source, text in lines)
    # Beside a state called Room 2, Room 5 is another name, not a room that costs 5.
    stems = {_neighbour(source)[0] for source in sources} - sources
    names = Names()
    edges = []
    for place, source, text in lines:
        with at(place):
            state = names.read(source)
            for item in _words(text, numbered) if spaced else SEPARATOR.split(text):
                if (item := item.strip()) in BLANK:
                    continue
                target, cost = (item, "1") if item in sources else _neighbour(item)
                if target in stems and not COST_MARK.search(item):
                    target, cost = item, "1"
                if is_number(target) and not numbered:
                    raise Refusal("problem:cost-without-state", cost=shown(target))
                edges.append([state, names.read(target), values.cost(cost)])
    return {"edges": edges, "states": names.all()}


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
        return item[: mark.start()].strip(), item[mark.end() :].rstrip(")）")
    target, _, cost = " ".join(item.split()).rpartition(" ")
    is_cost = is_number(cost) or cost.lower() in NOT_FINITE
    return (target, cost) if target and is_cost else (item, "1")
