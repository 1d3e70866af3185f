"""All eight questions. Every solution and layout here was written for these tests."""

import json
from dataclasses import replace
from functools import cache

import pytest

from grader.authoring.loading import load_assignment
from grader.grading.pipeline import Grader
from grader.sandbox.runner import Runner
from grader.submissions.model import Submission
from tests.cli import ROOT, grade

CORPUS = ROOT / "tests" / "corpus" / "cs188"
SEARCH = (CORPUS / "right" / "lists_marked_when_taken.py").read_text(encoding="utf-8")
AGENTS = (CORPUS / "agents" / "flags_and_maze_distances.py").read_text(encoding="utf-8")
TOUR = "min(tour(state[0], order) for order in permutations(left))"
FARTHEST = "max((known[square, dot] for dot in dots.asList()), default=0)"
FLAGS = "tuple(state[1][i] or square == self.corners[i] for i in range(4))"
BFS = "return search.breadthFirstSearch(walk)"
load = cache(load_assignment)


@pytest.fixture(scope="module")
def graded():
    with Runner() as runner:

        def run(name, *edits, assignment="cs188-project1"):
            source, whole = AGENTS, load(assignment)
            for old, new in edits:
                assert source.count(old) == 1
                source = source.replace(old, new)
            chosen = replace(whole, exercises=tuple(e for e in whole.exercises if e.id == name))
            files = {"search.py": SEARCH.encode(), "searchAgents.py": source.encode()}
            return Grader(chosen, runner, "").grade(Submission(files)).exercises[0]

        yield run


def test_two_files_alone_get_all_25_points(tmp_path):
    assert grade("start", tmp_path, "--assignment", "cs188-project1").returncode == 0
    assert "\nbfs = breadthFirstSearch" in (tmp_path / "search.py").read_text(encoding="utf-8")
    assert grade("run", tmp_path).stdout.count("Nothing to grade yet") == 8
    (tmp_path / "search.py").write_text(SEARCH)
    (tmp_path / "searchAgents.py").write_text(AGENTS)
    report = json.loads(grade("run", tmp_path, "-f", "json").stdout)
    assert [e["score"] for e in report["exercises"]] == [3, 3, 3, 3, 3, 3, 4, 3]


def test_the_cases_are_proven():
    assert grade("check", "cs188-project1").returncode == 0


@pytest.mark.parametrize(
    ("name", "old", "new", "mistake"),
    [
        ("q5", "all(state[1])", "any(state[1])", "goal-too-soon"),
        ("q5", "or square == self", "or state[0] == self", "goal-missed"),
        ("q5", "self.walls.height - 2", "self.walls.width - 2", "states-confused"),
        ("q5", "state[1][i] or square", "square", "states-confused"),
        ("q6", TOUR, "sum(tour(state[0], [c]) for c in left)", "heuristic-inadmissible"),
        ("q6", TOUR, "0", "heuristic-trivial"),
        ("q7", FARTHEST, FARTHEST + " + dots.count()", "heuristic-inadmissible"),
        ("q7", FARTHEST, FARTHEST + " * (dots.count() % 2)", "heuristic-inconsistent"),
        ("q8", BFS, BFS.replace("breadth", "depth"), "path-too-long"),
        ("q8", BFS, BFS + "[::-1]", "path-illegal"),
        ("q8", BFS, BFS + "[:-1]", "path-unfinished"),
    ],
)
def test_a_mistake_is_named(graded, name, old, new, mistake):
    report = graded(name, (old, new))
    assert report.mistakes[0] == mistake
    assert report.score <= 0.7 * report.max_score + 1e-9


@pytest.mark.parametrize(
    ("name", "old", "new", "score"),
    [
        ("q6", TOUR, "min((tour(state[0], [c]) for c in left), default=0)", 1.5),
        ("q6", TOUR, "max((tour(state[0], [c]) for c in left), default=0)", 3),
        ("q7", FARTHEST, "dots.count()", 2),
        ("q7", FARTHEST, "max((tour(square, [d]) for d in dots.asList()), default=0)", 3),
    ],
)
def test_a_sound_heuristic_is_scored_by_its_thresholds(graded, name, old, new, score):
    assert graded(name, (old, new)).score == score


@pytest.mark.parametrize("name", ["q5", "q6"])
def test_a_list_in_a_state_costs_nothing(graded, name):
    report = graded(name, (FLAGS, FLAGS.replace("tuple", "list")))
    assert report.passed
    assert ("cannot be kept in a set" in str(report.notes)) == (name == "q5")


@pytest.mark.parametrize("name", ["q5", "q6"])
def test_spring_2021_has_expand(graded, name):
    old = "def getSuccessors(self, state):\n        moves"
    assert graded(name, (old, old.replace("getSuccessors", "expand"))).passed


def test_a_heuristic_on_a_broken_problem_is_told_why(graded):
    report = graded("q6", ("Directions.EAST, Directions.WEST", "Directions.EAST"))
    assert "needs a CornersProblem that is right" in report.cases[0].fault.message
