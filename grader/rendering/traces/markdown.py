"""A trace as Markdown, with the tables that GitHub and Pandoc read."""

from __future__ import annotations

import re

from tabulate import tabulate

from grader.files.controls import printable
from grader.rendering.traces import layout
from grader.traces.model import Trace


def render(trace: Trace) -> str:
    title, *facts = map(_escaped, layout.heading(trace))
    blocks = [f"## {title}", *facts]
    for table in layout.tables(trace):
        blocks.append(f"### {table.title}")
        if table.rows:
            rows = [list(map(_escaped, row)) for row in table.rows]
            sides = ["right" if side == "r" else "left" for side in table.align]
            blocks.append(
                tabulate(rows, table.headers, "pipe", disable_numparse=True, colalign=sides)
            )
        if table.note:
            blocks.append(table.note)
    return "\n\n".join([*blocks, *map(_escaped, layout.result(trace))]) + "\n"


def _escaped(text: str) -> str:
    """No line starts with a user's text, so only inline markup and bare links can act."""
    return re.sub(r"[\\`*_\[\]<|&~$^@{]|:(?=\S)|(?<=www)\.", r"\\\g<0>", printable(text))
