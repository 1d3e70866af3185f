"""Finds the tables in a filled-in spreadsheet, wherever rows and columns have been added."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from grader.classroom.matching import squashed, words
from grader.errors import Refusal, at
from grader.messages import Message
from grader.worksheets.cells import CellReader
from reference.algorithms import ALGORITHMS
from reference.check.worksheet import WrittenRow

MOST_ROWS = 100
HEADERS = {
    "taken": re.compile(r"(node)?taken|node|state|current|expanded"),
    "OPEN": re.compile(r"open(afterwards|after|list|表)?"),
    "CLOSED": re.compile(r"closed(afterwards|after|list|表)?"),
}
PATH = re.compile(r"path\b\s*[:：=]?(.*)", re.IGNORECASE | re.DOTALL)
TITLE = re.compile(r"[^()]{12,}\(([\w-]+)\)")


@dataclass
class FilledTable:
    algorithm: str | None
    """What the title above it names."""
    columns: Sequence[int]
    width: int
    rows: list[tuple[int, Sequence[str]]] = field(default_factory=list)
    path: tuple[int, str] = (0, "")
    """Rows and path come with their row numbers."""

    def read(self, reader: CellReader) -> tuple[list[WrittenRow], list[str] | None]:
        rows: list[WrittenRow] = []
        for number, cells in self.rows:
            with at(Message("filled:row", row=number)):
                row = self._row(cells, reader)
            # Row 0 shows only the start in OPEN.
            if row.taken or row.closed or (row.open and (rows or len(row.open) > 1)):
                rows.append(row)
            if len(rows) > MOST_ROWS:
                raise Refusal("filled:too-many-rows", most=MOST_ROWS)
        # CLOSED may be written as the textbook has it: one new node on each line.
        if all(list(row.closed) == [row.taken] for row in rows):
            rows = [replace(r, closed=[e.taken for e in rows[:n]]) for n, r in enumerate(rows, 1)]
        with at(Message("filled:row", row=self.path[0])):
            return rows, reader.path(self.path[1])

    def _row(self, cells: Sequence[str], reader: CellReader) -> WrittenRow:
        if any(cells[self.width :]):
            raise Refusal("filled:too-many-cells")
        taken, waiting, closed = (cells[x] if x < len(cells) else "" for x in self.columns)
        with at(Message("filled:taken-column")):
            if len(names := reader.names_in(taken)) > 1:
                raise Refusal("filled:several-taken", cell=taken[:40])
        with at("OPEN"):
            entries = reader.entries(waiting)
        with at("CLOSED"):
            return WrittenRow(names[0] if names else "", entries, reader.names_in(closed))


def find_tables(rows: Sequence[Sequence[str]]) -> list[FilledTable]:
    tables: list[FilledTable] = []
    current = algorithm = None
    for number, cells in enumerate(rows, 1):
        filled = [cell for cell in cells if cell]
        if not filled:
            continue
        if (title := TITLE.fullmatch(filled[0])) and title[1].lower() in ALGORITHMS:
            current, algorithm = None, title[1].lower()
        elif columns := _columns(cells):
            width = max(x for x, cell in enumerate(cells) if cell) + 1
            current, algorithm = FilledTable(algorithm, columns, width), None
            tables.append(current)
        elif current and any(map(PATH.fullmatch, filled)):
            current.path, current = (number, _path(current, cells)), None
        elif current:
            current.rows.append((number, cells))
    return tables


def fact(rows: Sequence[Sequence[str]], label: str) -> list[str]:
    """The words after a label such as Sheet or Graph, above the tables."""
    lines = (words(" ".join(cells)) for cells in rows[:30])
    return next((line[1:] for line in lines if line[:1] == [label]), [])


def _path(table: FilledTable, cells: Sequence[str]) -> str:
    """The row without its label, and without remarks in a column of the student's own."""
    texts = [match[1] if (match := PATH.fullmatch(cell)) else cell for cell in cells]
    ours = [text for x, text in enumerate(texts) if x in table.columns or x >= table.width]
    return " ".join(ours).strip() or " ".join(texts).strip()


def _columns(cells: Sequence[str]) -> list[int] | None:
    heads = [squashed(cell[:40]) for cell in cells]
    found = [[x for x, head in enumerate(heads) if p.fullmatch(head)] for p in HEADERS.values()]
    return [places[0] for places in found] if all(found) else None
