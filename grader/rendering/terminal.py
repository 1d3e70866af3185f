"""Text for a terminal: 80 columns, wide characters aligned, and nothing that can act."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tabulate import tabulate
from wcwidth import wcswidth, wrap

from grader.files.controls import printable

WIDTH = 80


def paragraph(text: str, indent: str = "", hanging: str = "") -> str:
    wrapped = wrap(
        printable(text),
        WIDTH,
        initial_indent=indent,
        subsequent_indent=indent + hanging,
        break_on_hyphens=False,
    )
    return "\n".join(wrapped)


def lines(texts: Sequence[str], indent: str = "") -> str:
    return "\n".join(paragraph(text, indent, "  ") for text in texts)


def table(
    headers: Sequence[str], rows: Iterable[Sequence[object]], align: str = "", indent: str = ""
) -> str:
    """`align` has an l or r for each column. The widest columns wrap until the table fits."""
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    least = [wcswidth(header) + 2 for header in headers]
    widths = [max([low, *(wcswidth(row[i]) for row in cells)]) for i, low in enumerate(least)]
    for _ in range(sum(widths) + 2 * (len(widths) - 1) + len(indent) - WIDTH):
        roomy = [i for i, width in enumerate(widths) if width > least[i]]
        if not roomy:
            break
        widths[max(roomy, key=widths.__getitem__)] -= 1
    wrapped = [list(map(_folded, row, widths)) for row in cells]
    sides = ["right" if side == "r" else "left" for side in align.ljust(len(headers))]
    text = tabulate(wrapped, headers, disable_numparse=True, colalign=sides if cells else None)
    return "\n".join(indent + line.rstrip() for line in text.split("\n"))


def _folded(cell: str, width: int) -> str:
    if wcswidth(cell) <= width:
        return cell
    return "\n".join(wrap(cell, width, break_on_hyphens=False))
