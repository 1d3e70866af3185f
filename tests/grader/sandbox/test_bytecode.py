"""A large file that is sent again and again is compiled once, and behaves as it did before."""

import pytest

from grader.sandbox.bytecode import SIZES, USES, Compiler
from grader.sandbox.requests import request_for
from tests.grader.sandbox.jobs import job, run

PADDING = "#" * SIZES.start + "\n"
CALLER = """
import course
from exercises import Node

def bfs(problem, trace):
    return Node(course.word())
"""
SHUFFLED = "def word(): return ' '.join(x for x in {'d', 'North', 'c', 'South', 'b', 'East', 'a'})"


def records(runner, source, times=USES + 2):
    files = {"course.py": PADDING + source}
    return [run(runner, CALLER, files=files)[0] for _ in range(times)]


@pytest.mark.parametrize("source", [SHUFFLED, "def word(): return 1 / 0", "def word(:"])
def test_the_record_is_the_same_before_and_after(runner, source):
    first, *later = records(runner, source)
    assert later == [first] * len(later)
    assert "path" in first or first["fault"]["file"] == "course.py"


def test_a_file_that_differs_by_a_byte_gets_its_own_code(runner):
    assert records(runner, "def word(): return 'a'")[-1]["path"] == ["a"]
    assert records(runner, "def word(): return 'b'", 1)[0]["path"] == ["b"]


def test_compiling_runs_none_of_the_file(runner):
    request = request_for(job(CALLER, files={"course.py": PADDING + "raise SystemExit"}))
    compiler = Compiler(runner._factory)
    sent = [compiler.with_bytecode(request).bytecode["course.py"] for _ in range(USES)]
    assert not any(sent[:-1])
    assert b"SystemExit" in sent[-1]
