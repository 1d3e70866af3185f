"""Lines wrap and tables align by the room that they take on the screen."""

import os
import re
import subprocess

import pytest
from wcwidth import wcswidth

from grader.terminal import paragraph, table
from tests.cli import GRADE

GRAPH = "graph:起点-é, 起点-B, é-终点; start 起点; goal 终点"


@pytest.mark.parametrize("shift", range(8))
def test_chinese_breaks_between_letters_but_not_before_closing_marks(shift):
    text = "x" * shift + "把节点（起点）放入OPEN表，然后“扩展”它。" * 12
    lines = paragraph(text).split("\n")
    assert "".join(lines) == text
    assert all(70 < wcswidth(line) <= 80 for line in lines[:-1])
    assert not any(line[0] in "，。）”" or line[-1] in "（“" for line in lines)


def test_a_wide_cell_wraps_in_its_column():
    lines = table(["编号", "说明"], [[1, "很长" * 30]], "r").split("\n")
    assert [wcswidth(line) for line in lines] == [12, 80, 80, 56]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("encoding", ["gbk", "cp1252"])
def test_tables_align_on_a_console_that_is_not_unicode(encoding, language):
    """In these encodings a character takes one column for each of its bytes."""
    done = subprocess.run(
        [GRADE, "trace", "bfs", GRAPH, "--lang", language],
        env={**os.environ, "PYTHONIOENCODING": encoding},
        capture_output=True,
        check=True,
    )
    tables = re.findall(rb"(.*\n)( *-+  [- ]+\r?\n)((?:.*\S.*\n)+)", done.stdout)
    assert len(tables) == 3
    for header, rule, body in tables:
        gaps = [gap.span() for gap in re.finditer(rb"(?<=-)  ", rule)]
        for line in (header, *body.splitlines()):
            assert all(not line[start:end].strip() for start, end in gaps), line
            assert len(line.rstrip()) <= len(rule.rstrip())
