"""The layouts with an edge to a line: `S,A,1`, the same under two counts, and `S-A 1`."""

from __future__ import annotations

import re
from itertools import takewhile
from math import inf

from grader.messages import Message
from grader.problems import columns, inline, values
from grader.problems.cells import Misfit, Reading, Row, fitting, is_grid, is_number, is_place
from grader.problems.layouts import states
from grader.problems.layouts.pages import Page, unlike
from grader.problems.values import shown

COLUMNS = ["from", "to", "cost"]
MARKS = r",;|、:=()\[\]"
ESTIMATES = re.compile(r"(?i)h|h ?\(\w+\)|heuristic|启发值|启发函数")
LATITUDE_FIRST = re.compile(r"(?i)\blat(?:itude)?\W+(?:lon|lng)|纬度\W+经度|\by\W+x\b")


def edge_list(page: Page) -> Reading:
    """Reads rows of from, to and perhaps a cost, under any header and any rows of name, x, y."""
    if not page.is_table and re.search(r"\s\{.*\}$", page.rows[0].text):
        return _from_networkx(page)
    if page.header:
        header, above, rows = page.header, page.titles, page.rows
    else:
        above = _places(page.rows)
        rows = page.rows[len(above) :]
        header = _implied_header(page, above, rows)
    roles = columns.roles(header.cells)
    if not {"from", "to"} <= set(roles):
        raise unlike(rows[0], "edges")
    if title := next(filter(ESTIMATES.fullmatch, header.cells), None):
        raise Misfit(header.number, Message("problem:whose-estimate", column=shown(title)), inf)
    reading = columns.read(header, rows, page.delimiter)
    begins = {edge[0]: line for edge, line in zip(reading.edges, reading.lines, strict=True)}
    if not page.is_named:
        states.check_names(reading, begins, MARKS)
    if not (page.is_named or page.header or page.commented_header):
        states.check_first_line(reading, rows[0])
    if not page.is_named and "cost" not in roles:
        states.check_keywords(reading, begins, has_start="S" in reading.fields["states"])
        states.check_estimates(reading)
    _add_positions(page, reading, above, len(roles))
    return reading


def _places(rows: list[Row]) -> list[Row]:
    """Finds the first rows if they are name, x, y, once for each state of the others."""
    places = list(takewhile(lambda row: is_place(row.cells) and not is_number(row.cells[0]), rows))
    if not places:  # Numbered places look just like edges, so they end at a comment or empty row.
        gap = next((n for n, row in enumerate(rows) if row.number != rows[0].number + n), 0)
        places = list(takewhile(lambda row: is_place(row.cells), rows[:gap]))
    named, rest = {row.cells[0] for row in places}, rows[len(places) :]
    are_all = len(named) == len(places) > 1 and all(named.issuperset(r.cells[:2]) for r in rest)
    return places if rest and are_all else []


def _implied_header(page: Page, places: list[Row], rows: list[Row]) -> Row:
    """Takes the columns from a comment, or else from rows that only an edge list would have."""
    first, comment = rows[0], page.commented_header
    titles = comment.cells if comment else COLUMNS
    titles = titles if titles[2:] else [*titles, "cost"]
    header = Row(first.number, titles[: len(first.cells)])
    if len(first.cells) > len(titles):
        raise unlike(first, "edges")
    if page.is_named:
        return header
    if re.search("[:→>]", first.text) or (not comment and is_grid([row.cells for row in rows])):
        raise unlike(first, "edges")
    if not any(is_number(row.cells[0]) for row in rows):
        if row := next((row for row in rows if any(map(is_number, row.cells[1:2]))), None):
            raise unlike(row, "edges")
    elif places:
        raise Misfit(places[0].number, Message("problem:place-or-edge"), inf)
    return header


def _add_positions(page: Page, reading: Reading, above: list[Row], width: int) -> None:
    """The rows above the edges are the places of all the states, or else titles."""
    listed, places = set(reading.fields["states"]), [row for row in above if is_place(row.cells)]
    if listed <= {row.cells[0] for row in places}:
        notes = [row.text for row in page.comments + page.titles if row.number < places[0].number]
        step = -1 if any(map(LATITUDE_FIRST.search, notes)) else 1
        at = {name: [n.replace(",", ".") for n in xy][::step] for _, (name, *xy), _, _ in places}
        reading.fields |= {"states": [*reading.fields["states"], *at], "positions": at}
        return
    for row in above:
        if len(row.cells) == width and listed.issuperset(row.cells[:2]):
            raise Misfit(row.number, Message("problem:title-or-edge"), inf)


def _from_networkx(page: Page) -> Reading:
    """Reads lines of `S A {'weight': 2}`."""
    from grader.problems import networks

    reading = Reading()
    with fitting(0, reach=inf):
        reading.fields |= networks.read("edgelist", [row.text for row in page.rows])
    reading.edges = reading.fields.pop("edges")
    reading.lines = [row.number for row in page.rows[: len(reading.edges)]]
    return reading


def counted(page: Page) -> Reading:
    """Reads what online judges use: two counts, the edges, and perhaps a start and a goal."""
    first, *rows = page.rows
    comment = page.commented_header
    is_labelled = page.header or (comment and len(comment.cells) == len(first.cells))
    is_counts = len(first.cells) in (2, 3) and all(n.isdecimal() and not n[9:] for n in first.cells)
    if not is_counts or (is_labelled and not page.is_named):
        raise unlike(first, "counted")
    most, count = map(int, first.cells[:2])
    ends = rows.pop().cells if len(rows) == count + 1 > 2 and len(rows[-1].cells) == 2 else []
    listed = {end for row in rows[:count] for end in row.cells[:2]}
    is_within = len(listed) <= most and all(float(s) <= most for s in listed if s.isdecimal())
    if not (rows and len(rows) == count and is_within):
        raise Misfit(first.number, Message("problem:miscounted", states=most, edges=count), 0)
    reading = columns.read(Row(0, COLUMNS[: max(2, len(rows[0].cells))]), rows, page.delimiter)
    reading.fields |= zip(("start", "goals"), ends, strict=False)
    return reading


def arrows(page: Page) -> Reading:
    """Reads the short form of a graph, over any number of lines."""
    reading = Reading()
    reading.fields = {"edges": reading.edges}
    for row in [*filter(_is_setting, page.titles), *page.rows]:
        if page.is_table or page.header or not (inline.EDGE.match(row.text) or _is_setting(row)):
            raise unlike(row, "arrows")
        # `S -> A B, G` fails here too, but the adjacency list has more to say of it.
        with fitting(row.number, reach=row.number - 0.25):
            inline.extend(reading.fields, row.text)
            for edge in reading.edges[len(reading.lines) :]:
                edge[2] = values.cost(edge[2])
                reading.lines.append(row.number)
    with fitting(0, reach=page.rows[-1].number):
        inline.check_dead_ends(";".join(row.text for row in page.rows))
    return reading


def _is_setting(row: Row) -> bool:
    """True for `start S` or `undirected`, but not for the title "Undirected graph"."""
    keyword, *rest = re.split(r"[\s;]+", row.text.lower())
    return keyword in inline.KEYWORDS and "graph" not in rest
