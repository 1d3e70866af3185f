"""A trace as LaTeX that compiles alone, and can be `\\input` too. Its tables break across pages."""

from __future__ import annotations

import re
from collections.abc import Sequence
from math import ceil

from wcwidth import wcswidth

from grader.files.controls import printable
from grader.messages import say
from grader.rendering.traces import layout
from grader.traces.model import Trace

ESCAPES = str.maketrans(
    {
        **{char: f"\\{char}" for char in "&%$#_{}"},
        # After the end of a row, a bracket or a star would be read as its argument.
        **{char: f"{{{char}}}" for char in "[]*`"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)
LINE = 345
"""The points in a line of the article class. A wider page stretches the columns."""
LETTER = 5.6
PADDING = 12

# Once a document has begun, \documentclass and \usepackage are the same error message.
OPENING = r"""\ifx\documentclass\usepackage
  \def\stepgradeend{}
\else
  \documentclass{article}
  \usepackage{longtable}
%s
\fi
\begingroup\raggedright\tracinglostchars=3"""
PLAIN = r"""  \def\stepgradeend{\end{document}}
  \begin{document}"""
CHINESE = r"""  \ifdefined\Umathcode
    \usepackage{ctex}
    \def\stepgradeend{\end{document}}
    \begin{document}
  \else
    \usepackage{CJKutf8}
    \def\stepgradeend{\clearpage\end{CJK}\end{document}}
    \begin{document}\begin{CJK}{UTF8}{gbsn}
  \fi"""
CLOSING = r"\endgroup\stepgradeend"


def render(trace: Trace) -> str:
    title, *facts = map(_escaped, layout.heading(trace))
    blocks = [rf"\subsection*{{{title}}}", *facts]
    for table in layout.tables(trace):
        blocks.append(rf"\subsubsection*{{{_escaped(table.title)}}}")
        blocks += filter(None, [_table(table) if table.rows else None, _escaped(table.note or "")])
    body = "\n\n".join([*blocks, *map(_escaped, layout.result(trace))])
    is_chinese = any(wcswidth(letter) == 2 for letter in set(body))
    needs = say("layout:latex-needs-chinese" if is_chinese else "layout:latex-needs")
    return f"% {needs}\n{OPENING % (CHINESE if is_chinese else PLAIN)}\n\n{body}\n\n{CLOSING}\n"


def _table(table: layout.TraceTable) -> str:
    """Every column has a set width, so that one run of LaTeX aligns them."""
    widths = _widths([table.headers, *table.rows])
    columns = "".join(rf"p{{\dimexpr{w / LINE:.3f}\linewidth-2\tabcolsep}}" for w in widths)
    header, *rows = (
        " & ".join(map(_cell, cells, table.align, widths)) + r" \tabularnewline"
        for cells in (table.headers, *table.rows)
    )
    head = [rf"\begin{{longtable}}{{{columns}}}", r"\hline", header, r"\hline\endhead"]
    return "\n".join([*head, *rows, r"\hline", r"\end{longtable}"])


def _widths(rows: Sequence[Sequence[str]]) -> list[int]:
    """A narrow column is as wide as its cells. The others share what is left, and wrap."""
    natural = [ceil(max(map(_width, column))) + PADDING for column in zip(*rows, strict=True)]
    room = LINE - 1
    wide = sorted(natural)
    while wide and wide[0] <= room // len(wide):
        room -= wide.pop(0)
    return [min(width, room // len(wide)) for width in natural] if wide else natural


def _width(text: str) -> float:
    """In points, on the wide side."""
    broad = sum(1 if letter in "MWm@%&" else 0.4 * letter.isupper() for letter in text)
    return LETTER * (wcswidth(printable(text)) + broad)


def _cell(text: str, side: str, width: int) -> str:
    """A word stays whole if it fits, in Chinese too."""
    words = [
        rf"\mbox{{{_escaped(word)}}}"
        if not word.isascii() and _width(word) <= width - PADDING
        else _escaped(word, width - PADDING)
        for word in text.split(" ")
    ]
    return " ".join([r"\raggedleft" if side == "r" else r"\raggedright", *words])


def _escaped(text: str, room: float = LINE) -> str:
    """A word that is wider than the room for it may break after any letter."""

    def breakable(word: re.Match[str]) -> str:
        glue = r"\hspace{0pt}" * (_width(word[0]) > room)
        return glue.join(letter.translate(ESCAPES) for letter in word[0])

    return re.sub(r"\S+", breakable, printable(text)).replace("--", "-{}-")
