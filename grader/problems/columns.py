"""Edges in named columns, as an edge list or a file of networkx has them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from math import inf

from grader.errors import Refusal
from grader.problems import graphs
from grader.problems.cells import INFINITY, Misfit, Reading, Row, fitting
from grader.problems.values import Fields, shown

NEIGHBOURS = re.compile(r"(?i)(?:neighbou?rs?|successors?|children|adjacent|邻居|后继|邻接点) ?\d*")
NEXT = re.compile(r"(?i)neighbou?r|successor|next(?:[ _]?(?:state|node))?|邻居|后继|邻接点")
ONE_WAY = re.compile(r"(?i)(?:is.?)?(?:directed|one.?way)")
BOTH_WAYS = frozenset(["undirected", "mutual", "both", "<->", "↔"])


def roles(titles: list[str]) -> list[str]:
    """Says what each column holds: from, to, cost, action, neighbours, or "" if it is unknown."""
    found = [graphs.heading(title.lstrip("#")) or "" for title in titles]
    both = list(zip(titles, found, strict=True))
    # Beside a cost and one successor, the only other column is where the edge begins.
    ends = ["to" if NEXT.fullmatch(title) else role or "from" for title, role in both]
    is_edge = sorted(role for role in ends if role != "action") == ["cost", "from", "to"]
    if is_edge and any(map(NEXT.fullmatch, titles)):
        return ends
    return ["neighbours" if NEIGHBOURS.fullmatch(title) else role for title, role in both]


def read(header: Row, rows: Sequence[Row], delimiter: str = "") -> Reading:
    width = len(header.cells)
    table = [row.cells + [""] * (width - len(row.cells)) for row in rows]
    with fitting(header.number, reach=inf):
        column = _columns(header.cells, table)
    costs = [cells[column["cost"]] for cells in table] if "cost" in column else ["1"] * len(rows)
    reading = Reading(costs, delimiter)
    try:
        for row, cells, cost in zip(rows, table, costs, strict=True):
            source, target = cells[column["from"]], cells[column["to"]]
            if len(cells) > width:
                raise Refusal("problem:extra-cells", columns=width)
            if not (source and target):
                raise Refusal("problem:not-an-edge", cells=shown(row.text))
            if not cost:
                raise Refusal("problem:blank-cost")
            if cost.lower() in INFINITY:
                reading.state(source), reading.state(target)
                continue
            reading.add(row.number, source, target, cost)
            if "action" in column:
                reading.fields.setdefault("actions", []).append(cells[column["action"]] or target)
    except Refusal as refusal:  # `fitting` in each pass would be slow.
        raise Misfit(row.number, refusal.message) from None
    reading.fields |= _direction(header.cells, table)
    return reading


def _columns(titles: list[str], table: list[list[str]]) -> dict[str, int]:
    """Finds each role's column. With no cost column, another that holds numbers may be the cost."""
    found = roles(titles)
    for index, (title, role) in enumerate(zip(titles, found, strict=True)):
        if role and (first := found.index(role)) != index:
            one, other = shown(titles[first]), shown(title)
            raise Refusal("problem:columns-alike", one=one, other=other, role=role)
        is_known = role or "cost" in found or title.lower() in ("", "id", "key")
        if not is_known and any(re.search(r"\d", cells[index]) for cells in table):
            raise Refusal("problem:unknown-column", column=shown(title))
    return {role: index for index, role in enumerate(found)}


def _direction(titles: list[str], table: list[list[str]]) -> Fields:
    """Reads a column such as Gephi's Type. None leaves the direction to the user."""
    for index, title in enumerate(titles):
        if (asks := ONE_WAY.fullmatch(title)) or title.lower() in ("type", "direction"):
            said = {cells[index].lower() for cells in table}
            if said == {"undirected"}:
                return {"directed": False}
            if said & BOTH_WAYS or (asks and said - {"1", "true", "yes"}):
                return {"directed": None}
    return {}
