"""A problem file's fields. The suffix, or else the content, says what the file is."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from grader.errors import Refusal
from grader.files import sheets
from grader.files.text import decode
from grader.problems import berkeley, formats, mazes, shapes
from grader.problems.values import Fields, unique

MAX_NESTING = 8
ADJLIST = re.compile(r"#.*\n# GMT ")
"""The heading that networkx writes."""
SUFFIX_LAYOUTS = {".adjlist": "adjlist", ".maze": "maze"}


def read(path: Path, layout: str | None = None) -> Fields:
    fields = _fields(sheets.read_bytes(path), path.suffix.lower(), layout)
    # With `states` there, a start or goal that the graph lacks is taken for a slip.
    has_edges = fields.get("kind", "graph") == "graph" and fields.get("edges") != []
    return {"states": [], **fields} if has_edges else fields


def _fields(data: bytes, suffix: str, layout: str | None) -> Fields:
    if data.startswith(sheets.ZIP):
        return _laid_out(sheets.parse_workbook(data).rows, True, layout)
    if not (text := decode(data).rstrip("\x1a")).strip():
        raise Refusal("problem:empty-file")
    is_table = suffix in (".csv", ".tsv")
    if name := formats.recognised(text):
        if name not in ("GraphML", "GEXF", "GML"):
            raise Refusal("problem:format-not-read", name=name)
        parse: Callable[[str], Fields] = partial(_networkx, name)
    elif suffix in PARSERS or (not is_table and text.lstrip().startswith(("{", "["))):
        parse = PARSERS.get(suffix, _json)
    else:
        implied = "adjlist" if ADJLIST.match(text) else SUFFIX_LAYOUTS.get(suffix)
        return _laid_out(text, is_table, implied if layout is None else layout)
    if layout is not None:
        raise Refusal("problem:has-no-layout")
    return parse(text)


def _laid_out(source: str | list[list[str]], is_table: bool, layout: str | None) -> Fields:
    from grader.problems import layouts

    return layouts.read(source, is_table, layout)


def _networkx(name: str, source: object) -> Fields:
    from grader.problems import networks

    return networks.read(name, source)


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
    ".json": _json,
    ".toml": _toml,
    ".lay": lambda text: {"kind": "maze", **mazes.parse_layout(text)},
    ".test": berkeley.parse,
}
