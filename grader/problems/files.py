"""A problem file's fields. The suffix, or else the content, says what the file is."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from grader.errors import Refusal, at
from grader.files import sheets
from grader.files.text import decode
from grader.messages import Message
from grader.problems import berkeley, formats, inline, mazes, neighbours, shapes, strays, tables
from grader.problems.cells import is_number
from grader.problems.values import Fields, shown, unique

MAX_NESTING = 8
LISTING = re.compile(r"([^,;\t:：]{1,200}?)(?::|：|->|→)(.*)")
NO_LISTING = re.compile(r"<-|-->|[\s:>][\[{]|^[^:：>→]*[:：>→].*(?:->|→)")
"""Another sort of arrow, a list in brackets, or a second arrow."""
ARROW = re.compile(rf"({inline.BARE})\s*(?:->|→)\s*({inline.BARE})(?:\s+(\d+))?[,;]?")
COMMENTED = re.compile(r"""((?:[^"{]|"[^"]*"|\{[^}]*\})*?)\s#(?!\d)""")
"""A # begins no comment in quotes or braces, or in a name such as Gate #2."""
EDGELIST = re.compile(r"[^:{]+ \{.*\}$")
ADJLIST = re.compile(r"#.*\n# GMT ")
"""The heading that networkx writes."""
CS50_MAZE = re.compile(r"[#█\s]*(?:A[#█\s]*B|B[#█\s]*A)[#█\s]*")
DELIMITED = re.compile(r"\S*,|.*(?:[;\t|]|\D,|,\D)")
"""A comma between digits, after a space, is a decimal one."""


def read(path: Path) -> Fields:
    data = sheets.read_bytes(path)
    if data.startswith(sheets.ZIP):
        sheet = sheets.parse_workbook(data)
        fields = _checked(tables.parse(sheet), "\n".join(map(" ".join, sheet.rows)))
    elif not (text := decode(data).rstrip("\x1a")).strip():
        raise Refusal("problem:empty-file")
    elif name := formats.recognised(text):
        if name not in ("GraphML", "GEXF", "GML"):
            raise Refusal("problem:format-not-read", name=name)
        fields = _networkx(name, text)
    else:
        fields = PARSERS.get(path.suffix.lower(), _plain)(text)
    # With `states` there, a start or goal that the graph lacks is taken for a slip.
    has_edges = fields.get("kind", "graph") == "graph" and fields.get("edges") != []
    return {"states": [], **fields} if has_edges else fields


def _networkx(name: str, source: object) -> Fields:
    from grader.problems import networks

    return networks.read(name, source)


def _checked(fields: Fields, text: str) -> Fields:
    strays.check_ends(fields)
    return formats.as_noted(fields, text)


def _table(text: str) -> Fields:
    return _checked(tables.parse(sheets.parse_csv(text)), text)


def _layout(text: str) -> Fields:
    return {"kind": "maze", **mazes.parse_layout(text)}


def _maze(text: str) -> Fields:
    if CS50_MAZE.fullmatch(text):
        text = text.replace("A", "S").replace("B", "G")
    return _layout(text) if "%" in text and "P" in text else {"kind": "maze", "rows": text}


def _plain(text: str, is_adjlist: bool = False) -> Fields:
    if text.lstrip().startswith(("{", "[")):
        return _json(text)
    if len(text.split(maxsplit=sheets.MAX_CELLS)) > sheets.MAX_CELLS:
        raise Refusal("problem:too-many-words", most=sheets.MAX_CELLS)
    if mazes.is_drawing(text):
        return _maze(text)
    lines = list(map(_without_comment, text.splitlines()))
    return _checked(_graph(lines, is_adjlist or bool(ADJLIST.match(text))), text)


def _without_comment(line: str) -> str:
    if line.lstrip().startswith("#"):
        return ""
    return match[1] if "#" in line and (match := COMMENTED.match(line)) else line


def _graph(lines: list[str], is_adjlist: bool) -> Fields:
    said = {n: line.strip() for n, line in enumerate(lines, 1) if line.strip()}
    sample = list(said.values())[:100]
    if sample and formats.TITLE.fullmatch(sample[0]) and not all(map(inline.is_notation, sample)):
        title = min(said)
        del said[title], sample[0]
        lines = [""] * title + lines[title:]
    if _mostly(EDGELIST, sample):
        return _networkx("edgelist", list(said.values()))
    if sample and all(map(inline.is_notation, sample)) and not _lists_costs(sample):
        _check_arrows(said)
        return inline.parse(";".join(said.values()))
    if _mostly(LISTING, sample):
        return neighbours.parse([_listing(n, line) for n, line in said.items()])
    if _mostly(DELIMITED, sample):
        return tables.parse(sheets.parse_csv("\n".join(lines)))
    # Numbers beside states that are words are costs.
    numbered = any(is_number(line.split()[0]) for line in said.values())
    if is_adjlist and (numbered or not any(map(is_number, " ".join(lines).split()))):
        return _networkx("adjlist", list(said.values()))
    return tables.parse(sheets.Sheet([line.split() for line in lines]))


def _lists_costs(lines: list[str]) -> bool:
    """`S -> A(3)` and `S -> A: 3` are lines of an adjacency list."""
    return _mostly(ARROW, lines) and bool(strays.costed(inline.EDGE.findall(";".join(lines))))


def _check_arrows(said: dict[int, str]) -> None:
    """Among numbered states with one line each, `0 -> 1 2` is an adjacency list as well."""
    edges = {n: ARROW.fullmatch(line) for n, line in said.items() if inline.EDGE.match(line)}
    rows = {number: match.groups() for number, match in edges.items() if match}
    sources = {source for source, _, _ in rows.values()}
    lasts = [(number, target, last) for number, (_, target, last) in rows.items() if last]
    if not lasts or len(sources) < len(edges) or not any(map(is_number, sources)):
        return
    if all(last != target for _, target, last in lasts):
        number, _, last = lasts[0]
        with at(Message("problem:line", line=number)):
            raise Refusal("problem:arrow-cost-or-neighbour", cost=last)


def _mostly(pattern: re.Pattern[str], lines: list[str]) -> bool:
    return sum(bool(pattern.match(line)) for line in lines) * 2 > len(lines)


def _listing(number: int, line: str) -> neighbours.Listing:
    with at(place := Message("problem:line", line=number)):
        if not (match := LISTING.fullmatch(line)) or NO_LISTING.search(line):
            raise Refusal("problem:not-a-listing", line=shown(line))
        return place, match[1].strip(), match[2]


def _json(text: str) -> Fields:
    return _document(lambda: json.loads(text, object_pairs_hook=unique), "JSON")


def _toml(text: str) -> Fields:
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        import tomli as tomllib
    return _document(lambda: tomllib.loads(text), "TOML")


def _document(load: Callable[[], Any], language: str) -> Fields:
    too_deep = Refusal("problem:too-nested", most=MAX_NESTING)
    try:
        document = load()
    except ValueError as error:
        raise Refusal("problem:bad-syntax", language=language, error=str(error)) from None
    except RecursionError:
        raise too_deep from None
    level = [document]
    for _ in range(MAX_NESTING):
        level = [
            inner
            for outer in level
            if isinstance(outer, dict | list)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
        ]
    if any(isinstance(value, dict | list) for value in level):
        raise too_deep
    if not isinstance(document, dict):
        if _could_be_a_matrix(document):
            raise Refusal("problem:matrix-or-edges")
        return {"edges": document}
    if isinstance(nodes := document.get("nodes"), list) and any(isinstance(n, dict) for n in nodes):
        return _networkx("node-link JSON", document)
    return document if document.keys() & {"kind", *shapes.SHAPES} else {"adjacency": document}


def _could_be_a_matrix(rows: object) -> bool:
    return (
        isinstance(rows, list)
        and len(rows) > 1
        and all(
            isinstance(row, list) and len(row) == len(rows) and row[n] == 0
            for n, row in enumerate(rows)
        )
    )


PARSERS: dict[str, Callable[[str], Fields]] = {
    ".csv": _table,
    ".tsv": _table,
    ".adjlist": lambda text: _plain(text, is_adjlist=True),
    ".json": _json,
    ".toml": _toml,
    ".lay": _layout,
    ".maze": _maze,
    ".test": berkeley.parse,
}
