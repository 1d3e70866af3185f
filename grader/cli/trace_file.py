"""Reads one file, whichever kind of trace it holds, and checks it."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from grader.errors import Refusal
from grader.files import sheets
from grader.files.text import decode
from grader.rendering.traces.findings import check_text
from grader.traces import event_table, written
from grader.traces.checking import check
from grader.traces.choosing import Options, choose, remarks
from grader.traces.model import Setting, make_trace

MOST_BYTES = 100_000_000


def verify_file(path: Path, options: Options) -> tuple[str, bool]:
    """What to tell the user, and whether the trace is right."""
    if os.path.isfile(path) and path.stat().st_size > MOST_BYTES:
        raise Refusal("verify:too-large", megabytes=MOST_BYTES // 10**6)
    # The JSON of a long search is larger than any spreadsheet may be.
    is_json = path.suffix.lower() == ".json" and os.path.isfile(path)
    data = path.read_bytes() if is_json else sheets.read_bytes(path)
    if data.startswith(sheets.ZIP):
        return _verify_rows(sheets.parse_workbook(data).rows, options)
    if not (text := decode(data)).strip():
        raise Refusal("verify:empty")
    if is_json or text.lstrip().startswith(("{", "[")):
        document = written.parse("trace", text)
        return _verify(choose(options, document), document, options)
    return _verify_rows(sheets.parse_csv(text).rows, options)


def _verify(setting: Setting, document: Mapping[str, Any], options: Options) -> tuple[str, bool]:
    checked = check(setting, document)
    text = check_text(setting, checked, remarks(options, document, setting))
    return text, checked.difference is None


def _verify_rows(rows: list[list[str]], options: Options) -> tuple[str, bool]:
    if (top := event_table.header_row(rows)) is None:
        from grader.worksheets.marks import mark_own_table

        return mark_own_table(rows, options)
    setting = choose(options)
    is_altered = any("'" in cell or "\\" in cell or " " in cell for row in rows for cell in row)
    states = {node.state for node in make_trace(setting).search.nodes} if is_altered else ()
    return _verify(
        setting, event_table.read(rows, top, states, setting.algorithm.has_costs), options
    )
