"""Solutions written apart from the engine, graded by the whole pipeline."""

import re

import pytest

from grader.diagnosis.facts import FACTS
from grader.rendering.reports.wording import convention_text
from reference.mistakes import MISTAKES
from tests.cli import ROOT

BLIND = ("bfs", "dfs", "ucs")


def corpus(kind):
    paths = [p for name in BLIND for p in sorted(ROOT.glob(f"tests/corpus/{kind}/{name}/*.py"))]
    return pytest.mark.parametrize("path", paths, ids=lambda p: f"{p.parent.name}/{p.stem}")


@pytest.fixture
def graded(grade_source, path):
    return lambda *a: grade_source(path.parent.name, path.read_text(encoding="utf-8"), *a)


@corpus("right")
@pytest.mark.parametrize("assignment", ["blind-search", "any-convention"])
def test_a_right_solution_gets_full_marks(graded, assignment):
    report = graded(assignment)
    assert (report.score, report.mistakes) == (10, ())


@corpus("untraced")
def test_without_trace_calls_only_the_table_points_go(graded):
    report = graded()
    assert all(case.result and case.order for case in report.cases)
    assert 7.5 <= report.score < 10
    assert report.mistakes == ("no-tables",)


@corpus("convention")
def test_another_convention_is_told_so_and_keeps_its_result_points(graded):
    report = graded()
    assert "The rule here is" in report.convention or "tree-search" in report.convention
    lost = [case for case in report.cases if not case.result]
    assert all(case.name.startswith("deep-") and case.fault.kind == "steps" for case in lost)
    assert ("keeps its result points" in convention_text(report)) == (not lost)
    assert report.score < 10
    assert graded("any-convention").score == 10


@corpus("convention")
def test_only_the_rules_that_differ_are_quoted(graded):
    quoted = re.findall(r'"([A-Z].+?\.)"', graded().convention)
    assert len(quoted) == len(set(quoted)) <= 6


@corpus("wrong")
def test_a_mistake_is_named_and_shown_on_a_small_graph(graded, path):
    report = graded()
    assert report.score < 10
    untraced = ["no-tables"] * path.stem.endswith("_untraced")
    assert sorted(report.mistakes) == sorted([path.stem.split("__")[0], *untraced])
    assert report.example.case is None
    assert len({state for edge in report.example.problem["edges"] for state in edge[:2]}) <= 6
    if not all(case.result for case in report.cases):
        assert report.score <= (9.5 if report.gravity == "edge" else 9)


@corpus("double")
def test_two_mistakes_are_both_named(graded, path):
    assert set(graded().mistakes) == set(path.stem.split("__")[0].split("+"))


@corpus("unknown")
def test_an_unknown_mistake_gets_no_name_but_facts_and_a_first_difference(graded):
    report = graded()
    assert report.mistakes and set(report.mistakes) <= FACTS.keys()
    assert report.example.finding
    assert report.example == graded().example


def test_any_convention_takes_a_search_that_filters_by_closed_alone(grade_source):
    source = (ROOT / "examples" / "submission" / "bfs.py").read_text()
    assert grade_source("bfs", source, "any-convention").passed


def test_printing_the_successors_of_the_start_first_costs_nothing(grade_source):
    source = (ROOT / "reference" / "solutions" / "bfs.py").read_text()
    peek = "    print(problem.successors(problem.start))\n    start = "
    assert grade_source("bfs", source.replace("    start = ", peek)).passed


def test_the_corpus_has_every_mistake_of_the_blind_searches():
    written = {path.stem.split("__")[0] for path in ROOT.glob("tests/corpus/wrong/*/*.py")}
    known = {m.id for m in MISTAKES.values() if m.forms.keys() & set(BLIND)}
    assert known <= written


@pytest.mark.parametrize("seed", ["0", "3"])
def test_generated_cases_catch_every_mistake_and_misname_none(grade_source, tmp_path, seed):
    assignment = tmp_path / "assignment.toml"
    assignment.write_text(f'seed = "{seed}"\ngenerate.public = 24\n[exercises.ucs]')
    for path in sorted(ROOT.glob("tests/corpus/*/ucs/*.py")):
        kind, source = path.parts[-3], path.read_text(encoding="utf-8")
        if kind in ("right", "wrong", "unknown") and "numpy" not in source:
            report = grade_source("ucs", source, assignment)
            assert report.passed == (kind == "right"), path
            assert set(report.mistakes) - FACTS.keys() <= {path.stem.split("__")[0]}, path
