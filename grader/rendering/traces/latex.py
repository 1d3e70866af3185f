"""A trace as LaTeX to `\\input`. Its tables break across pages, with the longtable package."""

from __future__ import annotations

from collections.abc import Sequence

from grader.files.controls import printable
from grader.rendering.traces import layout
from grader.traces.model import Trace

ESCAPES = str.maketrans(
    {
        **{char: f"\\{char}" for char in "&%$#_{}"},
        # After a row's \\, a bracket or a star would be read as its argument.
        **{char: f"{{{char}}}" for char in "[]*`"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)
LISTS = ("open", "closed", "remarks")
"""The columns whose cells wrap."""


def render(trace: Trace) -> str:
    title, *facts = map(_escaped, layout.heading(trace))
    blocks = [r"% Needs \usepackage{longtable}", rf"\subsection*{{{title}}}", *facts]
    for table in layout.tables(trace):
        blocks.append(rf"\subsubsection*{{{table.title}}}")
        blocks += filter(None, [_table(table) if table.rows else None, table.note])
    return "\n\n".join([*blocks, *map(_escaped, layout.result(trace))]) + "\n"


def _table(table: layout.TraceTable) -> str:
    share = 0.64 / max(1, sum(column in LISTS for column in table.columns))
    columns = "".join(
        rf"p{{{share}\linewidth}}" if column in LISTS else side
        for column, side in zip(table.columns, table.align, strict=True)
    )
    head = [rf"\begin{{longtable}}{{{columns}}}", r"\hline", _row(table.headers), r"\hline\endhead"]
    return "\n".join([*head, *map(_row, table.rows), r"\hline", r"\end{longtable}"])


def _row(cells: Sequence[str]) -> str:
    return " & ".join(map(_escaped, cells)) + r" \\"


def _escaped(text: str) -> str:
    return printable(text).translate(ESCAPES).replace("--", "-{}-")
