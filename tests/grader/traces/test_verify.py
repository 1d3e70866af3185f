import copy
import csv
import json
from itertools import product
from pathlib import Path

import pytest

from grader.authoring.loading import load_assignment
from grader.errors import Refusal
from grader.files.sheets import parse_csv
from grader.messages import worded
from grader.problems import read_problem
from grader.rendering.traces import TRACE_FORMATS
from grader.traces import event_table, model, written
from grader.traces.checking import check
from grader.traces.choosing import Options, choose
from grader.traces.model import Setting, make_trace
from reference.algorithms import ALGORITHMS
from reference.search.rules import GoalTest, Rules
from tests.cli import grade

LATE = "graph:S-B 3, S-A, A-B, B-G 5"
CORE = ("bfs", "dfs", "ucs")
TREES = (
    "S-A, S-B, A-C, A-D, B-E, B-F, E-G; and A B; goal F G",
    "S-A, S-B, A-C, C-D, D-E, B-F; and S; goal E",
)


def canonical(algorithm, problem, **options):
    trace = make_trace(choose(Options(algorithm, problem, **options)))
    return json.loads(TRACE_FORMATS["json"](trace))


def difference(document):
    document = written.parse("trace", json.dumps(document))
    return check(choose(Options(), document), document).difference


def minimal(algorithm, problem, taken, path):
    steps = [{"node": state} for state in taken]
    return {"algorithm": algorithm, "problem": problem, "steps": steps, "path": list(path)}


@pytest.fixture
def verify(tmp_path):
    def run(document, *options):
        text = document if isinstance(document, str) else json.dumps(document)
        (tmp_path / "trace.json").write_text(text)
        done = grade("verify", "trace.json", *options, cwd=tmp_path)
        return done.returncode, " ".join((done.stdout + done.stderr).split())

    return run


@pytest.mark.parametrize("algorithm", ALGORITHMS.values(), ids=ALGORITHMS)
def test_every_canonical_trace_verifies_under_every_rule(algorithm, monkeypatch):
    monkeypatch.setattr(model, "MOST_NODES", 60)
    cases = {c.name: c for e in load_assignment("blind-search").exercises for c in e.cases}
    problems = [case.problem for case in cases.values()][:: 1 if algorithm.id in CORE else 3]
    if algorithm.kind != "graph":
        problems = [read_problem(f"{algorithm.kind}:{tree}", Path()) for tree in TREES]
    checked = 0
    if algorithm.is_two_way:
        problems = [case.problem for case in cases.values() if case.problem["kind"] == "graph"]
    tests = algorithm.goal_tests if "goal" in algorithm.words else GoalTest
    for problem, *values in product(problems, tests, algorithm.habits, algorithm.tie_rules):
        setting = Setting(algorithm, Rules(*values), problem, 3 if algorithm.is_bounded else None)
        try:
            trace = make_trace(setting)
        except Refusal:
            continue
        document = written.parse("trace", TRACE_FORMATS["json"](trace))
        rows = list(csv.reader(TRACE_FORMATS["csv"](trace).splitlines()))
        states = {node.state for node in trace.search.nodes}
        for each in (document, event_table.read(rows, 0, states, algorithm.has_costs)):
            assert check(setting, each).difference is None, (problem, values)
        checked += 1
    assert checked >= len(problems)


@pytest.mark.parametrize("problem", ["family", "missionaries", "romania", "queens:4"])
def test_a_trace_carries_its_own_problem(problem):
    document = canonical("bfs", problem)
    assert document["path"] and difference(document) is None
    setting = choose(Options("bfs", problem))
    rows = parse_csv(TRACE_FORMATS["csv"](make_trace(setting))).rows
    assert check(setting, event_table.read(rows, 0, (), False)).difference is None


@pytest.mark.parametrize("rebuilt", [0, 10**6], ids=["as if long", "short"])
def test_one_false_fact_is_found_in_its_pass(rebuilt, monkeypatch):
    monkeypatch.setattr(written, "REBUILT_ENTRIES", rebuilt)
    right = canonical("ucs", "romania")
    faults = [
        lambda step: step.update(g=step["g"] + 1),
        lambda step: step.update(parent="Neamt"),
        lambda step: step.update(node="Neamt"),
        lambda step: step.update(expanded=False),
        lambda step: step["added"].pop(),
        lambda step: step["added"][0].update(g=1),
        lambda step: step["added"].append({"state": "Neamt", "g": 999}),
    ]
    for (index, step), fault in product(enumerate(right["steps"]), faults):
        if step["added"]:
            wrong = copy.deepcopy(right)
            fault(wrong["steps"][index])
            assert difference(wrong).number == index + 1


@pytest.mark.parametrize(
    "change",
    [{"cost": 8}, {"cost": None}, {"path": None}, {"path": ["S", "B", "G"]}, {"path": ["S", "G"]}],
)
def test_a_wrong_result_is_refused(change):
    assert difference(canonical("ucs", LATE) | change).where == "result"


def test_legal_choices_and_lazy_tables_are_accepted():
    assert difference(minimal("dfs", "graph:S-A, S-B, A-G, B-G", "SB", "SBG")) is None
    lazy = minimal("ucs", LATE, "SABBG", "SABG")
    assert difference(lazy).number == 4
    lazy["steps"][3]["expanded"] = False
    lazy["steps"][1]["open"] = [{"state": "B", "g": 3}, {"state": "B", "g": 2}]
    assert difference(lazy) is None
    lazy["steps"][1]["open"][0]["g"] = 1
    assert difference(lazy).number == 2


@pytest.mark.parametrize("gs", ["012", ["", "", ""]], ids=["depth", "blank"])
def test_the_g_column_counts_only_where_costs_order_the_search(gs, tmp_path):
    s, a, g = map(",".join, zip(["S,", "A,S", "G,A"], gs, strict=True))
    rows = [f"1,expand,{s}", f"1,add,{a}", f"2,expand,{a}", f"2,add,{g}"]
    rows += [f",path,{entry}" for entry in (s, a, g)]
    (tmp_path / "t.csv").write_text("\n".join(["pass,event,state,parent,g", *rows]))
    command = ["verify", "t.csv", "--problem", "graph:S-A 3, A-G 4", "--algorithm"]
    assert grade(*command, "bfs", cwd=tmp_path).returncode == 0
    assert grade(*command, "ucs", cwd=tmp_path).returncode != 0


def test_tables_of_bare_states_and_numbers():
    document = minimal("bfs", "graph:1-2, 1-3, 3-4; start 1; goal 4", [1, 2, 3], [1, 3, 4])
    document["steps"][0] |= {"open": [2, 3], "closed": [1]}
    assert difference(document) is None
    document["steps"][1]["open"] = []
    assert worded(difference(document).expected) == "OPEN holds 3(from 1)"


def test_the_difference_the_rule_and_the_mistake_are_told(verify):
    document = minimal("ucs", LATE, "SABG", "SBG")
    document["steps"][1]["open"] = [{"state": "B", "parent": "S", "g": 3}]
    status, text = verify(document)
    assert status == 1
    assert "After pass 2. Expected: OPEN holds B(2, from A)" in text
    assert "Rule: A state is expanded only once" in text
    assert "no-cheaper-update" in text


def test_a_trace_cannot_pick_easier_rules_unnoticed(verify):
    document = canonical("bfs", "romania", rules={"goal_test": "taken"})
    status, text = verify(document)
    assert status == 0
    assert "The trace sets goal_test to taken, where the assignment has generated" in text
    for options in (["--assignment", "blind-search"], ["--goal-test", "generated"]):
        status, text = verify(document, *options)
        assert status == 1
        assert "(goal-test-late)" in text
    assert verify(document, "--problem", LATE)[0] == 1


def test_a_short_trace_of_an_enormous_problem_is_judged_at_once(verify):
    start = "123456789ABCDFE0"
    assert verify(minimal("bfs", f"puzzle:{start}:123456789ABCDEF0", [start], [start]))[0] == 1


def test_code_inside_a_trace_is_never_run(verify, tmp_path):
    problem = {"kind": "python", "source": "open('ran', 'w')", "name": "P"}
    assert verify(minimal("bfs", problem, "S", "S"))[0] == 2
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ('{"steps": [', "line 1, column 12"),
        ("[" * 100_000, "nested too deeply"),
        ({"steps": [{"node": "S", "expaned": True}], "path": None}, "steps[0]: unknown field"),
        ({"steps": [], "path": None}, "--algorithm"),
        (minimal("bfs", "answers.csv", "S", "S"), "may not point to a file"),
    ],
    ids=range(5),
)
def test_a_bad_document_is_refused_by_place(verify, document, cause):
    status, text = verify(document)
    assert status == 2
    assert text.startswith("grade: trace.json: ")
    assert cause in text


@pytest.mark.parametrize(("own", "options"), [("ucs", {}), ("dfs", {"limit": 3})])
def test_another_algorithm_overrules_the_rules_and_limit_of_a_trace(verify, own, options):
    _, output = verify(canonical(own, LATE, **options), "--algorithm", "bfs")
    assert "Rules: goal test: generated; repeats: once" in output
    assert "Taken from the trace itself: problem." in output
