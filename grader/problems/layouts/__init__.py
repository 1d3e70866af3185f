"""Graph files. Each layout has one grammar, and a file is read if they leave one reading.

A grammar takes a `Page` and returns a `Reading`, or raises a `Misfit`. Some conditions only tell a
layout from its rivals, and a grammar drops those when the user has named the layout.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import zip_longest

from grader.errors import Refusal, at, hint
from grader.messages import Message
from grader.problems import inline
from grader.problems.cells import Misfit, Reading
from grader.problems.layouts import adjacency, edges, grids, titles
from grader.problems.layouts.pages import Page, prepare
from grader.problems.values import Fields, shown

LAYOUTS: dict[str, Callable[[Page], Reading]] = {
    "edges": edges.edge_list,
    "counted": edges.counted,
    "arrows": edges.arrows,
    "adjacency": adjacency.adjacency_list,
    "pairs": adjacency.pairs,
    "adjlist": adjacency.adjlist,
    "matrix": grids.matrix,
    "maze": grids.maze,
}
EDGES_SHOWN = 4


def read(source: str | list[list[str]], is_table: bool, layout: str | None) -> Fields:
    """Reads text, or a workbook's rows, in the named layout or in the only one that fits."""
    if layout is not None and layout not in LAYOUTS:
        raise Refusal("problem:unknown-layout", layout=shown(layout), hint=hint(layout, LAYOUTS))
    page = prepare(source, is_table, layout)
    readings, misfits = {}, {}
    for name in [layout] if layout else LAYOUTS:
        try:
            readings[name] = LAYOUTS[name](page)
        except Misfit as misfit:
            misfits[name] = misfit
    if not readings:
        raise _furthest(page, misfits)
    (name, reading), *rivals = readings.items()
    for other, rival in rivals:
        if rival.edges != reading.edges:
            line = _first_difference(reading, rival)
            with at(page.place(line)):
                one, two = _as_read(name, reading, line), _as_read(other, rival, line)
                raise Refusal("problem:two-readings", one=one, other=two)
    if name == "maze":
        return reading.fields
    return {"edges": reading.edges, **reading.fields, **titles.direction(page.text, reading)}


def _furthest(page: Page, misfits: dict[str, Misfit]) -> Refusal:
    name = max(misfits, key=lambda name: misfits[name].reach)
    misfit, names = misfits[name], tuple(LAYOUTS)
    cause = misfit.message
    if not page.is_named and misfit.reach < page.rows[0].number:
        cause = Message("problem:no-layout", text=shown(page.rows[0].text), layouts=names)
    elif not page.is_named and name != "maze":
        cause = Message("problem:nearest-layout", cause=cause, layout=name)
    place = page.place(misfit.line)
    return Refusal("general:at", place=place, cause=cause) if misfit.line else Refusal(cause)


def _first_difference(one: Reading, other: Reading) -> int:
    both = zip_longest(*(zip(each.lines, each.edges, strict=True) for each in (one, other)))
    return next(min(side[0] for side in sides if side) for sides in both if sides[0] != sides[1])


def _as_read(layout: str, reading: Reading, line: int) -> Message:
    found = [
        f"{inline.token(source)}-{inline.token(target)}" + ("" if cost == 1 else f" {cost}")
        for number, (source, target, cost) in zip(reading.lines, reading.edges, strict=True)
        if number == line
    ]
    text = ", ".join(found[:EDGES_SHOWN]) + (", ..." if found[EDGES_SHOWN:] else "")
    edges = text or Message("problem:describe.no-edges")
    return Message("problem:reading", layout=layout, edges=edges)
