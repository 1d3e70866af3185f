"""Text for a terminal: 80 columns, wide characters aligned, and nothing that can act."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import zip_longest

from grader.files.controls import printable
from grader.messages import Text, worded

WIDTH = 80
_encodings = ["utf-8"]
"""The last is the one that text is being laid out for."""


@contextmanager
def on_screen() -> Iterator[None]:
    """Lays text out for the encoding of standard output. Elsewhere it is for a file, in UTF-8."""
    _encodings.append(sys.stdout.encoding)
    try:
        yield
    finally:
        _encodings.pop()


def paragraph(text: Text, indent: str = "", hanging: str = "") -> str:
    return "\n".join(_wrapped(_shown(worded(text)), WIDTH, indent, hanging, _ambiguous_width()))


def lines(texts: Sequence[str], indent: str = "") -> str:
    return "\n".join(paragraph(text, indent, "  ") for text in texts)


def table(
    headers: Sequence[str], rows: Iterable[Sequence[object]], align: str = "", indent: str = ""
) -> str:
    """`align` has an l or r for each column. The widest columns wrap until the table fits."""
    cells = [[_shown(str(cell)).strip() for cell in row] for row in (headers, *rows)]
    least = [_width(header) + 2 for header in cells[0]]
    widths = _widths(cells, least)
    for _ in range(sum(widths) + 2 * (len(widths) - 1) + len(indent) - WIDTH):
        roomy = [i for i, width in enumerate(widths) if width > least[i]]
        if not roomy:
            break
        widths[max(roomy, key=widths.__getitem__)] -= 1
    folded = [
        line for row in cells for line in zip_longest(*map(_folded, row, widths), fillvalue="")
    ]
    widths = _widths(folded, least)
    folded.insert(1, tuple("-" * width for width in widths))
    sides = align.ljust(len(headers))
    return "\n".join(
        indent + "  ".join(map(_padded, row, widths, sides)).rstrip() for row in folded
    )


def _widths(rows: Sequence[Sequence[str]], least: Sequence[int]) -> list[int]:
    return [max(low, *(_width(row[i]) for row in rows)) for i, low in enumerate(least)]


def _folded(cell: str, width: int) -> list[str]:
    return [cell] if _width(cell) <= width else _wrapped(cell, width, "", "", _ambiguous_width())


def _padded(cell: str, width: int, side: str) -> str:
    gap = " " * (width - _width(cell))
    return gap + cell if side == "r" else cell + gap


def _shown(text: str) -> str:
    """With an escape for each character that the encoding lacks, so that it is measured too."""
    return printable(text).encode(_encodings[-1], "backslashreplace").decode(_encodings[-1])


def _ambiguous_width() -> int:
    """A console in an East Asian encoding gives two columns to the likes of “, … and é."""
    return 2 if len("一".encode(_encodings[-1], "ignore")) == 2 else 1


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return wcswidth(text, ambiguous_width=_ambiguous_width())


def _wrapped(text: str, width: int, indent: str, hanging: str, ambiguous_width: int) -> list[str]:
    if text == text.strip() and _width(indent + text) <= width:
        return [indent + text] if text else []
    from wcwidth import wrap

    return wrap(
        text,
        width,
        initial_indent=indent,
        subsequent_indent=indent + hanging,
        break_on_hyphens=False,
        ambiguous_width=ambiguous_width,
    )
