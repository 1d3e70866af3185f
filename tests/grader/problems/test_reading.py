import re
import subprocess
import sys
from pathlib import Path

import pytest

from grader.errors import Refusal
from grader.messages import worded
from grader.problems import census, describe, notation, read_problem

FIFTEEN = ",".join(map(str, range(16)))


def read(source, **options):
    return read_problem(source, Path(), **options)


def test_an_inline_graph_has_defaults():
    spec = read("graph:S-B 3.0, S-A, A->B, B-G 0.5")
    assert spec == {
        "kind": "graph",
        "edges": [["S", "B", 3], ["S", "A", 1], ["A", "B", 1], ["B", "G", 0.5]],
        "start": "S",
        "goals": ["G"],
        "directed": True,
    }
    assert describe(spec) == "S-B 3   S-A 1   A-B 1   B-G 0.5"
    assert read(f"graph:{describe(spec)}") == spec


def test_sections_and_full_width_punctuation():
    assert read("graph：甲-乙 2，乙-丙；start 甲；goal 丙 丁；undirected；h 甲=3") == {
        "kind": "graph",
        "edges": [["甲", "乙", 2], ["乙", "丙", 1]],
        "start": "甲",
        "goals": ["丙", "丁"],
        "directed": False,
        "heuristic": {"甲": 3},
    }


@pytest.mark.parametrize(
    "source",
    [
        *["romania", "family", "missionaries", "missionaries:4:3", "queens:4", "jugs:4,3:2"],
        *["subsets:3,5,6:8", "maze:S.#/..G", "puzzle:283104765:123804765", "graph:"],
        *["puzzle:123405:123450:3", "graph:; goal S", "graph:1-2 3, 2-3; start 1; goal 3"],
        'graph:"a; b"-"x-\\"y" 1e-07, goal-h; start "a; b"; goal; undirected; h h=1.5',
    ],
)
def test_notation_gives_back_what_was_read(source):
    assert notation(read(source)) == source
    assert describe(read(source))


@pytest.mark.parametrize(
    ("source", "same"),
    [
        ({"edges": "S-A 2, A-G"}, "graph:S-A 2, A-G"),
        ({"edges": [{"from": "S", "to": "G", "Weight": 2}]}, "graph:S-G 2"),
        ({"adjacency": {"S": {"A": 2}, "A": ["G", ["S", 3]]}}, "graph:S-A 2, A-G, A-S 3"),
        ({"states": ["S", "G"], "matrix": [[0, 2], [float("inf"), 0]]}, "graph:S-G 2"),
        ({"kind": "puzzle", "start": [[1, 0], [2, 3]], "goal": "12/30"}, "puzzle:1023:1230"),
        ({"kind": "maze", "rows": "\n  #S#\n  # G\n"}, "maze:#S#/#.G"),
        ("maze:S#G/.#./   ", "maze:S#G/.#./..."),
        ("maze:S /# /G ", "maze:S./#./G."),
        ("maze:S#G/.../ ", "maze:S#G/..."),
        ("maze:S.G ", "maze:S.G"),
        ({"kind": "maze", "rows": ["   ", "S#G"]}, "maze:.../S#G"),
        ({"kind": "maze", "rows": ["S.G"], "goal": [1, 0]}, "maze:SG."),
        ({"kind": "jugs", "capacities": [4, 3], "target": 2}, "jugs:4,3:2"),
        (f"puzzle:{FIFTEEN}:{FIFTEEN}", "puzzle:0123456789ABCDEF:0123456789ABCDEF"),
    ],
)
def test_other_spellings(source, same):
    assert read(source) == read(same)


def test_the_largest_puzzle_reads_back():
    tiles = ",".join(map(str, range(100)))
    spec = read(f"puzzle:{tiles}:{tiles}")
    assert len(set(spec["start"])) == 100
    assert read(notation(spec)) == spec


def test_positions_read_back_but_are_not_described():
    source = 'graph:S-at, at-"B 2"; goal "B 2"; at S=0,-1.5 at=1,2 "B 2"=-3,1e-07'
    spec = read(source)
    assert spec["positions"] == {"S": [0, -1.5], "at": [1, 2], "B 2": [-3, 1e-07]}
    assert notation(spec) == source
    assert describe(spec) == 'S-at 1   at-"B 2" 1; goal "B 2"'


def test_romania_lies_as_on_the_map_and_keeps_its_name_without_positions():
    spec = read("romania")
    places = spec.pop("positions")
    assert max(places, key=lambda town: places[town][0]) == "Eforie"
    assert min(places, key=lambda town: places[town][1]) == "Giurgiu"
    assert notation(read(spec)) == "romania"


def test_what_is_said_of_a_state_without_edges_does_not_stop_the_spec_reading_back():
    spec = read({"edges": "S-G", "states": ["X"], "heuristic": {"S": 1, "X": 2}})
    assert read(spec) == spec


def test_census():
    assert worded(census(read("romania"))) == "Read 20 states and 23 undirected edges."
    assert worded(census(read("graph:S-G"))) == "Read 2 states and 1 directed edge."
    assert census(read("queens:4")) is None


def test_overrides():
    assert read("family", goals=["41"])["lifespan"] == 41
    assert read("graph:S-G", directed=False)["directed"] is False
    assert read("romania", start="iasi")["start"] == "Iasi"
    assert "heuristic" in read("romania", start="Iasi", goals=["bucharest"])
    assert "heuristic" not in read("romania", goals=["Iasi"])
    assert "heuristic" not in read("graph:S-A, A-G; h S=2", goals=["A"])
    assert "heuristic" in read("graph:S-A; h S=1", goals=["A"])


@pytest.mark.parametrize(
    ("settings", "goal", "is_kept"),
    [
        ("h S=2 G=1 H=0", "H", True),
        ("h S=2 G=1", "H", True),
        ("h S=2 G=1 H=0", "S", False),
        ("h S=1 G=0 H=0", "H", False),
        ("h S=2 G=1 H=0; goal G", "H", False),
    ],
)
def test_estimates_can_show_that_g_is_not_the_goal(settings, goal, is_kept):
    assert ("heuristic" in read(f"graph:S-G, G-H; {settings}", goals=[goal])) == is_kept


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("romnia", {}, "did you mean 'romania'"),
        ("romania", {"start": "Arda"}, "'Arda' is not in the graph; did you mean 'Arad'"),
        ("graph:S-A, A-G -1", {}, "edge 2: the cost '-1' is negative"),
        ("graph:S-A-G", {}, "expected an edge"),
        ("graph:S-G; h X=1", {}, "heuristic: 'X' is not in the graph"),
        ("graph:S-G; at S=0,0", {}, "positions: 'G' has no position"),
        ("graph:S-G; at S=0,0 S=1,1", {}, "'S' appears twice"),
        ({"edges": "S-G", "positions": {"S": [1]}}, {}, "S: expected [x, y]"),
        ("graph:S-G; start S; start G", {}, "start is given twice"),
        ("puzzle:283104765:123804766", {}, "goal: tile 6 is repeated and tile 5 is missing"),
        ("puzzle:123405:123450", {}, "give the width"),
        ("puzzle:1230:123804765", {}, "4 squares and the goal has 9"),
        ("queens:4", {"start": "A"}, "start cannot be set"),
        ("maze:S#G", {"goals": ["1,0"]}, "(1, 0) is a wall"),
        ("family", {"goals": ["Miller"]}, "lifespan 'Miller' is not a number"),
        ({"kind": "grpah"}, {}, "did you mean 'graph'"),
        ({"edges": [], "strat": "A"}, {}, "did you mean 'start'"),
        ({"edges": [["S", "G", float("nan")]]}, {}, "nan is not a number"),
        ({"edges": [["S", "\x1b[2J"]]}, {}, "control"),
    ],
)
def test_refusals_name_the_cause(source, options, message):
    with pytest.raises(Refusal, match=re.escape(message)):
        read(source, **options)


def test_the_common_forms_import_nothing_heavy():
    code = (
        "import sys, pathlib, grader.problems as p\n"
        "for s in ('romania', 'family', 'graph:S-G', 'puzzle:1230:1203'):\n"
        "    p.read_problem(s, pathlib.Path())\n"
        "print(*sys.modules)"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert not loaded & {
        "grader.files.sheets",
        "grader.problems.layouts",
        "charset_normalizer",
        "clevercsv",
        "networkx",
        "openpyxl",
        "difflib",
    }


def test_a_json_file_imports_no_grammar(tmp_path):
    (tmp_path / "g.json").write_text('{"S": ["G"]}')
    code = (
        "import sys, pathlib, grader.problems as p\n"
        "p.read_problem('g.json', pathlib.Path(sys.argv[1]))\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code, tmp_path], text=True).split()
    assert "grader.problems.layouts" not in loaded
