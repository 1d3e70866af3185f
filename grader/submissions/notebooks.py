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
PYTHON_CELLS = ("time", "timeit", "capture", "prun", "writefile")
"""The cell magics whose body is Python."""
MAGIC = re.compile(r"([ \t]*)(?:[%!]{1,2}[A-Za-z./].*|\w+ *= *[%!][A-Za-z].*|\?.*|[\w.]+\?\??\s*)")


def notebook_source(data: bytes) -> bytes:
    """Empty if this is no notebook."""
    try:
        cells = json.loads(data)["cells"]
        code = ("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
        return joined(enumerate(code, 1))
    except (ValueError, TypeError, KeyError, RecursionError):
        return b""


def joined(cells: Iterable[tuple[int, str]]) -> bytes:
    return b"".join(
        b"%b%d\n%b" % (MARK, number, _python(cell).encode(errors="replace"))
        for number, cell in cells
    )


def cell_files(path: str, source: bytes) -> Iterator[tuple[str, bytes]]:
    """Each cell as a file of its own, whose name tells a student where it is."""
    for part in source.split(MARK)[1:]:
        number, _, code = part.partition(b"\n")
        yield f"{path}, cell {number.decode(errors='replace')}", code


def _python(cell: str) -> str:
    """Magics and shell commands become `pass`, so that every line keeps its number."""
    magic = re.match(r"\s*%%(\w+)", cell)
    if magic and magic[1] not in PYTHON_CELLS:
        return ""
    lines = cell.replace("\x0c", " ").split("\n")
    return "\n".join(f"{m[1]}pass" if (m := MAGIC.fullmatch(line)) else line for line in lines)
