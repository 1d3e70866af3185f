from dataclasses import replace

import pytest

from grader.diagnosis.findings import finding
from grader.grading.cases import case_report
from grader.kinds.model import Case, Standing
from grader.kinds.scoring import score
from grader.kinds.search import SearchExercise
from grader.kinds.weights import Gravity, read_scoring
from grader.messages import worded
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


def scored(whole, earned, gravity=None):
    verdicts = dict(zip(whole.cases, map(verdict, earned.split()), strict=True))
    return score(whole, verdicts, gravity and (lambda cases: gravity))


@pytest.mark.parametrize(
    ("settings", "gravity", "earned", "expected"),
    [
        ({}, Gravity.EDGE, "rot -", 8),
        ({}, Gravity.EDGE, "rot ro", 8.75),
        ({}, Gravity.EDGE, "rot " * 99 + "ro", 9.5),
        ({}, Gravity.PROCESS, "r r", 7),
        ({}, Gravity.WRONG_ANSWER, "rot " * 9 + "-", 7),
        ({}, Gravity.WRONG_ANSWER, "rot -", 5),
        ({}, Gravity.OTHER_ALGORITHM, "r r", 4),
        ({}, Gravity.NO_SEARCH, "rot -", 1),
        ({}, Gravity.NO_SEARCH, "rot rot", 10),
        ({"scoring": "sum"}, Gravity.NO_SEARCH, "rot -", 5),
        ({"scoring": "all-or-nothing"}, Gravity.EDGE, "rot ro", 0),
        ({"scoring": "all-or-nothing"}, Gravity.EDGE, "rot rot", 10),
        ({"bands": {"edge": [100, 100]}}, Gravity.EDGE, "rot -", 9.99),
        ({"bands": {"wrong_answer": [20, 30]}}, Gravity.WRONG_ANSWER, "- -", 2),
    ],
)
def test_a_score_falls_in_the_band_of_the_gravest_fault(settings, gravity, earned, expected):
    whole = replace(exercise([1] * len(earned.split())), scoring=read_scoring(settings, {}))
    assert scored(whole, earned, gravity).points == expected


@pytest.mark.parametrize(
    ("standing", "earned", "expected"),
    [
        (Standing.VOID, "- rot rot", 10),
        (Standing.VOID, "- rot -", 5),
        (Standing.VOID, "rot rot -", 6.67),
        (Standing.CREDIT, "- rot -", 6.67),
        (Standing.CREDIT, "- rot rot", 10),
    ],
)
def test_voiding_or_crediting_the_first_case_lowers_no_score(standing, earned, expected):
    first, *others = (whole := exercise([1, 1, 1])).cases
    whole = replace(whole, cases=(replace(first, standing=standing), *others))
    assert scored(whole, earned).points == expected


@pytest.mark.parametrize(
    ("weights", "worth", "earned", "expected"),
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
def test_points_follow_the_weights_and_are_never_rounded_up_to_full(
    weights, worth, earned, expected
):
    assert scored(exercise(weights, worth), earned).points == expected


@pytest.mark.parametrize(
    ("parts", "score", "passed"), [("rot", 6.6667, True), ("ro", 5, False), ("", 0, False)]
)
def test_a_case_reports_its_share_and_shows_its_problem_only_if_it_failed(parts, score, passed):
    whole = exercise([2, 1])
    report = case_report(whole, whole.cases[0], verdict(parts), problem="S-G")
    assert (report.score, report.max_score, report.passed) == (score, 6.6667, passed)
    assert (report.problem is None) == passed


def test_a_finding_quotes_the_rule_and_only_so_much_of_a_long_name():
    whole = exercise([1])
    attempt = Attempt(BFS, whole.cases[0].task, run("X" * 1000))
    found = finding(whole, judge(BFS, BFS.rules, [attempt])[1][0].difference)
    assert (found.number, found.where, worded(found.expected)) == (1, "taken", "expand S")
    assert found.state == "X" * 600 + "..."
    assert worded(found.seen).count("X") == 600
    assert "from OPEN to CLOSED" in worded(found.rule)
