"""The spreadsheet that a student fills in."""

from __future__ import annotations

import io
from collections.abc import Iterator
from enum import Enum

from grader.files.tables import csv_bytes, workbook, write_text
from grader.worksheets import instructions
from grader.worksheets.key import Key, Worksheet

WIDTHS = (8, 10, 42, 32)
LINE_LENGTH = 85
LINE_HEIGHT = 15


class Line(Enum):
    FACT = "a label and its value"
    TITLE = "a title"
    PROSE = "a paragraph"
    HEADER = "a table's header"
    PASS = "a row to fill in"
    PATH = "the path to fill in"


def _lines(key: Key, worksheet: Worksheet, rows: int) -> Iterator[tuple[Line, list[str]]]:
    yield Line.TITLE, [key.title]
    yield Line.FACT, ["Name", worksheet.student.name or worksheet.student.label]
    yield Line.FACT, ["Sheet", worksheet.code]
    yield Line.FACT, ["Graph", worksheet.graph_text]
    yield Line.PROSE, [f"{instructions.GENERAL} Leave the lines above as they are."]
    for task in key.tasks:
        yield Line.PROSE, [""]
        yield Line.TITLE, [instructions.title(task)]
        yield Line.PROSE, [" ".join(instructions.rules(task))]
        yield Line.HEADER, list(instructions.HEADER)
        yield Line.PASS, instructions.first_row(task)
        yield from ((Line.PASS, [str(number), "", "", ""]) for number in range(1, rows + 1))
        yield Line.PATH, ["Path", ""]


def blank_csv(key: Key, worksheet: Worksheet, rows: int) -> bytes:
    width = len(WIDTHS)
    return csv_bytes([*cells, *[""] * width][:width] for _, cells in _lines(key, worksheet, rows))


def blank_xlsx(key: Key, worksheet: Worksheet, rows: int) -> bytes:
    data = io.BytesIO()
    with workbook(data) as book:
        sheet = book.add_worksheet("Worksheet")
        sheet.fit_to_pages(1, 0)
        # Cells are text, so that nothing typed turns into a date or a formula.
        plain = {"num_format": "@", "text_wrap": True, "valign": "top"}
        styles = {
            line: book.add_format(plain | extra)
            for line, extra in (
                (Line.FACT, {}),
                (Line.PROSE, {}),
                (Line.TITLE, {"bold": True}),
                (Line.HEADER, {"bold": True, "border": 1, "bg_color": "#E8ECF0"}),
                (Line.PASS, {"border": 1}),
                (Line.PATH, {"border": 1}),
            )
        }
        for x, width in enumerate(WIDTHS):
            sheet.set_column(x, x, width)
        sheet.ignore_errors({"number_stored_as_text": "A1:A200"})
        for y, (line, cells) in enumerate(_lines(key, worksheet, rows)):
            if len(cells) < len(WIDTHS):
                sheet.merge_range(y, len(cells) - 1, y, len(WIDTHS) - 1, "", styles[line])
                sheet.set_row(y, LINE_HEIGHT * (1 + len(cells[-1]) // LINE_LENGTH))
            for x, cell in enumerate(cells):
                write_text(sheet, y, x, cell, styles[line])
    return data.getvalue()
