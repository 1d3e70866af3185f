"""A graph file is read if its layouts leave one reading, and otherwise `--layout` chooses."""

import json
import random
import re
from pathlib import Path

import pytest

from grader.errors import Refusal
from grader.messages import say
from grader.problems import read_problem
from grader.problems.layouts import LAYOUTS
from tests.cli import ROOT, grade

PAIRS = "0: 1 5 2 3\n1: 3 1\n2: 3 9\n3: 5 2\n5:\n"


def edges(written):
    return read_problem(f"graph:{written}", Path())["edges"]


def read_edges(read, text, written, name="g.txt", **options):
    """Reads the file, with ends that the graph `written` has."""
    start, goal, _ = edges(written)[-1]
    return read(name, text, start=start, goals=[goal], **options)["edges"]


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("1: 2 3\n", "1-2, 1-3"),
        ("1: 2 3\n2: 4 5\n3: 6 7\n", "1-2, 1-3, 2-4, 2-5, 3-6, 3-7"),
        ("1: 2 3\n2: 1 3\n3: 1 2\n", "1-2, 1-3, 2-1, 2-3, 3-1, 3-2"),
        ("8: 3 10\n3: 1 6\n10: 9 14\n", "8-3, 8-10, 3-1, 3-6, 10-9, 10-14"),
        ("1: 2 3 4 5\n2: 6 7\n", "1-2, 1-3, 1-4, 1-5, 2-6, 2-7"),
        ("0: 1, 5, 2, 3\n", "0-1, 0-5, 0-2, 0-3"),
        ("1: 1.1 1.2\n1.1: 1.3 1.4\n", "1-1.1, 1-1.2, 1.1-1.3, 1.1-1.4"),
        ("1 -> 2: 1\n2 -> 3: 5\n", "1-2, 2-3 5"),
        ("1 3 4\n3\n4 3\n", "1-3, 1-4, 4-3"),
        ("Graph 1\n1 2 5\n2 3 4\n1 3 9\n", "1-2 5, 2-3 4, 1-3 9"),
        ("Lab 1 road map\n1 2\n2 3\n1 3\n", "1-2, 2-3, 1-3"),
        ("Lab 1\nnode,1,2,3\n1,,4,\n2,,,5\n3,,,\n", "1-2 4, 2-3 5"),
        ("# FromNodeId ToNodeId\n0 1\n1 2\n", "0-1, 1-2"),
        ("# Nodes: 3\n# FromNodeId\tToNodeId\n3\t2\n1\t2\n2\t3\n", "3-2, 1-2, 2-3"),
        ("# from to cost\n0 1 2\n1 2 0\n2 0 1\n", "0-1 2, 1-2 0, 2-0"),
    ],
)
def test_numbered_states_with_one_reading(read, text, written):
    assert read_edges(read, text, written) == edges(written)


@pytest.mark.parametrize(
    ("text", "line", "readings"),
    [
        (
            PAIRS,
            1,
            {
                "adjacency": "0-1, 0-5, 0-2, 0-3, 1-3, 1-1, 2-3, 2-9, 3-5, 3-2",
                "pairs": "0-1 5, 0-2 3, 1-3, 2-3 9, 3-5 2",
            },
        ),
        ("0: 1 4 2 3\n", 1, {"adjacency": "0-1, 0-4, 0-2, 0-3", "pairs": "0-1 4, 0-2 3"}),
        (
            "5 4\n1 2\n2 3\n3 4\n1 5\n",
            1,
            {"edges": "5-4, 1-2, 2-3, 3-4, 1-5", "counted": "1-2, 2-3, 3-4, 1-5"},
        ),
        (
            "5 3 1\n1 2 7\n2 3 7\n1 5 1\n",
            1,
            {"edges": "5-3, 1-2 7, 2-3 7, 1-5", "counted": "1-2 7, 2-3 7, 1-5"},
        ),
        ("3 2\nS A\nA G\nS G\n", 1, {"edges": "3-2, S-A, A-G, S-G", "counted": "S-A, A-G"}),
        (
            "0 1 2\n1 2 3\n2 3 0\n3 0 1\n",
            1,
            {
                "edges": "0-1 2, 1-2 3, 2-3 0, 3-0",
                "adjlist": "0-1, 0-2, 1-2, 1-3, 2-3, 2-0, 3-0, 3-1",
            },
        ),
        (
            "0 -> 1 2\n1 -> 3 4\n2 -> 5\n",
            1,
            {"arrows": "0-1 2, 1-3 4, 2-5", "adjacency": "0-1, 0-2, 1-3, 1-4, 2-5"},
        ),
        ("start 0\n0→1\n1→2 3\n", 3, {"arrows": "0-1, 1-2 3", "adjacency": "0-1, 1-2, 1-3"}),
        (
            "S -> f(1)\nf(1) -> f(2)\nS -> G\n",
            2,
            {"arrows": "S-f(1), f(1)-f(2), S-G", "adjacency": "S-f(1), f(1)-f 2, S-G"},
        ),
    ],
)
def test_two_readings_are_shown_and_the_layout_chooses(read, text, line, readings):
    one, other = readings
    shown = rf"line {line}: this could be .+ \(layout {one}\), or .+ \(layout {other}\).*--layout"
    with pytest.raises(Refusal, match=shown):
        read("g.txt", text)
    for layout, written in readings.items():
        assert read_edges(read, text, written, layout=layout) == edges(written)


@pytest.mark.parametrize(
    ("name", "text", "layout", "written"),
    [
        ("g.txt", "1: 2 2 3 2\n", "pairs", "1-2 2, 1-3 2"),
        ("g.txt", "1: 2 2\n", "adjacency", "1-2, 1-2"),
        ("g.txt", "1: 2,5; 3,7\n", "pairs", "1-2 5, 1-3 7"),
        ("g.csv", "state,neighbours\n1,2 3\n", "pairs", "1-2 3"),
        ("g.csv", "state,neighbours\n1,2 3\n", "adjacency", "1-2, 1-3"),
        ("g.txt", "S A B\nA G\n", "adjlist", "S-A, S-B, A-G"),
        ("g.txt", "S 1\nS 2\n", "edges", "S-1, S-2"),
        ("g.txt", "start A\nA S\nS goal\ngoal G\n", "edges", "start-A, A-S, S-goal, goal-G"),
        ("g.csv", "from,to\nStart,S\nStart,G\nGoal,G\n", "edges", "Start-S, Start-G, Goal-G"),
        (
            "g.csv",
            'from,to\nS,G\nWashington,G\nG,"Washington, D.C."\n',
            "edges",
            'S-G, Washington-G, G-"Washington, D.C."',
        ),
    ],
)
def test_some_files_are_read_only_in_a_named_layout(read, name, text, layout, written):
    with pytest.raises(Refusal, match="--layout"):
        read_edges(read, text, written, name)
    assert read_edges(read, text, written, name, layout=layout) == edges(written)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("node1,node2\nS,A\nA,G\n", "line 1: 'node1,node2' could be a title, a header or an edge"),
        ("Graph 9\n1 2\n2 3\n", "line 1: 'Graph 9' could be a title"),
        ("1 2 3\n2 4 5\n3 6\n", "line 3: the cost is blank"),
        ("1 0 0\n2 3 4\n# roads\n1 2 5\n2 1 5\n", "could be a state's coordinates or an edge"),
        ("S,4.5,2\nG,1,inf\nS,G,3\n", "line 1: no layout fits 'S,4.5,2'"),
        ("A,G,1\nfrom,to,cost\nS,A,1\nS,G,5\n", "could be a title or an edge"),
        ("[[0, 1, 0], [0, 0, 1], [1, 0, 0]]", "could be a matrix or a list of edges"),
        (",S,A,G\nS,0,0,-1\nA,-1,0,1\nG,-1,-1,0\n", "0 could mean no edge or a free edge"),
        (",S,G\nS,0,-1\nG,inf,0\n", "the cost '-1' is negative"),
        ("Source,Target,Type\nS,A,Directed\nA,G,Undirected\n", "one way or both ways"),
        ("from,to,cost,oneway\nS,A,1,1\nA,G,1,0\n", "one way or both ways"),
        ("# this is not undirected\nS G\n", "one way or both ways"),
        ("# directed: false\nS G\n", "one way or both ways"),
        ("S: [A, G]\nA: [G]\n", "line 1: '[A' does not look like a neighbour"),
        ("S: A B, G\nA: G\n", "line 1: 'A B' could be one state or several"),
        ("state,neighbours\nS,New York\nYork,G\n", "'New York' could be one state or several"),
        ("state,neighbours\nS,A B\nA,New York\nB,G\n", "'New York' could be one state or several"),
        (
            "state,neighbours\n1,2 5\n2,3 7\n3,4 1\n",
            "line 2: in '2 5', 5 could be a cost or another",
        ),
        ("state,neighbours\n1,2 3\n2,3\n3,\n", "line 2: in '2 3', 3 could be a cost or another"),
        ("S: La Paz San Jose\nLa Paz: G\n", "could be one state or several"),
        ("1: 2 3, 4 5\n2: 4\n", "line 1: in '2 3', 3 could be a cost or another neighbour"),
        ("start: A\nS: A\nA: G\n", "line 1: 'start' could be a heading, a setting"),
        ("S: A\nA: G\nGoal state: A\n", "line 3: 'Goal state' could be a heading"),
        ("S: A\nA: G\nh: S=2 A=1\n", "line 3: 'S=2 A=1' could be one state or several"),
        ("S: A-1, B-3\nA: G-2\n", "line 1: 'A-1' could be a state of its own, or A with"),
        ("S: G[2]\n", "'G[2]' does not look like a neighbour"),
        ("S: G(1,500)\n", "the cost '1,500' is ambiguous"),
        ("S: G(1, 5)\n", "'G(1' does not look like a neighbour"),
        ("S: G - 3\n", "'G - 3' could be one state or several"),
        ("S: G // toll\n", "'//' is not a name"),
        ("S#G\n.#.\n   \n", "row 3 holds only spaces, and could be a blank line or floor"),
        ("   \nS#G\n.#.\n", "row 1 holds only spaces"),
        (" S#G\n .#.\n ##.\n ...\n", "could be indentation or floor"),
        ("  S #\n  ###\n  G #\n", "could be indentation or floor"),
        (".S \n## \n.G \n", "could be stray or floor"),
        ("S: A - 1, G - 3\nA: G\n", "'A -' could be a state of its own, or A with"),
        ("1: 2 1.5\n2: 3\n", "line 1: '1.5' is a cost with no state"),
        ("from,to,direction\nS,A,->\nG,A,<->\n", "one way or both ways"),
        ("# # # #\n# S   G\n# # # #\n", "could be gaps between the squares or floor"),
        ("% % % %\n% P . %\n% % % %\n", "could be gaps between the squares or floor"),
        ("S-A: 3\nA-G: 2\n", "'A:' could be a state, or A with a cost"),
        ("S-A(3)\nA-G\n", "'A(3)' could be a state, or A with a cost"),
        ("from,to\nS,A (3)\nA,G\n", "'A (3)' could be a state of its own, or A with"),
        ('from,to\nS,"A, G"\nA,G\n', "'A, G' could be a state of its own, or A with"),
        ("from,to,cost\nS,A G,2\nA,G,1\n", "'A G' could be a state of its own, or A with"),
        ("from,to\nS,Ulm|Bonn\nUlm,G\n", "'Ulm|Bonn' could be a state of its own, or Ulm with"),
        ("S: A 2\nA (h=3): G 3\n", "'A (h=3)' could be a state of its own, or A with"),
        ("S: G 2\nG (goal):\n", "'G (goal)' could be a state of its own, or G with"),
        ("S: G\n// S: A\n", "line 2: '// S' is not a name"),
        ("Vertex: Adjacent\nS: G\n", "'Vertex' could be a heading"),
        ("from,to\nS,G\nnode,h\nS,2\n", "'node' could be a heading"),
        ("S A\nA G\ngoal A\n", "'goal' could be a heading, a setting or a state"),
        ("S G\n\nS 1\nG 0\n", "line 3: expected an edge such as S,A or S,A,3, not 'S 1'"),
        ("S -> A cost=3\nA -> G cost=2\n", "line 1: 'cost=3' does not look like a neighbour"),
        ("S -> G w=3\n", "'w=3' does not look like a neighbour"),
        ("1: 2 weight 3\n", "'weight' does not look like a neighbour"),
        ("S -> G 2\nS -> La Paz 8\n", "line 2: 'La Paz 8' could be one state or several"),
        ("S: G\nG: La Paz\n", "'La Paz' could be one state or several"),
        ("S: A, G\nA: G\n\nS: G\n", "line 4: 'S' has a line further up"),
        ("1: 2\n2: 3\nEstimates:\n1: 2\n", "line 4: '1' has a line further up"),
        ("S: G\nG: dead end\n", "'dead end' could be one state or several"),
        ("S: A, and G\nA: G\n", "'and G' does not look like a neighbour"),
        ("S: A and G\nA: G\n", "'and' does not look like a neighbour"),
        ("S: A, B.\nB: G\n", "'B.' could be a state of its own, or B with"),
        ("S: A/G\nA: G\n", "'A/G' could be a state of its own, or A with"),
        ("state,neighbours\nS,A|G\nA,G\n", "'A|G' does not look like a neighbour"),
        ("S: A, G\nA: G# short\n", "'G# short'"),
        ("1: 2,5; 3,7\n2: 3,1\n", "line 1: '2,5' is a cost with no state"),
        ("1 -> 2, 3\n1 -> 3, 9\n", "line 1: in '2, 3', 3 could be a cost"),
        ("0: 0 1 1\n1: 0 0 1\n2: 0 0 0\n", "If it is a matrix, name the states"),
        ("to\\from,S,G\nS,,\nG,1,\n", "from columns to rows"),
        ("S -> A -> G\n", "line 1: '->' does not look like a neighbour"),
        ("S -> A\nA<->G\nS -> G\n", "line 2: expected an edge such as S-A 3"),
        ("S -> A\nA --> G\nS -> G\n", "line 2: expected an edge such as S-A 3"),
        ("SA 1\nS B 3\nB G 5\n", "line 1: no layout fits 'SA 1'"),
        ("S G 9\nS 0 1\nG 3 4\n", "line 2: expected an edge"),
        ("from,to\nS,G\nS,2\nG,0\n", "line 3: the rows that end in a number could be estimates"),
        ("Exercise 3: roads\nS: A\nA: G\n", "line 1: 'Exercise 3: roads' could be a title"),
        ("Exercise 1\n1 2\n2 3\n1 3\n", "line 1: 'Exercise 1' could be a title"),
        ("Lab 1 2\n1 2 5\n2 3 4\n1 3 9\n", "line 1: 'Lab 1 2' could be a title"),
        ("S: G, Empty\nG: Empty\n", "give it a line of its own if it is a state"),
        ("0 -> 1 -2\n1 -> 2 3\n", "'-2' is a cost with no state"),
        ("S A\nA G x y\n", "line 2: more cells than the 2 columns"),
        ("hello there, how, are, you\n", "line 1: no layout fits"),
    ],
)
def test_what_fits_no_layout_is_refused_with_its_cause(read, text, message):
    with pytest.raises(Refusal, match=re.escape(message)):
        read("g.txt", text)


def test_a_comment_in_a_cell_makes_no_state(read):
    with pytest.raises(Refusal, match="row 2: 'A # first' is not a name"):
        read("g.csv", "from,to\nS,A # first\nA,G\n")


@pytest.mark.parametrize(
    ("name", "text", "marks"),
    [
        ("m.csv", "0,0,1,0,0\n1,0,1,0,1\n0,0,0,0,0\n0,1,1,1,0\n0,0,0,1,0\n", "'0', '1'"),
        ("m.txt", "0 0 1\n1 0 1\n1 0 0\n1 1 0\n", "'0', '1'"),
        ("m.csv", "XXXXXX\nXOOOAX\nXOXXXX\nXOOOOX\nXXXXBX\n", "'O', 'X'"),
        ("m.txt", " _____\n|S _  |\n|_|G _|\n", "'_', '|'"),
        ("m.txt", "_______\n|S|___|\n|___|G|\n", "'_', '|'"),
    ],
)
def test_a_maze_in_other_marks_is_told_which_to_use(read, name, text, marks):
    with pytest.raises(
        Refusal, match=re.escape(f"mostly {marks}. If it is a maze, draw it with #")
    ):
        read(name, text)


@pytest.mark.parametrize(
    ("name", "text", "layout", "message"),
    [
        ("g.txt", "S: A\nA: G\n", "matrix", "g.txt: line 2: 'A:' has a row but no column"),
        ("g.txt", "S: A 2\nA: G\n", "pairs", "g.txt: line 2: expected a state, a colon and pairs"),
        ("g.txt", "2 5\n1 2\n", "counted", "line 1: this counts 2 states and 5 edges"),
        ("g.txt", "S G\n", "edge", "there is no layout 'edge'; did you mean 'edges'?"),
        ("g.json", '{"S": ["G"]}', "edges", "a layout can be given only for"),
    ],
)
def test_a_named_layout_is_the_only_one_tried(read, name, text, layout, message):
    with pytest.raises(Refusal, match=re.escape(message)):
        read(name, text, layout=layout)


@pytest.mark.parametrize(
    ("source", "message"), [("romania", "a layout can be given only"), ("g.txt", "no such file")]
)
def test_a_layout_needs_a_file(tmp_path, source, message):
    with pytest.raises(Refusal, match=message):
        read_problem(source, tmp_path, layout="edges")


def test_a_suffix_names_a_layout_unless_another_is_given(read):
    with pytest.raises(Refusal, match="line 1: expected a new state and its neighbours"):
        read("g.adjlist", "S A 2\nA G 3\n")
    assert read("g.adjlist", "S A 2\nA G 3\n", layout="edges")["edges"] == edges("S-A 2, A-G 3")


def test_a_start_is_found_in_any_width(read):
    assert read("g.csv", "from,to\nＡ１,G\n", start="Ａ１")["start"] == "A1"


def test_the_help_and_the_schema_name_every_layout():
    schema = json.loads((ROOT / "grader/schemas/assignment.schema.json").read_bytes())
    assert schema["properties"]["cases"]["items"]["properties"]["layout"]["enum"] == [*LAYOUTS]
    assert set(LAYOUTS) <= set(re.findall(r"\w+", say("app:layout-help")))


def test_the_command_line_and_a_case_take_a_layout(tmp_path):
    (tmp_path / "g.txt").write_text(PAIRS)
    asked = ["trace", "ucs", "g.txt", "--start", "0", "--goal", "5"]
    refused = grade(*asked, cwd=tmp_path)
    assert refused.returncode == 2
    assert "0-1, 0-5, 0-2, 0-3 (layout adjacency), or 0-1 5, 0-2 3 (layout pairs)" in refused.stderr
    assert "Cost: 8." in grade(*asked, "--layout", "pairs", cwd=tmp_path).stdout
    case = 'name = "c"\nproblem = "g.txt"\nlayout = "pairs"\nstart = 0\ngoal = 5'
    (tmp_path / "a.toml").write_text(f"[exercises.ucs]\n[[cases]]\n{case}")
    assert "Cost: 8." in grade("trace", "ucs", "c", "-a", "a.toml", cwd=tmp_path).stdout


NAMES = ["SABCDEFG", "01234567", ["12", "40", "7", "33", "5", "28"], ["Ulm", "Bonn", "甲", "Jena"]]


def random_graph(rng, costs):
    """Its states, and its edges by state. The start reaches them all, and has a choice."""
    pool = rng.choice(NAMES)
    states = pool[: rng.randint(4, len(pool))]
    links = {(0, 1), (0, 2), *((rng.randrange(n), n) for n in range(3, len(states)))}
    links |= {tuple(rng.sample(range(len(states)), 2)) for _ in range(rng.randrange(6))}
    return states, [[states[a], states[b], rng.choice(costs)] for a, b in sorted(links)]


def lines_of(layout, states, graph, rng):
    mark = rng.choice([",", ";", "\t", " "])
    rows = [mark.join(map(str, edge)) for edge in graph]
    listed = {state: [edge[1:] for edge in graph if edge[0] == state] for state in states}
    if layout == "edges":
        header = mark.join(["from", "to", "cost"])
        return [rng.choice(["", header, f"# {header}"]), *rows]
    if layout == "counted":
        return [f"50{mark}{len(graph)}", *rows]
    if layout == "arrows":
        form = rng.choice(["{}-{} {}", "{} -> {} {}"])
        return [form.format(*edge) for edge in graph]
    if layout == "adjlist":
        return [" ".join([state, *(to for to, _ in listed[state])]) for state in states]
    if layout == "matrix":
        costs = ([state, *(dict(listed[state]).get(to, "-") for to in states)] for state in states)
        return [mark.join(map(str, row)) for row in (["", *states], *costs)]
    form = "{} {}" if layout == "pairs" else rng.choice(["{}({})", "{}:{}"])
    between = " " if layout == "pairs" else rng.choice([" ", ", "])
    return [f"{s}: " + between.join(form.format(*pair) for pair in listed[s]) for s in states]


@pytest.mark.parametrize("layout", [layout for layout in LAYOUTS if layout != "maze"])
def test_a_random_graph_reads_back_or_is_refused(read, layout):
    rng, refused = random.Random(layout), 0
    for _ in range(150):
        states, graph = random_graph(rng, [1] if layout == "adjlist" else [1, 2, 3, 5, 9, 2.5])
        title = rng.choice(["", "# a comment", *["Roads"] * (layout != "adjlist")])
        text = "\n".join([title, *lines_of(layout, states, graph, rng)])
        ends = {"start": states[0], "goals": [states[1]]}
        assert read("g.txt", text, layout=layout, **ends)["edges"] == graph, text
        try:
            assert read("g.txt", text, **ends)["edges"] == graph, text
        except Refusal:
            refused += 1
    assert refused < (90 if layout == "pairs" else 15)


def test_a_random_maze_reads_back(read):
    rng = random.Random(0)
    for _ in range(100):
        width, height = rng.randint(2, 6), rng.randint(2, 6)
        marks = [*"SG.", *rng.choices("#.", k=width * height - 3)]
        rng.shuffle(marks)
        rows = ["".join(marks[y * width : (y + 1) * width]) for y in range(height)]
        assert read("m.txt", "\n".join(rows))["rows"] == rows
