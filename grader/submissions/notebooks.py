"""The Python in a Jupyter notebook, cell by cell."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator

SUFFIX = ".ipynb"
MOST_BYTES = 50 * 2**20
"""With its pictures, which are dropped."""
MARK = b"\n# \x0c cell "
"""Starts each cell in a notebook's source, so that the source can travel as one file."""
PYTHON_CELLS = ("time", "timeit", "capture", "prun", "writefile", "file")
"""The cell magics whose body is Python."""
TARGET = r"[\w.,()\[\] \t]{1,200}=[ \t]*"
TIMED = re.compile(rf"([ \t]*(?:{TARGET})?)%time[ \t]+(?=\S)")
"""What follows it is Python, whose result is kept."""
RUN = re.compile(r"(?m)%run[ \t]+(?:-i[ \t]+)?(?:\./)?([^\W\d]\w*)(?:\.py)?[ \t]*$")
MAGIC = re.compile(
    rf"(?m)([ \t]*)(?:(?:[%!?]|{TARGET}[%!]|(?:pip3?|conda) install )(?:\\\n|.)*"
    r"|[\w.*\[\]]{1,200}\?\??[ \t]*$)"
)
TOKEN = re.compile(
    r"""(\'{3}|\"{3})(?:\\[\s\S]?|[^\\])*?(?:\1|\Z)"""
    r"""|(['"])(?:\\[\s\S]?|[^\\\n])*?(?:\2|$)|#.*|\\\n|[][(){}\n]""",
    re.MULTILINE,
)
"""Strings, comments, brackets and the ends of lines: enough to tell where a statement starts."""
NEVER_IN_BRACKETS = re.compile(r"(?:def|class|import|from [\w.]+ import) |# In\[")


def notebook_source(data: bytes) -> bytes:
    """Empty if this is no notebook."""
    return joined(enumerate(_cells(data, is_code=True), 1))


def notebook_text(data: bytes) -> bytes:
    """Gives the cells that are not code, such as Markdown."""
    return "\n".join(_cells(data, is_code=False)).encode(errors="replace")


def _cells(data: bytes, is_code: bool) -> list[str]:
    try:
        cells = json.loads(data)["cells"]
        return ["".join(c["source"]) for c in cells if (c["cell_type"] == "code") == is_code]
    except (ValueError, TypeError, KeyError, RecursionError):
        return []


def joined(cells: Iterable[tuple[int, str]]) -> bytes:
    return b"".join(
        b"%b%d\n%b" % (MARK, number, python_of(cell).encode(errors="replace"))
        for number, cell in cells
    )


def cell_files(path: str, source: bytes) -> Iterator[tuple[str, bytes]]:
    """Each cell as a file of its own, whose name tells a student where it is."""
    for part in source.split(MARK)[1:]:
        number, _, code = part.partition(b"\n")
        yield f"{path}, cell {number.decode(errors='replace')}", code


def python_of(cell: str) -> str:
    """Most magics and all shell commands are left out. Every line keeps its number."""
    magic = re.match(r"\s*%%(\w+)", cell)
    if magic and magic[1] not in PYTHON_CELLS:
        return ""
    cell = cell.replace("\x0c", " ").replace("\r\n", "\n")
    # IPython takes the first line's indent off every line.
    if indent := re.match(r"(?:[ \t]*\n)*([ \t]+)[^\s#]", cell):
        cell = re.sub(f"(?m)^{indent[1]}", "", cell)
    parts, start = [], 0
    while start < len(cell):
        if timed := TIMED.match(cell, start):
            parts.append(timed[1])
            start = timed.end()
        elif script := RUN.match(cell, start):
            parts.append(f"from {script[1]} import *")
            start = script.end()
        elif magic := MAGIC.match(cell, start):
            kept = "  # " + magic[0].split("\n")[0] if magic[0].startswith("%%") else ""
            filler = "pass" if magic[1] or kept else ""  # only a block needs a statement
            parts.append(f"{magic[1]}{filler}{kept}" + "\n" * magic[0].count("\n"))
            start = magic.end()
        end = end_of_statement(cell, start)
        parts.append(cell[start:end])
        start = end
    return "".join(parts)


def end_of_statement(cell: str, start: int) -> int:
    """Inside brackets or a string, a line that starts with `%` or `!=` is still Python."""
    depth = 0
    for token in TOKEN.finditer(cell, start):
        depth += (token[0] in ("(", "[", "{")) - (token[0] in (")", "]", "}"))
        if token[0] == "\n" and (depth <= 0 or NEVER_IN_BRACKETS.match(cell, token.end())):
            return token.end()
    return len(cell)
