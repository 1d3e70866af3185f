"""Text files and spreadsheets, as people save them."""

from __future__ import annotations

import csv
import io
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grader.errors import Refusal

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

MAX_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 50_000_000
MAX_CELLS = 2_000_000
ENCODINGS = ["utf_8", "utf_16", "gb2312", "gb18030", "cp1252"]
ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Sheet:
    rows: list[list[str]]
    """Row n, as a spreadsheet numbers it, is at index n - 1. Cells are stripped."""
    delimiter: str = ""


def read_rows(path: Path) -> list[list[str]]:
    """The cells of a CSV, TSV or xlsx file. A refusal names the file."""
    try:
        return parse_rows(read_bytes(path))
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from None


def parse_rows(data: bytes) -> list[list[str]]:
    return (parse_workbook(data) if data.startswith(ZIP) else parse_csv(read_text(data))).rows


def read_bytes(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise Refusal("not a file" if path.exists() else "no such file")
        if path.stat().st_size > MAX_BYTES:
            raise Refusal(f"the file is larger than the limit of {MAX_BYTES // 10**6} MB")
        data = path.read_bytes()
    except OSError as error:
        raise Refusal(f"cannot be read: {error.strerror}") from None
    if data.startswith(OLD_OFFICE):
        raise Refusal("this is an old .xls or a password-protected file; save it as .xlsx or CSV")
    return data


def read_text(data: bytes) -> str:
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=99, preemptive_behaviour=False)
    match = min(matches, key=_rank, default=None)
    if match is None or "\0" in str(match):
        raise Refusal("this is not text in a known encoding; save it as UTF-8")
    return str(match)


def _rank(match: CharsetMatch) -> tuple[bool, bool, float, str]:
    """The library's own order is made for prose, and misreads a few names among digits."""
    common_chinese = "gb2312" in match.could_be_from_charset
    return match.encoding != "utf_8", not common_chinese, match.chaos, match.encoding


def parse_csv(text: str) -> Sheet:
    if hint := re.match(r'"?sep=([,;\t|])"?(?=[\r\n])', text):
        text, delimiter = text[hint.end() :], hint[1]
    else:
        delimiter = _delimiter(text)
    if text.count(delimiter) + text.count("\n") + text.count("\r") > MAX_CELLS:
        raise _too_many_cells()
    rows: list[list[str]] = []
    lines = io.StringIO(text, newline="")
    try:
        for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True):
            rows.append([cell.strip() for cell in row])
    except csv.Error as error:
        raise Refusal(f"row {len(rows) + 1}: a quote is misplaced or unclosed ({error})") from None
    return Sheet(rows, delimiter)


def _delimiter(text: str) -> str:
    from clevercsv.consistency import ConsistencyDetector

    sample = "\n".join([line[:200] for line in text[:100_000].splitlines() if line.strip()][:30])
    # Only the delimiter is guessed: an apostrophe in a name must never count as a quote.
    sample = re.sub(r"""["][^"\n]*["]|[^\w\s,;|.]""", "x", sample)
    dialect = ConsistencyDetector().detect(sample, delimiters=[",", ";", "\t", "|"])
    return str((dialect and dialect.delimiter) or ",")


def parse_workbook(data: bytes) -> Sheet:
    """The first visible worksheet that holds a table, since a cover sheet may come before it."""
    import zipfile

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise Refusal(f"it unpacks to over the limit of {MAX_UNPACKED_BYTES // 10**6} MB")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            fullest: list[list[str]] = []
            for rows in (_rows(*pair) for pair in _worksheets(data)):
                if any(sum(map(bool, row)) > 1 for row in rows):
                    return Sheet(rows)
                fullest = max(fullest, rows, key=len)
            return Sheet(fullest)
    except Refusal:
        raise
    except Exception:  # openpyxl has no error type of its own for a damaged file.
        raise Refusal("not a readable .xlsx workbook; save it again as .xlsx or CSV") from None


def _worksheets(data: bytes) -> Iterator[tuple[Any, Any]]:
    """Each visible worksheet twice: as typed, and with formulas replaced by their results."""
    from openpyxl import load_workbook

    typed, saved = (
        load_workbook(io.BytesIO(data), read_only=True, data_only=results).worksheets
        for results in (False, True)
    )
    return (pair for pair in zip(typed, saved, strict=True) if pair[0].sheet_state == "visible")


def _rows(typed: Any, saved: Any) -> list[list[str]]:
    rows: list[list[str]] = []
    formulas = []
    width = 1
    typed.reset_dimensions()  # Some programs record the size wrongly.
    for row in typed.rows:
        rows.append([_text(cell.value) for cell in row])
        formulas += [cell for cell in row if cell.data_type == "f"]
        width = max(width, len(row))
        if width * len(rows) > MAX_CELLS:
            raise _too_many_cells()
    if formulas:
        saved.reset_dimensions()
        results = list(saved.rows)
        for cell in formulas:
            result = results[cell.row - 1][cell.column - 1]
            if result.value is None and result.data_type == "n":
                raise Refusal(
                    f"cell {cell.coordinate}: the formula has no saved result; "
                    "open the file in a spreadsheet program and save it"
                )
            rows[cell.row - 1][cell.column - 1] = _text(result.value)
    return [row + [""] * (width - len(row)) for row in rows]


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value).strip()


def _too_many_cells() -> Refusal:
    return Refusal(f"the table has more than the limit of {MAX_CELLS:,} cells")
