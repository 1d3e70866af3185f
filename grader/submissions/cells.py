"""The one place where a notebook, or a script that was exported from one, becomes cells."""

from __future__ import annotations

import re
from collections.abc import Mapping

from grader.harness.request import Cell
from grader.submissions.exports import exported_cells, is_export, text_of
from grader.submissions.notebooks import SUFFIX

WRITTEN = re.compile(
    r"\s*pass  # %%(?:write)?file[ \t]+(?P<appends>-a[ \t]+|--append[ \t]+)?"
    r"""["']?(?:\./)?(?P<path>[\w/]+\.py)\b"""
)
"""How a cell starts that is saved as a module, once `python_of` has been through it."""


def notebooks_among(sources: Mapping[str, bytes | str]) -> dict[str, list[Cell]]:
    found = {}
    for path, source in sources.items():
        if path.endswith(SUFFIX):
            own = (file for file in sources if file.startswith(f"{path}, "))
            cells = sorted(Cell(int(f.rpartition(" ")[2]), f, text_of(sources[f])) for f in own)
        elif path.endswith(".py") and is_export(source):
            cells = [cell._replace(is_exported=True) for cell in exported_cells(path, source)]
        else:
            continue
        found[path] = [_with_module(cell, sources) for cell in cells]
    return found


def _with_module(cell: Cell, sources: Mapping[str, bytes | str]) -> Cell:
    """A script writes no file when it is run, so the one that is handed in comes first."""
    magic = WRITTEN.match(cell.text)
    if not magic or (cell.is_exported and magic["path"] in sources):
        return cell
    module = magic["path"].removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    return cell._replace(module=module, appends=bool(magic["appends"]))
