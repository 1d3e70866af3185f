import io
import zipfile

import openpyxl
import pytest

from grader.errors import Refusal
from grader.files import sheets
from grader.files.sheets import read_rows
from grader.files.text import decode


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *[("甲,乙,3\n", name) for name in ("gbk", "utf-8", "utf-8-sig", "utf-16")],
        *[("S,∞,1\n", name) for name in ("utf-8", "utf-16")],
        ("姓名,学号\n王喆,1\n朱镕,2\n", "gbk"),
        ("from,to,cost\nKöln,Kiel,7\n", "cp1252"),
        ("José;Zoë;O’Neil\n", "cp1252"),
        ("%%%%\n%P.%\n%%%%\n", "utf-8"),
        ("", "utf-8"),
        *[
            ("def bfs(problem):\n    访问过 = set()\n" + "    pass\n" * 40, e)
            for e in ("gbk", "utf-8")
        ],
    ],
)
def test_short_texts_are_decoded(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("a,b\r\n\r\n1, 2\r\n", [["a", "b"], [], ["1", "2"]]),
        ("a;b\n1,5;2,5\n3,5;4,5\n", [["a", "b"], ["1,5", "2,5"], ["3,5", "4,5"]]),
        ("a\tb\nDoe, J\t2\n", [["a", "b"], ["Doe, J", "2"]]),
        ("sep=;\na,b;c\n", [[], ["a,b", "c"]]),
        ("a,b\n't Hart,O'\n", [["a", "b"], ["'t Hart", "O'"]]),
        ('a,b\n"x, ""y""\nz",2\n', [["a", "b"], ['x, "y"\nz', "2"]]),
        ("name\nA B\nC D\n", [["name"], ["A B"], ["C D"]]),
        ("", []),
        ("a\tb\nc, d\t\ne, f\t\n", [["a", "b"], ["c, d", ""], ["e, f", ""]]),
        ("a,b\t\nc,d\t\n", [["a", "b"], ["c", "d"]]),
        ("List, 2026\na;b\nc;d\n", [["List, 2026"], ["a", "b"], ["c", "d"]]),
        ("Title\na;b;c\nd;e\n", [["Title"], ["a", "b", "c"], ["d", "e"]]),
        ("S;A;1,5\nA;G;2,5\n", [["S", "A", "1,5"], ["A", "G", "2,5"]]),
    ],
)
def test_rows_keep_their_cells_and_positions(tmp_path, text, rows):
    (tmp_path / "t.csv").write_bytes(text.encode())
    assert read_rows(tmp_path / "t.csv") == rows


def test_a_workbook_is_read_past_its_cover_sheet(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = "About this file"
    data = book.create_sheet()
    data["B2"], data["C2"], data["B4"] = "007", 3.0, 1.5
    book.save(tmp_path / "t.xlsx")
    empty = ["", "", ""]
    assert read_rows(tmp_path / "t.xlsx") == [empty, ["", "007", "3"], empty, ["", "1.5", ""]]


def test_a_formula_is_read_by_its_saved_result_and_never_as_blank(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["a", "=1+1"])
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(Refusal, match="cell B1: the formula has no saved result"):
        read_rows(tmp_path / "t.xlsx")
    with (
        zipfile.ZipFile(tmp_path / "t.xlsx") as old,
        zipfile.ZipFile(tmp_path / "saved.xlsx", "w") as new,
    ):
        for name in old.namelist():
            part = old.read(name).replace(b"<v />", b"<v></v>")
            new.writestr(name, part.replace(b"<v></v>", b"<v>2</v>"))
    assert read_rows(tmp_path / "saved.xlsx") == [["a", "2"]]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b'a,b\n"1,2\n3,4\n', "row 2: a quote"),
        (b"a\0b\0", "not text"),
        (b"PK\x03\x04junk", "not a readable .xlsx"),
        (b"\xd0\xcf\x11\xe0junk", "old .xls"),
    ],
)
def test_a_damaged_file_is_refused_by_name(tmp_path, data, message):
    (tmp_path / "t.csv").write_bytes(data)
    with pytest.raises(Refusal, match=f"t.csv: .*{message}"):
        read_rows(tmp_path / "t.csv")


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_UNPACKED_BYTES", "MAX_CELLS"])
def test_each_limit_is_enforced(tmp_path, monkeypatch, limit):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active["J10"] = 1
    book.save(data)
    (tmp_path / "t.xlsx").write_bytes(data.getvalue())
    monkeypatch.setattr(sheets, limit, 50)
    with pytest.raises(Refusal, match="limit"):
        read_rows(tmp_path / "t.xlsx")
