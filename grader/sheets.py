"""Text files and spreadsheets, as people save them. Callers name the file in a refusal."""

from __future__ import annotations

import io
from pathlib import Path

from grader.errors import Refusal

MAX_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 100_000_000
MAX_CELLS = 2_000_000
ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "gb18030", "cp1252"]


def read_bytes(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise Refusal("not a file" if path.exists() else "no such file")
        if path.stat().st_size > MAX_BYTES:
            raise Refusal(f"the file is larger than the limit of {MAX_BYTES // 10**6} MB")
        return path.read_bytes()
    except OSError as error:
        raise Refusal(f"cannot be read: {error.strerror}") from None


def read_text(data: bytes) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=ENCODINGS).best()
    if match is None:
        raise Refusal("this is not text in a known encoding; save it as UTF-8")
    return str(match)


def read_rows(path: Path) -> list[list[str]]:
    """The cells of a CSV, TSV or xlsx file, stripped. Row n of the sheet is at index n - 1."""
    data = read_bytes(path)
    if path.suffix.lower() == ".xlsx":
        import openpyxl

        sheet = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets[
            0
        ]
        return [["" if c is None else str(c).strip() for c in row] for row in sheet.values]
    import clevercsv

    text = read_text(data)
    dialect = clevercsv.Detector().detect(text[:4000], delimiters=[",", ";", "\t"])
    rows = clevercsv.reader(io.StringIO(text, newline=""), dialect or "excel")
    return [[cell.strip() for cell in row] for row in rows]
