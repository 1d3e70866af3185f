"""The words around a graph: its titles, its header, and what they say of its direction."""

from __future__ import annotations

import re
from itertools import takewhile

from grader.problems.cells import Reading, Row, is_place
from grader.problems.columns import roles
from grader.problems.inline import EDGE
from grader.problems.values import Fields

MAX_TITLES = 20
MAX_PLACES = 5000
LINK = re.compile(r'[^,;\t|]*(?::|->|→|"-)')
"""A line that begins so is no row of a table."""
JOINED = re.compile(r"[→>{]|[\w\"] ?- ?[\w\"]")
"""A line that holds this may be an edge, and so is no title."""
WORD = re.compile(r"[^\W\d]\w*")
STATE_COLUMNS = ("from", "state", "node", "vertex", "状态", "节点", "顶点")
TWO_WAY = re.compile(
    r"\b(?:(?:un|bi|not )-?direct(?:ed|ional)|two.?way|both (?:ways|directions))\b"
    r"|\bdirected\W+(?:false|no)\b|无向|双向"
)
DIRECTION = re.compile(
    r"(?i)\W*(?:an? )?(?:(un)?directed(?: weighted)?(?: graph|\W*$)|(无)向图|有向图)"
)
"""A title that gives the direction. One of the groups matches if it is undirected."""


def split(rows: list[Row], is_table: bool) -> tuple[list[Row], Row | None, list[Row]]:
    """Returns the title rows, the header, and the rest. Coordinates may stand among the titles."""
    head = enumerate(rows[: MAX_TITLES + MAX_PLACES])
    candidates = [index for index, row in head if not is_place(row.cells)][: MAX_TITLES + 1]
    for index in candidates:
        if _is_header(header := rows[index], is_table):
            body = [row for row in rows[index + 1 :] if row.cells != header.cells]
            return rows[:index], header, body
    for index in candidates:  # A matrix has an empty corner.
        corner, *states = rows[index].cells
        if not corner and any(row.cells[0] in states for row in rows[index + 1 : index + 2]):
            return rows[:index], None, rows[index:]
    first = range(min(MAX_TITLES, len(rows) - 1))
    count = len(list(takewhile(lambda i: _is_title(rows[i], rows[i + 1 :], is_table), first)))
    return rows[:count], None, rows[count:]


def _is_header(row: Row, is_table: bool) -> bool:
    found = roles(row.cells)
    # Split at its spaces, "Roads from Arad to Sibiu" has the words of a header too.
    is_prose = row.cells == row.text.split() and found.count("") * 2 >= len(found) > 2
    if is_prose or (not is_table and LINK.match(row.text)):
        return False
    return {"from", "to"} <= set(found) or (len(found) > 1 and "neighbours" in found[:2])


def _is_title(row: Row, below: list[Row], is_table: bool) -> bool:
    """With no header, a title is one cell, or has neither the shape nor the words of the rows."""
    last = below[-1]
    is_listed = not is_table and bool(LINK.match(last.text) or EDGE.fullmatch(last.text))
    is_listing = ":" in row.text and any(LINK.match(other.text) for other in below)
    if not is_table and (is_listing or JOINED.search(row.text)):
        return False
    if DIRECTION.match(row.text) or (len(row.cells) == 1 and not is_listed):
        return True
    if is_table:
        is_unlike = any(len(row.cells) < len(other.cells) for other in below)
    else:
        is_unlike = is_listed or (row.width != last.width and len(row.cells) != len(last.cells))
    words = set(WORD.findall(row.text))
    # `SA 1` is an edge that lacks a space.
    is_prose = is_unlike and any(word[2:].isalpha() or not word.isascii() for word in words)
    return is_prose and all(words.isdisjoint(WORD.findall(other.text)) for other in below)


def commented_header(comments: list[Row], rows: list[Row]) -> Row | None:
    """Finds a comment above the edges such as `# to,from` or `# Columns: source target km`."""
    first = next((row for row in rows if not is_place(row.cells) or row.text[0].isdigit()), rows[0])
    for comment in reversed([comment for comment in comments if comment.number < first.number]):
        text = comment.text.rpartition(":")[2]
        found = roles(cells := re.findall(r"\w+", text))
        is_row = len(re.split("[,;\t]", text)) == len(cells) == len(first.cells)
        if set(found[:2]) == {"from", "to"} and not (all(found) or (is_row and cells[3:])):
            return comment._replace(cells=cells[:2])  # What follows is the cost, by any name.
        is_list = found[1:] == ["neighbours"] and cells[0].lower() in STATE_COLUMNS
        if is_list or ({"from", "to"} <= set(found) and (all(found) or is_row)):
            return comment._replace(cells=cells)
    return None


def direction(text: str, reading: Reading) -> Fields:
    """Says whether the edges are directed, if the file does. None leaves it to the user."""
    text = text.lower()
    # The pattern is slow on a large file, and nearly every file lacks all three.
    if "directed" in reading.fields or not any(part in text for part in ("direct", "way", "向")):
        return {}
    mentions = list(filter(TWO_WAY.search, text.splitlines()))
    edges = set(map(tuple, reading.edges))
    if not mentions or all((other, one, cost) in edges for one, other, cost in edges):
        return {}  # Each way is written out already.
    said = map(DIRECTION.match, mentions)
    return {"directed": False if all(match and any(match.groups()) for match in said) else None}
