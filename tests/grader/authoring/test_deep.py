"""The built-in deep cases, tried on slips that no small case shows."""

import shlex
from dataclasses import replace
from pathlib import Path

import pytest

from grader.authoring.loading import load_assignment
from grader.grading.pipeline import Grader
from grader.problems import notation, read_problem
from grader.sandbox.runner import Runner
from grader.submissions.model import Submission
from tests.cli import SOLUTIONS, grade

NEW = "if state not in reached:"
FALSY = ("bfs", NEW, "if state and state not in reached:")
GIVES_UP = ("bfs", "while open:", "while open and len(closed) < 1000:")


def edited(name, old, new):
    source = (SOLUTIONS / f"{name}.py").read_text()
    assert old in source
    return source.replace(old, new)


@pytest.fixture(scope="module")
def graded():
    def graded(name, old, new):
        assignment = load_assignment("graph-search" if "_" in name else "blind-search")
        chosen = tuple(each for each in assignment.exercises if each.function == name)
        files = {
            f"{name}.py": edited(name, old, new).encode(),
            "labelled_tree.py": (SOLUTIONS / "labelled_tree.py").read_bytes(),
        }
        grader = Grader(replace(assignment, exercises=chosen), runner)
        return grader.grade(Submission(files)).exercises[0]

    with Runner() as runner:
        yield graded


@pytest.mark.parametrize(
    ("slip", "gravity", "kind", "most_edges"),
    [
        (FALSY, "edge", "typed", 4),
        (("bfs", "(node.state):", "(node.state)[:5]:"), "wrong_answer", "graph", 8),
        (("ucs", "node.g + cost", "node.g + round(cost, 5)"), "edge", "graph", 4),
        (("ucs", "add(Node(state,", "node.g < 1e9 and add(Node(state,"), "edge", "graph", 4),
        (("and_or_bfs", "(node.state)]", "(node.state)[:5]]"), "wrong_answer", "and-or", 9),
    ],
)  # fmt: skip
def test_a_slip_loses_points_and_is_shrunk(graded, slip, gravity, kind, most_edges):
    report = graded(*slip)
    assert all(case.name.startswith("deep-") for case in report.cases if not case.passed)
    assert report.gravity == gravity
    problem = report.example.problem
    assert (problem["kind"], report.example.case) == (kind, None)
    assert len(problem["edges"]) <= most_edges
    assert read_problem(notation(problem), Path()) == problem


@pytest.mark.parametrize(
    ("slip", "case"),
    [
        (("bfs", "if problem.is_goal(state)", "if state and problem.is_goal(state)"), "false-goal"),
        (("bfs", NEW, "if hash(state) not in map(hash, reached):"), "same-hash"),
        (("bfs", "deque([start])", "deque([start], 1000)"), "vast"),
        (("and_or_bfs", "(node.state)]", "(node.state) if state]"), "false-early"),
    ],
)
def test_a_slip_that_needs_an_odd_problem_meets_one(graded, slip, case):
    report = graded(*slip)
    assert f"deep-{case}" in [each.name for each in report.cases if not each.passed]
    assert report.gravity == "edge"


def test_a_right_search_that_is_slow_gets_through_the_vast_case(graded):
    spin = (
        "due = __import__('time').process_time() + 1.3 * (len(closed) == 1000)\n"
        "        while __import__('time').process_time() < due: pass\n        trace("
    )
    assert graded("bfs", "trace(", spin).passed


@pytest.mark.parametrize("slip", [FALSY, GIVES_UP])
def test_the_report_is_short_and_its_replay_fails_too(tmp_path, slip):
    (tmp_path / "bfs.py").write_text(edited(*slip))
    text = grade("run", "bfs", cwd=tmp_path).stdout
    assert len(text.splitlines()) < 70
    command = text.partition("Replay:")[2].strip().splitlines()[0]
    assert grade(*shlex.split(command)[1:], cwd=tmp_path).returncode == 1
