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
from grader.problems import berkeley, inline, mazes, neighbours, shapes, tables
from grader.problems.values import Fields, shown, unique

MAX_NESTING = 8
LISTING = re.compile(r"([^,;\t:：]{1,200}?)(?::|：|->|→)(.*)")
DELIMITED = re.compile(r"\S*,|.*(?:[;\t|]|\D,|,\D)")
"""A comma between digits, after a space, is a decimal one."""


def read(path: Path) -> Fields:
    data = sheets.read_bytes(path)
    if data.startswith(sheets.ZIP):
        fields = tables.parse(sheets.parse_workbook(data))
    elif (text := decode(data).rstrip("\x1a")).strip():
        fields = PARSERS.get(path.suffix.lower(), _plain)(text)
    else:
        raise Refusal("problem:empty-file")
    # With `states` there, a start or goal that the graph lacks is taken for a slip.
    return {"states": [], **fields} if fields.get("kind", "graph") == "graph" else fields


def _table(text: str) -> Fields:
    return tables.parse(sheets.parse_csv(text))


def _layout(text: str) -> Fields:
    return {"kind": "maze", **mazes.parse_layout(text)}


def _maze(text: str) -> Fields:
    return _layout(text) if "%" in text and "P" in text else {"kind": "maze", "rows": text}


def _plain(text: str) -> Fields:
    if text.lstrip().startswith(("{", "[")):
        return _json(text)
    if len(text.split(maxsplit=sheets.MAX_CELLS)) > sheets.MAX_CELLS:
        raise Refusal("problem:too-many-words", most=sheets.MAX_CELLS)
    if mazes.is_drawing(text):
        return _maze(text)
    lines = ["" if line.lstrip().startswith("#") else line for line in text.splitlines()]
    said = [
        (Message("problem:line", line=n), line.strip())
        for n, line in enumerate(lines, 1)
        if line.strip()
    ]
    sample = [line for _, line in said[:100]]
    if sample and all(map(inline.is_notation, sample)):
        return inline.parse(";".join(line for _, line in said))
    if _mostly(LISTING, sample):
        return neighbours.parse([_listing(place, line) for place, line in said])
    if _mostly(DELIMITED, sample):
        return _table("\n".join(lines))
    return tables.parse(sheets.Sheet([line.split() for line in lines]))


def _mostly(pattern: re.Pattern[str], lines: list[str]) -> bool:
    return sum(bool(pattern.match(line)) for line in lines) * 2 > len(lines)


def _listing(place: Message, line: str) -> neighbours.Listing:
    with at(place):
        if not (match := LISTING.fullmatch(line)):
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
        return {"edges": document}
    return document if document.keys() & {"kind", *shapes.SHAPES} else {"adjacency": document}


PARSERS: dict[str, Callable[[str], Fields]] = {
    ".csv": _table,
    ".tsv": _table,
    ".json": _json,
    ".toml": _toml,
    ".lay": _layout,
    ".maze": _maze,
    ".test": berkeley.parse,
}
