import pytest

from grader.assignment import Case
from grader.assignment.search import SearchExercise
from grader.grading.scoring import case_report, points
from reference.algorithms import BFS
from reference.check.verdict import Attempt, Verdict, judge
from tests.reference.check.runs import run

GRAPH = {"kind": "graph", "edges": [["S", "G", 1]], "start": "S", "goals": ["G"], "directed": True}


def exercise(weights, worth=10):
    cases = tuple(Case(f"case-{n}", GRAPH, weight=weight) for n, weight in enumerate(weights))
    return SearchExercise(
        id="bfs",
        algorithm=BFS,
        rules=BFS.rules,
        file="bfs.py",
        function="bfs",
        cases=cases,
        points=worth,
    )


def verdict(parts):
    return Verdict("r" in parts, "o" in parts, "t" in parts, None, None)


@pytest.mark.parametrize(
    ("weights", "worth", "earned", "score"),
    [
        ([1, 1], 10, "rot rot", 10),
        ([1, 1, 1], 0.125, "rot rot rot", 0.125),
        ([1, 1], 10, "- -", 0),
        ([1], 10, "r", 5),
        ([1], 10, "o", 2.5),
        ([1], 10, "t", 2.5),
        ([3, 1], 10, "rot -", 7.5),
        ([3, 1], 10, "- rot", 2.5),
        ([1, 1, 1], 10, "rot rot -", 6.67),
        ([9999, 1], 10, "rot ro", 9.99),
        ([99, 1], 1, "rot ro", 0.99),
    ],
)
def test_points_follow_the_weights_and_are_never_rounded_up_to_full(weights, worth, earned, score):
    assert points(exercise(weights, worth), [verdict(parts) for parts in earned.split()]) == score


@pytest.mark.parametrize(
    ("parts", "score", "passed"), [("rot", 6.6667, True), ("ro", 5, False), ("", 0, False)]
)
def test_a_case_reports_its_share_and_shows_its_problem_only_if_it_failed(parts, score, passed):
    whole = exercise([2, 1])
    report = case_report(whole, whole.cases[0], verdict(parts), None)
    assert (report.score, report.max_score, report.passed) == (score, 6.6667, passed)
    assert (report.problem is None) == passed


def test_a_finding_quotes_the_rule_and_only_so_much_of_a_long_name():
    whole = exercise([1])
    attempt = Attempt(BFS, whole.cases[0].task, run("X" * 1000))
    found = case_report(whole, whole.cases[0], judge(BFS, BFS.rules, [attempt])[1][0], None).finding
    assert (found.number, found.where, found.expected) == (1, "taken", "take S")
    assert found.seen == found.state == "X" * 400
    assert "from OPEN to CLOSED" in found.rule
