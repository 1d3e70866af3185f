"""Tables with an edge in each row. Without a header, the rows must not also fit another layout."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import nullcontext
from functools import cache

from grader.errors import Refusal, at
from grader.messages import Message
from grader.problems import graphs, strays
from grader.problems.cells import INFINITY, Costs, Names, is_number, is_weight
from grader.problems.values import Fields, shown

Row = tuple[int, list[str]]
"""Its number, and its cells up to the last that is filled."""

ONE_WAY = re.compile(r"(?i)(?:is.?)?(?:directed|one.?way)")
ESTIMATES = re.compile(r"(?i)h|h ?\(\w+\)|heuristic|启发值|启发函数")
BOTH_WAYS = frozenset(["undirected", "mutual", "both", "<->", "↔"])


def headed(above: Sequence[Row], header: Row, body: Sequence[Row], delimiter: str) -> Fields:
    """Above the header there may be titles, and a table of coordinates."""
    if title := next(filter(ESTIMATES.fullmatch, header[1]), None):
        raise Refusal("problem:whose-estimate", column=shown(title))
    fields = _typed(header, [row for row in body if row[1] != header[1]], delimiter)
    states = set(fields["states"])
    places = {cells[0]: cells[1:] for _, cells in above if is_place(cells)}
    if states and states <= places.keys():
        return _placed(fields, places)
    for number, cells in above:
        if len(cells) == len(header[1]) and states.issuperset(cells[:2]):
            raise Refusal("problem:title-or-edge", row=number)
    return fields


def bare(rows: Sequence[Row], delimiter: str) -> Fields:
    rows = rows[next((i for i, (_, cells) in enumerate(rows) if len(cells) > 1), len(rows)) :]
    if not rows:
        raise Refusal("problem:nothing-found")
    places = [cells for _, cells in rows if not is_number(cells[0]) and is_place(cells)]
    if len({cells[0] for cells in places}) == len(places) > 1:
        roads = [row for row in rows if not is_place(row[1])]
        if roads and not any(is_number(end) for _, cells in roads for end in cells[:2]):
            return _placed(bare(roads, delimiter), {cells[0]: cells[1:] for cells in places})
    number, first = rows[0]
    table = [cells for _, cells in rows]
    if _counts_the_rest(first, table[1:]):
        if len(first) == 2 and all(len(cells) == 3 for cells in table[1:]):
            return _typed((number, ["from", "to", "cost"]), rows[1:], delimiter)
        raise Refusal("problem:counts-or-edge", row=number, states=first[0], edges=first[1])
    square = all(len(cells) == len(table) and all(map(is_weight, cells)) for cells in table)
    if square or len(first) > 3 or not all(map(is_weight, first[2:])):
        raise Refusal("problem:unclear-layout", row=number)
    if len(first) == 2 and _stands_apart(first, table[1:]):
        raise Refusal("problem:header-or-edge", row=number, cells=shown(first))
    if len(first) == 3 and _could_list_neighbours(table):
        raise Refusal("problem:neighbour-or-cost", row=number, cell=first[2])
    if len(first) == 3 and (
        _could_begin_with_places(rows) or any(not cells[1].isdecimal() for cells in places)
    ):
        raise Refusal("problem:place-or-edge", row=number)
    return _typed((number, ["from", "to", "cost"][: len(first)]), rows, delimiter)


def _typed(header: Row, body: Sequence[Row], delimiter: str) -> Fields:
    """Rows that a person typed, and may have meant as something other than edges."""
    fields = read(header, body, delimiter)
    has_costs = "cost" in map(graphs.heading, header[1])
    strays.check_rows([(one, other, has_costs) for one, other, _ in fields["edges"]])
    return fields


def read(
    header: Row, body: Sequence[Row], delimiter: str = "", place: str = "problem:row"
) -> Fields:
    """`place` words a row's number. A header that is not in the file has the number 0."""
    titles = header[1]
    rows = [(n, cells + [""] * (len(titles) - len(cells))) for n, cells in body]
    with at(Message(place, row=header[0])) if header[0] else nullcontext():
        column = _columns(titles, rows)
    weights = [cells[column["cost"]] if "cost" in column else "1" for _, cells in rows]
    names, cost_of = Names(), cache(Costs(weights, delimiter).read)
    edges, actions = [], []
    for (number, cells), weight in zip(rows, weights, strict=True):
        try:
            if len(cells) > len(titles):
                raise Refusal("problem:extra-cells", columns=len(titles))
            ends = [cells[column["from"]], cells[column["to"]]]
            if not all(ends):
                raise Refusal("problem:not-an-edge", cells=shown(list(filter(None, cells))))
            ends = [names.read(end) for end in ends]
            if not weight:
                raise Refusal("problem:blank-cost")
            if weight.lower() not in INFINITY:
                edges.append([*ends, cost_of(weight)])
                actions += [cells[column["action"]] or ends[1]] if "action" in column else []
        except Refusal:
            with at(Message(place, row=number)):
                raise
    fields = {"edges": edges, "states": names.all(), **_direction(titles, rows)}
    return {**fields, "actions": actions} if actions else fields


def _columns(titles: list[str], rows: Sequence[Row]) -> dict[str, int]:
    column: dict[str, int] = {}
    for index, title in enumerate(titles):
        if (role := graphs.heading(title)) and column.setdefault(role, index) != index:
            raise Refusal(
                "problem:columns-alike",
                one=shown(titles[column[role]]),
                other=shown(title),
                role=role,
            )
    for index, title in enumerate([] if "cost" in column else titles):
        known = graphs.heading(title) or title.lower() in ("", "id", "key")
        if not known and any(re.search(r"\d", cells[index]) for _, cells in rows):
            raise Refusal("problem:unknown-column", column=shown(title))
    return column


def _direction(titles: list[str], rows: Sequence[Row]) -> Fields:
    """What a column such as Gephi's Type says. None leaves it to the user."""
    for index, title in enumerate(titles):
        if (asks := ONE_WAY.fullmatch(title)) or title.lower() in ("type", "direction"):
            said = {cells[index].lower() for _, cells in rows}
            if said == {"undirected"}:
                return {"directed": False}
            if said & BOTH_WAYS or (asks and said - {"1", "true", "yes"}):
                return {"directed": None}
    return {}


def is_place(cells: list[str]) -> bool:
    return len(cells) == 3 and all(is_number(cell.removeprefix("-")) for cell in cells[1:])


def _placed(fields: Fields, places: dict[str, list[str]]) -> Fields:
    positions = {name: [n.replace(",", ".") for n in pair] for name, pair in places.items()}
    return {**fields, "states": [*fields["states"], *places], "positions": positions}


def _counts_the_rest(first: list[str], rest: list[list[str]]) -> bool:
    """Online judges begin with the numbers of states and edges, and may end with a query."""
    if not rest or not all(cell.isdecimal() and len(cell) < 10 for cell in first):
        return False
    states, edges = map(int, first[:2])
    if edges not in (len(rest), max(2, len(rest) - 1)) or edges > len(rest):
        return False
    ends = {end for cells in rest[:edges] for end in cells[:2]}
    return len(ends) <= states and all(float(end) <= states for end in ends if end.isdecimal())


def _stands_apart(first: list[str], rest: list[list[str]]) -> bool:
    """Whether the first row is words that the other rows do not use."""
    others = {cell for cells in rest for cell in cells}
    words = {cell for cell in first if not is_number(cell)}
    if not others or not words or words & {"S", "G", *others}:
        return False
    return others.isdisjoint(first) or all(map(is_number, others))


def _could_list_neighbours(table: list[list[str]]) -> bool:
    """No state has two rows or is twice in one, and each cost would fit in as a state."""
    sources = {cells[0] for cells in table}
    if not 1 < len(table) == len(sources) or any(len(set(cells)) < len(cells) for cells in table):
        return False
    used = {cell for cells in table for cell in cells}
    numbered = any(used == {str(n + least) for n in range(len(used))} for least in (0, 1))
    return numbered or used == sources


def _could_begin_with_places(rows: Sequence[Row]) -> bool:
    """Whether the rows before a blank or comment line name each state of the others once."""
    gap = next((i for i, (number, _) in enumerate(rows) if number != rows[0][0] + i), 0)
    named = {cells[0] for _, cells in rows[:gap] if is_place(cells)}
    return len(named) == gap > 1 and all(named.issuperset(cells[:2]) for _, cells in rows[gap:])
