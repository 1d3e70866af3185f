import json
import random
import re
from pathlib import Path

import openpyxl
import pytest

from exercises.problems import build
from grader.errors import Refusal
from grader.problems import describe, notation, read_problem

GRAPH = "graph:S-A 1.5, S-B 3, A-B, B-G 5"
EDGES = "from,to,cost\nS,A,1.5\nS,B,3\nA,B,1\nB,G,5\n"
MATRIX = ",S,A,B,G\nS,0,1.5,3,∞\nA,,0,1,INF\nB,-,,0,5\nG,,,,\n"
GRAPH_TEST = '''# a comment
class: "GraphSearchTest"
diagram: """
  S --# G
"""
graph: """
start_state: S
goal_states: G
S Up A 2.0
A Down G
"""
heuristic: """
A 1.0
"""
'''
MAZE_TEST = 'class: "PacmanSearchTest"\nlayout: """\n%%%%%\n% .P%\n%%%%%\n"""\n'


def european(text):
    return text.replace(",", ";").replace(".", ",")


SAMPLES = [
    ("g.csv", EDGES, GRAPH),
    ("g.csv", "Roads, 2nd draft\n\n" + EDGES.replace("from,to", "FROM, To") + ",,\n", GRAPH),
    ("g.csv", european(EDGES).replace("\n", "\r\n"), GRAPH),
    ("g.csv", EDGES.replace("from,to,cost", "起点,终点,距离（公里）") + "G,S,∞\n", GRAPH),
    ("g.csv", EDGES.partition("\n")[2], GRAPH),
    ("g.csv", "to,note,from,weight\nG,new,S,2\n", "graph:S-G 2"),
    ("g.csv", "from;to;cost\nS;A;1.234,5\nA;G;0,125\n", "graph:S-A 1234.5, A-G 0.125"),
    ("g.tsv", EDGES.replace(",", "\t"), GRAPH),
    ("g.csv", MATRIX, GRAPH),
    ("g.csv", "Distances\n" + european(MATRIX).replace(";S;A", "from/to;s;a"), GRAPH),
    ("g.csv", ",S,A,G\nS,0,1,0\nA,0,0,1\nG,0,0,0\n", "graph:S-A, A-G"),
    ("g.csv", ",S,A,G\nS,0,0,inf\nA,inf,0,2\nG,inf,inf,0\n", "graph:S-A 0, A-G 2"),
    ("g.csv", 'state,neighbours\nS,"A 1.5, B 3"\nA,B\nB,G 5\nG,\n', GRAPH),
    ("g.csv", "node,successors\nS,A 1.5,B 3\nA,B\nB,G 5\n", GRAPH),
    ("g.txt", "# roads\nS: A 1.5, B(3)\nA: B\nB -> G:5\n", GRAPH),
    ("g.txt", "S: A 1.5 B 3\nA: B\nB: G 5\n", GRAPH),
    ("g.txt", "S: New York 2\nNew York: G\n", 'graph:S-"New York" 2, "New York"-G'),
    ("g.txt", "S: No 1, No 2\nNo 1: G 2\n", 'graph:S-"No 1", S-"No 2", "No 1"-G 2'),
    ("g.csv", "state,neighbours\nS,A B\nA,G\nB,G\n", "graph:S-A, S-B, A-G, B-G"),
    ("g.csv", "state,neighbours\nS,A 1.5 B 3\nA,B\nB,G 5\n", GRAPH),
    ("g.csv", "state,neighbours\nS,1\n1,2(4) 3\n2,G\n", "graph:S-1, 1-2 4, 1-3, 2-G"),
    ("g.csv", "state,neighbours\nS,A G\nA,La Paz\nLa Paz,\n", 'graph:S-A, S-G, A-"La Paz"'),
    ("g.csv", "state,neighbours\nS,G\nG,New York 2\n", 'graph:S-G, G-"New York" 2'),
    ("g.txt", "S: A B\nA: C, G\nB: G\n", "graph:S-A, S-B, A-C, A-G, B-G"),
    (
        "g.txt",
        "S: York, Gate A\nYork: New York, G\n",
        'graph:S-York, S-"Gate A", York-"New York", York-G',
    ),
    ("g.txt", "S: A G\nA: G\nA G:\n", 'graph:S-"A G", A-G'),
    ("g.txt", "S -> 1 2\nS -> G 4\n1 -> G 3\n", "graph:S-1 2, S-G 4, 1-G 3"),
    ("g.txt", "S -> 1 2.5\n1 -> G 3\n", "graph:S-1 2.5, 1-G 3"),
    ("g.txt", "S-1 2\n1-G 3\n", "graph:S-1 2, 1-G 3"),
    ("g.txt", "S: A 1.5 B 3  # not G, yet\nA: B\t#cheap\nB: G 5\nG: none\n", GRAPH),
    ("g.txt", "S -> A 2  # toll\nA -> G 3\n", "graph:S-A 2, A-G 3"),
    ("g.txt", 'S-"A # B" # odd\n"A # B"-G\n', 'graph:S-"A # B", "A # B"-G'),
    ("g.txt", """S: "New York", 'B'\nNew York: "G"\n""", 'graph:S-"New York", S-B, "New York"-G'),
    ("g.txt", "S: Gate #2, G\n", 'graph:S-"Gate #2", S-G'),
    ("g.txt", "S: A(1,5), B(3)\nA: B\nB: G(5)\n", GRAPH),
    ("g.txt", "S: S-1, I-95, G-2\nG-2: G\n", 'graph:S-"S-1", S-"I-95", S-"G-2", "G-2"-G'),
    ("g.txt", "start: S, G\nS: goal\ngoal: G\n", "graph:start-S, start-G, S-goal, goal-G"),
    ("g.txt", EDGES, GRAPH),
    ("g.txt", "S A 1,5\nS B 3\nA B 1\nB G 5\n", GRAPH),
    ("g.txt", "S-A 1.5, S-B 3\nA-B\nB-G 5\n", GRAPH),
    ("g.txt", "S -> A\nA -> G\nundirected\n", "graph:S-A, A-G; undirected"),
    ("g.txt", "S A\nA G\n", "graph:S-A, A-G"),
    ("g.txt", "  S G\nS - 2\nG - -\n", "graph:S-G 2"),
    ("g.json", '{"S": {"A": 1.5, "B": 3}, "A": ["B"], "B": [["G", 5]]}', GRAPH),
    ("g.json", '[["S", "G", 2]]', "graph:S-G 2"),
    ("g.json", '{"states": ["S", "G"], "matrix": [[0, 2], [null, 0]]}', "graph:S-G 2"),
    ("g.toml", 'edges = [["S", "A"]]\nstates = ["G"]\n', "graph:S-A"),
    ("g.json", '{"S": {"A": {"weight": 2}}, "A": {"G": {}}}', "graph:S-A 2, A-G"),
    ("g.json", '{"edges": [], "start": "A", "goal": "A"}', "graph:; start A; goal A"),
    ("g.csv", "town,S,G,\nS,0,4,\nG,-1.0,0,\n", "graph:S-G 4"),
    ("g.csv", "Source,Target,Type,Id,Label\nG,S,Undirected,0,\n", "graph:G-S; undirected"),
    ("g.csv", "Source,Target,Type,Weight\nS,G,Directed,2\n", "graph:S-G 2"),
    ("g.csv", "from,to,cost,oneway\nS,G,2,yes\n", "graph:S-G 2"),
    ("g.csv", "Undirected,,\nfrom,to,cost\nG,S,2\n", "graph:G-S 2; undirected"),
    ("g.csv", "Undirected graph\n,S,G\nS,,2\nG,2,\n", "graph:S-G 2, G-S 2"),
    ("g.txt", "# Undirected graph: toy\n# Edges: 1\nG\tS\n", "graph:G-S; undirected"),
    ("g.txt", "# Directed graph\nS G\nA B\n", "graph:S-G, A-B"),
    ("g.txt", "3 2\nS A 7\nA G 4\n", "graph:S-A 7, A-G 4"),
    ("g.csv", "S,0,-1.5\nG,3,4\nX,5,5\nS,G,9\n", "graph:S-G 9; at S=0,-1.5 G=3,4"),
    ("g.csv", "# town, lat, lon\nS,46,21\nG,44,26\n\nS,G,9\n", "graph:S-G 9; at S=21,46 G=26,44"),
    ("g.csv", "id;x;y\nS;0;1,5\nG;3;4\nfrom;to\nS;G\n", "graph:S-G; at S=0,1.5 G=3,4"),
    ("g.csv", "S,1,5\n1,G,2\n", "graph:S-1 5, 1-G 2"),
    ("g.txt", "S A {'weight': 2}\nA G {}\n", "graph:S-A 2, A-G"),
    ("g.adjlist", "S A G\nA G\nG\n", "graph:S-A, S-G, A-G"),
    ("m.txt", "#####\n#A  #\n### #\n#B  #\n#####\n", "maze:#####/#S..#/###.#/#G..#/#####"),
    ("m.txt", "\n####  \n#S #\n#.G#\n\n", "maze:####/#S.#/#.G#"),
    ("m.lay", "%%%%%\n%Go.%\n%1 P%\n%%%%%\n", "maze:#####/#..G#/#..S#/#####"),
    ("m.lay", "%%%%\n% P%\n%%%%\n", "maze:####/#GS#/####"),
    ("m.lay", "#####\n#P#.#\n#   #\n#####\n", "maze:#####/#S#G#/#...#/#####"),
    ("m.txt", "\n    S#G\n    .#.\n    ##.\n    ...\n    \n\n", "maze:S#G/.#./##./..."),
    ("m.txt", "\tS#G\n\t . \n \n", "maze:S#G/..."),
    ("m.txt", " #### \n #SG# \n #### \n      \n", "maze:####/#SG#/####"),
    ("m.txt", "S#G\n   \n#.#\n", "maze:S#G/.../#.#"),
    ("m.txt", "S . #\n# # #\n. . G\n", "maze:S.#/###/..G"),
    ("m.txt", "  #  #  #\n  S  _  G\n", "maze:###/S.G"),
    ("m.txt", "S . #\n## .G\n", "maze:S...#/##..G"),
    ("g.txt", "Undirected graph\nS: A\nA: G\n", "graph:S-A, A-G; undirected"),
    ("g.txt", "\nUndirected\nS A 1\nA G 1\n", "graph:S-A, A-G; undirected"),
    ("g.txt", "An undirected graph of towns\nS-A\nA-G\n", "graph:S-A, A-G; undirected"),
    ("g.txt", "Directed graph\nS A\nA G\n", "graph:S-A, A-G"),
    ("g.txt", "undirected\nS-G\nG-S\n", "graph:S-G, G-S; undirected"),
    ("g.csv", "state,successor,cost\nS,A,2\nA,G,3\n", "graph:S-A 2, A-G 3"),
    ("g.csv", "Town,Neighbour,Distance (km)\nS,A,2\nA,G,3\n", "graph:S-A 2, A-G 3"),
    ("g.csv", "from,next_state,weight\nS,A,2\nA,G,3\n", "graph:S-A 2, A-G 3"),
    ("g.txt", "S -> A: 3\nA -> G: 2\n", "graph:S-A 3, A-G 2"),
    ("g.txt", "S -> A(3)\nA -> G(2)\n", "graph:S-A 3, A-G 2"),
    ("g.txt", "S→A：3\nA→G：2\n", "graph:S-A 3, A-G 2"),
    ("g.txt", 'S -> "G(1)"\nS -> G\n', 'graph:S-"G(1)", S-G'),
    (
        "g.csv",
        'from,to\nS,Room\nS,Room 2\nS,"(1, 2)"\nRoom,G\n',
        'graph:S-Room, S-"Room 2", S-"(1, 2)", Room-G',
    ),
    ("g.csv", 'from,to\nS,Lee\nLee,G\nS,"Lee, N.H."\n', 'graph:S-Lee, Lee-G, S-"Lee, N.H."'),
    ("g.csv", "from,to\nS,Halle\nS,Halle (Saale)\nS,G\n", 'graph:S-Halle, S-"Halle (Saale)", S-G'),
    ("g.csv", 'from,to\nS,A\nA,"A,G"\nS,G\n', 'graph:S-A, A-"A,G", S-G'),
    ("g.csv", "from,to\nS,#2\n#1,#2\n#2,G\n", "graph:S-#2, #1-#2, #2-G"),
    (
        "g.txt",
        "S: Ulm Bonn\nUlm: Kiel Jena\nBonn: G\n",
        "graph:S-Ulm, S-Bonn, Ulm-Kiel, Ulm-Jena, Bonn-G",
    ),
    ("g.txt", "S: G\nG: Kiel 2 Jena 3\n", "graph:S-G, G-Kiel 2, G-Jena 3"),
    ("g.txt", "S: A B\nS: G\n", "graph:S-A, S-B, S-G"),
    ("g.txt", "S: A 2\nA: G\nS: G 4\n", "graph:S-A 2, A-G, S-G 4"),
    ("g.csv", "from,to\nS,Gate\nS,Gate A\nGate,G\n", 'graph:S-Gate, S-"Gate A", Gate-G'),
    ("g.csv", "from,to\nS,G\nG,1\nG,2\n", "graph:S-G, G-1, G-2"),
    ("g.txt", "S: A, B\nA: G\nB: n/a\nG: N/A\n", "graph:S-A, S-B, A-G"),
    ("g.txt", "S: A, B\nA: G\nB: no neighbours\nG: none.\n", "graph:S-A, S-B, A-G"),
    ("g.txt", "S: G, Acme Inc., 1/2\nG:\n", 'graph:S-G, S-"Acme Inc.", S-"1/2"'),
    ("g.csv", "# to,from\nA,S\nG,A\n", "graph:S-A, A-G"),
    ("g.csv", "#target,source\nA,S\nG,A\n", "graph:S-A, A-G"),
    ("g.csv", "# id,to,from\n1,A,S\n2,G,A\n", "graph:S-A, A-G"),
    ("g.txt", "# Columns: TO FROM km\nA S 2\nG A 3\n", "graph:S-A 2, A-G 3"),
    ("g.txt", "# roads to G from S\nS A 2\nA G 3\n", "graph:S-A 2, A-G 3"),
    ("g.txt", "# from to\nS-A 2\nA-G 3\n", "graph:S-A 2, A-G 3"),
    ("g.csv", "# state,neighbours\nS,A 2\nA,G 3\n", "graph:S-A 2, A-G 3"),
    ("g.csv", "from,to\nS,Arad\nＡｒａｄ,Ｇ\n", "graph:S-Arad, Arad-G"),
    ("g.txt", "S：Ａ　２，Ｇ\nA：G\n", "graph:S-A 2, S-G, A-G"),
    ("g.csv", "from,to,note\nS,G,很快，但是很贵\n", "graph:S-G"),
    (
        "g.csv",
        "S,0,1\nX,2,3\nY,4,5\nG,6,7\nfrom,to,cost\nS,Y,1\nY,X,1\nX,G,1\n",
        "graph:S-Y, Y-X, X-G; at S=0,1 X=2,3 Y=4,5 G=6,7",
    ),
    ("g.txt", "Road map\nS: A 1.5, B 3\nA: B\nB: G 5\n", GRAPH),
    ("g.txt", "Roads from Arad to Sibiu\n" + EDGES.replace(",", " "), GRAPH),
    ("g.txt", "Exercise 3: roads\n" + MATRIX, GRAPH),
    ("g.txt", "Ulm,Bonn,2\nS,G,3,\n", "graph:Ulm-Bonn 2, S-G 3"),
    ("g.txt", "Ulm -> Bonn\nstart Ulm\ngoal Bonn\n", "graph:Ulm-Bonn; start Ulm; goal Bonn"),
    ("g.txt", "Ulm Bonn {'weight': 2}\nS G {}\n", "graph:Ulm-Bonn 2, S-G"),
    ("g.txt", "Roads\nS-A\nA-G\n", "graph:S-A, A-G"),
    ("g.txt", "start A\nA-B\nB-G\n", "graph:A-B, B-G; start A"),
    ("g.txt", "S A G\nA G\nG\n", "graph:S-A, S-G, A-G"),
    ("g.txt", "3 2\n1 2 7\n2 3 4\n1 3\n", "graph:1-2 7, 2-3 4; start 1; goal 3"),
    ("m.txt", "###\nS G\n###\n", "maze:###/S.G/###"),
    ("m.csv", "S.#\n..G\n", "maze:S.#/..G"),
    ("m.test", MAZE_TEST, "maze:#####/#G.S#/#####"),
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize(("name", "text", "same"), SAMPLES)
def test_files_as_people_save_them(read, name, text, same, encoding, monkeypatch):
    if encoding == "gbk" and re.search("[∞Ａ]", text):  # Alone, these are as likely to be Big5.
        monkeypatch.setenv("STEPGRADE_ENCODING", encoding)
    assert read(name, text, encoding) == read_problem(same, Path())


@pytest.mark.parametrize("table", [EDGES, MATRIX])
def test_a_workbook_with_a_title_and_a_margin(tmp_path, table):
    book = openpyxl.Workbook()
    book.active.append(["Roads"])
    for line in table.splitlines():
        book.active.append([None, *(float(c) if c[:1].isdigit() else c for c in line.split(","))])
    book.save(tmp_path / "g.xlsx")
    assert read_problem("g.xlsx", tmp_path) == read_problem(GRAPH, tmp_path)


def test_a_graph_test_keeps_its_actions_and_heuristic(read):
    spec = read("g.test", GRAPH_TEST)
    assert spec == {**read_problem("graph:S-A 2, A-G; h A=1", Path()), "actions": ["Up", "Down"]}
    assert notation(spec) is None


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("g.csv", "Title\n\nfrom,to,cost\nS,G,-2\n", "row 4: the cost '-2' is negative"),
        (
            "g.csv",
            "from,to,cost,h(n)\nS,G,1,0\n",
            "row 1: the column 'h(n)' could hold the estimate",
        ),
        ("g.csv", "from,to,cost\nS,G,NaN\n", "row 2: the cost 'NaN' is not a number"),
        ("g.csv", "from,to,cost\nS,G,\n", "row 2: the cost is blank"),
        ("g.csv", "from,to,cost\nS,G,1,5\n", "row 2: more cells"),
        ("g.csv", "from;to;cost\nS;G;1.500\n", "row 2: the cost '1.500' is ambiguous"),
        ("g.csv", 'from,to,cost\nS,G,"1,500"\n', "row 2: the cost '1,500' is ambiguous"),
        ("g.csv", "from,to,price\nS,G,2\n", "row 1: the column 'price' is unknown"),
        ("g.csv", "from,to\nS,Ulm\nULM,G\n", "row 3: 'ULM' and 'Ulm' differ only in letter case"),
        ("g.csv", "from,to\nS,G\n#S,A\n", "row 3: '#S' is not a name"),
        ("g.csv", "from,to\nA,G\n", "no start is given and no state is called S"),
        ("g.csv", ",S,G\nS,0,2\nG,0,0\n", "row 3, column S: 0 could mean no edge or a free edge"),
        ("g.csv", ",S,G\nS,,2\nG,1\n", "row 3: the matrix is ragged"),
        ("g.csv", ",S,G\nS,,2\n", "'G' has a column but no row"),
        ("g.csv", "0,1,0\n0,0,1\n0,0,0\n", "this is mostly '0', '1'. If it is a maze"),
        ("g.csv", "state,neighbours,cost\nS,G,3\n", "row 1: an adjacency list has no column"),
        ("g.txt", "S: A 1,5\nA: G\n", "line 1: '5' is a cost with no state"),
        ("g.txt", " \n", "the file is empty"),
        ("g.json", '{"S": ["A"], "S": ["G"]}', "the key 'S' appears twice"),
        ("g.json", '{"S": ["G"],\n}', "not valid JSON"),
        ("g.json", "[" * 9 + "]" * 9, "it is nested more than"),
        pytest.param("g.json", "[" * 200_000 + "]" * 200_000, "it is nested more", id="deep"),
        ("m.txt", "####\n#SG\n####\n", "row 2 has 3 squares"),
        ("m.txt", "#####\n#S?G#\n#####\n", "row 2, column 3: '?' is not a maze mark"),
        ("m.lay", "%%%%%\n%..P%\n%%%%%\n", "the maze has no single goal"),
        ("m.test", MAZE_TEST + 'costFn: "lambda p: 2"', "line 7: costFn is Python code"),
        ("m.test", MAZE_TEST + 'searchProblemClass: "X"', "line 7: the searchProblemClass 'X'"),
        ("g.test", 'class: "ExtraGrade"', "line 1: the class"),
        ("g.test", GRAPH_TEST.replace("2.0", "-2"), "line 9: the cost '-2' is negative"),
        ("g.test", GRAPH_TEST[:-4], 'line 12: this """ is never closed'),
    ],
)
def test_refusals_give_the_place_and_the_cause(read, name, text, message):
    with pytest.raises(Refusal, match=re.escape(f"{name}: {message}")):
        read(name, text)


@pytest.mark.parametrize("rows", ["5 4\n1 2\n2 3\n3 4\n1 5\n", "0 1 2\n1 2 3\n2 3 0\n3 0 1\n"])
def test_a_header_settles_that_every_row_is_an_edge(read, rows):
    header = "from to cost\n" if rows[3] == " " else "from to\n"
    spec = read("g.txt", header + rows, start="1", goals=["3"])
    assert [edge[:2] for edge in spec["edges"]] == [row.split()[:2] for row in rows.splitlines()]


def test_an_option_settles_the_direction(read):
    assert read("g.txt", "# roads are two-way\nS G\n", directed=False)["directed"] is False


def test_many_coordinates_above_the_header(read):
    places = "".join(f"{n},{n},{-n}\n" for n in range(50))
    spec = read("g.csv", f"id,x,y\n{places}from,to\n0,49\n", start="0", goals=["49"])
    assert spec["positions"] == {"0": [0, 0], "49": [49, -49]}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("// roads\ndigraph G {\n  S -> G;\n}\n", "Graphviz dot"),
        ("graph TD\n  S --> G\n", "Mermaid"),
        ("c roads\np sp 2 1\na 1 2 4\n", "DIMACS"),
        ("type octile\nheight 1\nwidth 2\nmap\n.@\n", "MovingAI"),
        ("*Vertices 2\n*Arcs\n1 2\n", "Pajek"),
        ("%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2 4\n", "Matrix Market"),
        ("NAME: two\nEDGE_WEIGHT_TYPE: EUC_2D\n", "TSPLIB"),
        ("1 S\n2 G\n#\n1 2\n", "TGF"),
    ],
)
def test_a_format_that_is_not_read_is_named(read, text, name):
    with pytest.raises(Refusal, match=f"the {name} format is not read"):
        read("g.txt", text)


def test_a_long_edge_list_keeps_its_order(read):
    text = "from,to,cost\n" + "".join(f"{n},{n + 1},{n % 7}\n" for n in range(50_000))
    spec = read("g.csv", text, start="0", goals=["50000"])
    assert spec["edges"] == [[str(n), str(n + 1), n % 7] for n in range(50_000)]


PIECES = [
    *',;:\n\t "-#%.0159SGP[]{}=/\\(∞甲\0',
    "",
    "nan",
    "1e999",
    "null",
    "->",
    '"""',
    "9" * 5000,
]
SHORT_FORMS = [
    *['graph:S-"A b" 2, S-G; start S; goal G; undirected; h S=1', "puzzle:1,2,3,0:12/03:2"],
    *["maze:S.#/..G", "jugs:4,3:2", "subsets:3,5:8", "queens:4", "missionaries:3:2"],
]
TABLES = [
    {"edges": [["S", "G", 1]], "heuristic": {"S": 1}, "actions": ["a"], "directed": True},
    {"adjacency": {"S": ["G"]}, "states": ["S"], "start": "S", "goal": ["G"]},
    {"matrix": [[0, 1], [0, 0]], "states": ["S", "G"]},
    {"kind": "puzzle", "start": [[1, 0], [2, 3]], "goal": "1230", "width": 2},
    {"kind": "maze", "rows": ["S.G"], "start": [1, 0], "goals": [[0, 0]]},
    {"kind": "family", "people": [["A", None, 1, 2], ["B", "A", 1, 3]], "lifespan": 2},
    {"kind": "jugs", "capacities": [4, 3], "target": 2},
]
JUNK = [None, True, -1, 0, 1.5, 10**400, float("nan"), "", "S", "\ud800", [], [[]], {}, {"a": []}]


def mangled_text(text, rng):
    for _ in range(rng.randint(1, 3)):
        place = rng.randrange(len(text) + 1)
        text = text[:place] + rng.choice(PIECES) + text[place + rng.choice([0, 1, 1, 6]) :]
    return text


def mangled_value(value, rng):
    if not isinstance(value, list | dict) or rng.random() < 0.25:
        return rng.choice(JUNK)
    copy = value.copy()
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    copy[key] = mangled_value(value[key], rng)
    return copy


@pytest.mark.parametrize("seed", range(3))
def test_any_input_gives_a_working_spec_or_a_refusal(tmp_path, seed):
    rng = random.Random(seed)
    accepted = 0
    for _ in range(500):
        name, text, _ = rng.choice([*SAMPLES, ("g.test", GRAPH_TEST, "")])
        (tmp_path / name).write_bytes(mangled_text(text, rng).encode())
        short, table = rng.choice(SHORT_FORMS), rng.choice(TABLES)
        for source in (name, mangled_text(short, rng), mangled_value(table, rng)):
            try:
                spec = read_problem(source, tmp_path)
            except Refusal:
                continue
            accepted += 1
            problem = build(json.loads(json.dumps(spec, allow_nan=False)))
            assert all(cost >= 0 for _, _, cost in problem.successors(problem.start))
            assert describe(spec).isprintable()
            if written := notation(spec):
                assert read_problem(written, tmp_path) == spec
    assert accepted > 50
