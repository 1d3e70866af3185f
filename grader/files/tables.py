"""Tables of plain cells as CSV and xlsx files, in which text stays text."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import datetime

Cell = str | float | None

# An import that splits on semicolons opens a new cell after one, even inside quotes.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[-=+@＝＋－＠])""")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def _visible(text: str) -> str:
    """Spells out what would break a row or a workbook. Wide spaces in names are left alone."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def defused(text: str) -> str:
    return _FORMULA.sub(r"\1'", text)


def number(value: float) -> str:
    return f"{value:.4f}".rstrip("0").rstrip(".")


def csv_bytes(rows: Iterable[Sequence[Cell]]) -> bytes:
    """Give numbers as numbers: any text that a spreadsheet would compute gets an apostrophe."""
    return verbatim_csv_bytes([_text(cell) for cell in row] for row in rows)


def verbatim_csv_bytes(rows: Iterable[Sequence[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    # Without the byte order mark, Excel reads the file in the local code page.
    return text.getvalue().encode("utf-8-sig")


def xlsx_bytes(rows: Iterable[Sequence[Cell]]) -> bytes:
    """The first row is the header."""
    from xlsxwriter import Workbook

    data = io.BytesIO()
    with Workbook(data, {"in_memory": True}) as book:
        # A fixed date, so that equal grades give equal files.
        book.set_properties({"created": datetime(2000, 1, 1)})
        sheet, bold = book.add_worksheet("Grades"), book.add_format({"bold": True})
        sheet.freeze_panes(1, 1)
        sheet.set_column(0, 0, 28)
        for y, row in enumerate(rows):
            for x, cell in enumerate(row):
                if isinstance(cell, str) and cell:
                    sheet.write_string(y, x, _unmarked(_visible(cell)), None if y else bold)
                elif isinstance(cell, int | float):
                    sheet.write_number(y, x, cell)
    return data.getvalue()


def _unmarked(text: str) -> str:
    # XlsxWriter takes text of this shape for its own markup, and does not escape it.
    return f"{text} " if text.startswith("<r>") and text.endswith("</r>") else text


def _text(cell: Cell) -> str:
    if cell is None:
        return ""
    return defused(_visible(cell)) if isinstance(cell, str) else number(cell)
