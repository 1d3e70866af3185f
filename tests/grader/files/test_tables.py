import csv
import io

import openpyxl
import pytest

from grader.files.tables import csv_bytes, xlsx_bytes

FORMULAS = ["=1+1", "+1", "-1", "@A1", "＝1", " =1", "\t=1", "\r=1", "x;=1", 'x";"=1', "x,=1"]


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("text", FORMULAS)
def test_no_csv_cell_is_a_formula(text, separator):
    data = csv_bytes([[text, 1]]).decode("utf-8-sig")
    (row,) = csv.reader(io.StringIO(data), delimiter=separator)
    assert not any(cell.strip().startswith(tuple("=+-@＝")) for cell in row)


def test_csv_has_a_byte_order_mark_plain_numbers_and_blanks():
    data = csv_bytes([["学生甲", 30.0, 0.1 + 0.2, 0, None]])
    assert data == "\ufeff学生甲,30,0.3,0,\r\n".encode()


def test_xlsx_keeps_text_as_text_and_numbers_as_numbers():
    row = ["=1+1", "007", "学生甲", "a\x1b[2J", "<r>&</r>", None, 6.5]
    sheet = openpyxl.load_workbook(io.BytesIO(xlsx_bytes([row]))).active
    assert [c.value for c in sheet[1]] == [*row[:3], "a\\x1b[2J", "<r>&</r> ", None, 6.5]
    assert sheet["A1"].data_type == "s"
