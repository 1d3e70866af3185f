"""A trace for the terminal."""

from __future__ import annotations

from grader.rendering.traces import layout
from grader.terminal import lines, paragraph, table
from grader.traces.model import Trace


def render(trace: Trace) -> str:
    blocks = [lines(layout.heading(trace))]
    for each in layout.tables(trace):
        body = [table(each.headers, each.rows, each.align, "  ")] if each.rows else []
        note = [paragraph(each.note, "  ")] if each.note else []
        blocks.append("\n".join([each.title, *body, *note]))
    return "\n\n".join([*blocks, lines(layout.result(trace))]) + "\n"
