import json
import subprocess
import sys

import pytest

import grader
from tests.cli import SOLUTIONS
from tests.homework import TELLING, homework, secrets_in, write


def test_importing_the_package_imports_nothing_else():
    code = "import sys; a = set(sys.modules); import grader; print(set(sys.modules) - a)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout == "{'grader'}\n"


def test_a_folder_is_not_graded_by_its_own_assignment(tmp_path, monkeypatch):
    monkeypatch.chdir(homework(tmp_path).parent)
    assert grader.grade_folder(".").max_score == grader.grade_folder(SOLUTIONS).score == 30


def test_a_report_is_the_students_unless_asked_otherwise(tmp_path):
    assignment = grader.load_assignment(homework(tmp_path / "hw"))
    report = grader.grade_folder(write(tmp_path / "work", TELLING), assignment)
    assert not report.passed
    assert not secrets_in(grader.render(report, "json"))


def test_a_problem_is_traced():
    trace = grader.trace_problem("ucs", "romania", goal="Bucharest")
    assert json.loads(grader.render(trace, "json"))["cost"] == trace.goal.g == 418
    with pytest.raises(grader.Refusal, match="no format 'junit'"):
        grader.render(trace, "junit")
