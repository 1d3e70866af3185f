import csv
import io
import json

import pytest

from tests.cli import grade

EASY, HARDER, ODD = (f"puzzle:{start}:123804765" for start in (283104765, 283164705, 120834765))
AWKWARD = ["=1+1", "a|b *c* <b>", "50% & $x_1$ \\input", "北京", "[x], 'y'"]


def traced(*arguments):
    done = grade("trace", *arguments, "--format", "json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def generated(trace):
    return [trace["steps"][0]["node"], *(e["state"] for s in trace["steps"] for e in s["added"])]


def test_known_values_of_the_four_move_puzzle():
    trace = traced("bfs", EASY)
    nodes = generated(trace)
    assert (trace["format"], len(trace["steps"]), len(nodes)) == (1, 16, 27)
    assert nodes[:5] == ["283104765", "283014765", "203184765", "283140765", "283164705"]
    assert nodes[25] == "123804765"
    assert "Moves: up, left, down, right" in grade("trace", "bfs", EASY).stdout
    assert len(traced("bfs", EASY, "--goal-test", "taken")["steps"]) == 26
    trace = traced("dfs", EASY, "--limit", 5)
    assert (trace["counts"], trace["cost"]) == ({"taken": 21, "expanded": 13, "generated": 26}, 4)


def test_known_values_of_the_five_move_puzzle():
    trace = traced("bfs", HARDER)
    assert (trace["counts"]["expanded"], generated(trace)[45], trace["cost"]) == (
        26,
        "123804765",
        5,
    )
    trace = traced("dfs", HARDER, "--limit", 5)
    assert (len(trace["steps"]), trace["counts"]["expanded"], trace["cost"]) == (30, 18, 5)
    trace = traced("dfs", HARDER, "--limit", 4)
    assert (len(trace["steps"]), trace["path"], trace["cost"]) == (33, None, None)


def test_known_value_of_the_sweep():
    text = grade("trace", "bfs", ODD).stdout
    assert "No path.\nNodes: 181,440 taken" in text
    assert "The first 100 of 181,440 rows" in text
    assert len(text.splitlines()) < 500


def test_known_values_of_romania():
    bfs, ucs = traced("bfs", "romania"), traced("ucs", "romania")
    assert (bfs["path"][1:-1], bfs["cost"]) == (["Sibiu", "Fagaras"], 450)
    assert (ucs["path"][1:-1], ucs["cost"]) == (["Sibiu", "Rimnicu Vilcea", "Pitesti"], 418)


def test_text_has_the_textbook_tables():
    text = grade("trace", "ucs", "graph:S-B 3, S-A, A-B, B-G 5, S-Z 9").stdout
    rows = [" ".join(line.split()) for line in text.splitlines()]
    assert {"2 A B(2), Z(9) S, A", "state parent g", "Z S 9", "3 B A 2"} <= set(rows)
    assert max(map(len, grade("trace", "bfs", EASY).stdout.splitlines())) <= 80


def test_an_informed_search_has_g_h_and_f_in_its_tables():
    rows = {
        " ".join(line.split()) for line in grade("trace", "astar", "romania").stdout.split("\n")
    }
    assert {"no. state parent g h f", "2 Sibiu Arad 140 253 393", "0 Arad(g=0 h=366 f=366)"} <= rows
    text = grade("trace", "graph-search", "graph:S-A 2, A-G; h A=1").stdout
    assert "A(g=2 h=1 f=5)" in text


def test_what_was_read_from_a_file_is_counted_beside_the_trace(tmp_path):
    (tmp_path / "roads.csv").write_text("from,to\nS,A\nA,G\n")
    done = grade("trace", "bfs", tmp_path / "roads.csv", "--format", "json")
    assert done.stderr == "Read 3 states and 2 directed edges.\n"
    assert json.loads(done.stdout)["path"] == [*"SAG"]
    assert grade("trace", "bfs", "romania").stderr == ""


def test_dfs_without_a_limit_has_none():
    assert traced("dfs", "graph:S-A, A-B, B-C, C-D, D-E, E-F, F-G")["cost"] == 7


def test_an_assignment_gives_its_cases():
    trace = traced("dfs", "goal-past-limit", "--assignment", "blind-search")
    assert (trace["limit"], trace["path"]) == (2, None)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["dfs", "graph:S-A, A-S, G-S", "--repeats", "none"], "limit of 300,000 nodes"),
        (["dfs", ODD], "does not end within the limit"),
        (["bsf", "romania"], "bfs"),
        (["bfs", "romania", "--limit", "3"], "no depth limit"),
        (["bfs", "romania", "--ties", "name"], "no rule on ties"),
        (["bfs", "romania", "--format", "jsno"], "did you mean 'json'"),
    ],
)
def test_refusals_name_the_cause(arguments, cause):
    done = grade("trace", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


@pytest.fixture
def awkward(tmp_path):
    edges = [[AWKWARD[n], AWKWARD[n + 1], 0.1] for n in range(4)]
    path = tmp_path / "problem.json"
    path.write_text(json.dumps({"edges": edges, "start": AWKWARD[0], "goals": AWKWARD[-1:]}))
    return path


def test_names_stay_text_in_every_medium(awkward):
    markdown, latex, ledger = (
        grade("trace", "ucs", awkward, "-f", name).stdout for name in ("markdown", "latex", "csv")
    )
    assert r"a\|b \*c\* \<b>" in markdown
    assert r"50\% \& \$x\_1\$ \textbackslash{}input" in latex
    assert {row[2] for row in csv.reader(io.StringIO(ledger))} == {"state", "'=1+1", *AWKWARD[1:]}


@pytest.mark.parametrize("name", ["trace.json", "trace.csv"])
def test_a_written_file_verifies(awkward, name):
    out = awkward.with_name(name)
    assert grade("trace", "ucs", awkward, "--out", out).stdout == ""
    done = grade("verify", out, "--algorithm", "ucs", "--problem", awkward)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_problem_file_is_never_overwritten(awkward):
    before = awkward.read_bytes()
    assert grade("trace", "ucs", awkward, "--out", awkward).returncode == 2
    assert awkward.read_bytes() == before


@pytest.mark.parametrize("name", ["BFS.PY", "bfs.py.txt", "assignment.toml"])
def test_a_solution_is_never_overwritten(tmp_path, name):
    (tmp_path / name).write_text("mine")
    assert grade("trace", "bfs", "romania", "--out", tmp_path / name).returncode == 2
    assert (tmp_path / name).read_text() == "mine"


NUMBERED = """
cases = [{ name = "c", problem = "graph:S-A, S-G" }]
[exercises]
q1 = { algorithm = "bfs", goal_test = "taken" }
"""


@pytest.mark.parametrize("name", ["bfs", "q1"])
def test_an_exercise_is_found_by_its_algorithm_or_its_id(tmp_path, name):
    (tmp_path / "assignment.toml").write_text(NUMBERED)
    assert len(traced(name, "c", "--assignment", tmp_path)["steps"]) == 3
    assert grade("trace", name, "graph:S-A, S-G", "-o", "t.json", cwd=tmp_path).returncode == 0
    assert len(json.loads((tmp_path / "t.json").read_bytes())["steps"]) == 3
    assert grade("verify", tmp_path / "t.json", "--assignment", tmp_path).returncode == 0


def test_two_exercises_with_one_algorithm_and_other_rules_are_told_apart_by_id(tmp_path):
    (tmp_path / "assignment.toml").write_text(NUMBERED + 'q2 = { algorithm = "bfs" }')
    done = grade("trace", "bfs", "c", "--assignment", tmp_path)
    assert (done.returncode, "q1, q2" in done.stderr) == (2, True)
    assert len(traced("q2", "c", "--assignment", tmp_path)["steps"]) == 1
