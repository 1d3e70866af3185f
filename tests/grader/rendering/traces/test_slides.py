"""What goes into slides and notes, as read by the programs that take it there."""

import json
import os
import struct
import sys
from importlib.util import find_spec
from xml.etree import ElementTree

import pytest

from grader.errors import Refusal
from grader.rendering.figures.graphs import graph_figure
from grader.rendering.figures.images import image
from tests.cli import grade
from tests.drawings import AND_OR, CHINESE, FIFTEEN
from tests.programs import installed, output_of

HOST = r"""\documentclass[12pt]{article}\usepackage{longtable}
\begin{document}Before.\input{trace}\input{trace}After.\end{document}"""
needs_typst = pytest.mark.skipif(
    not find_spec("typst") and not os.environ.get("CI"), reason="typst is not installed"
)


@pytest.fixture
def written(tmp_path):
    def write(algorithm, problem, name, *options):
        done = grade("trace", algorithm, problem, "--out", name, *options, cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        return tmp_path / name

    return write


def typeset(path):
    """The text of the PDF, in which nothing ran into the margin."""
    log = output_of("pdflatex", "-interaction=nonstopmode", path.name, cwd=path.parent)
    assert "Overfull" not in log
    return output_of("pdftotext", path.with_suffix(".pdf"), "-")


def test_latex_compiles_with_chinese_names(written):
    assert "北京>石家庄>济南" in "".join(typeset(written("astar", CHINESE, "trace.tex")).split())


def test_latex_compiles_in_chinese(written):
    text = "".join(typeset(written("astar", "romania", "trace.tex", "--lang", "zh")).split())
    assert all(header in text for header in ("编号", "状态节点", "父节点"))


@pytest.mark.parametrize("algorithm", ["bfs", "astar"])
def test_the_fifteen_puzzle_stays_within_the_margins(written, algorithm):
    assert "123456789ABCDEF0" in typeset(written(algorithm, FIFTEEN, "trace.tex"))


def test_latex_with_awkward_names_can_be_input(written, tmp_path):
    names = ["[x] 50% & $y_1$", "W" * 70, "Łódź*"]
    edges = [[names[0], names[1], 1], [names[1], names[2], 1]]
    problem = {"edges": edges, "start": names[0], "goals": names[2:]}
    (tmp_path / "g.json").write_text(json.dumps(problem))
    written("ucs", "g.json", "trace.tex")
    (tmp_path / "notes.tex").write_text(HOST)
    text = typeset(tmp_path / "notes.tex")
    assert (text.count("Pass by pass"), text.count("After.")) == (2, 1)


def labels_by_dot(path):
    svg = ElementTree.fromstring(output_of("dot", "-Tsvg", path))
    nodes = svg.findall(".//{*}g[@class='node']")
    return [[text.text for text in node.findall("{*}text")] for node in nodes]


def test_dot_keeps_and_nodes_and_their_labels(written):
    nodes = {
        name: [word for word in words if word.isalpha()]
        for name, *words in labels_by_dot(written("and-or-bfs", AND_OR, "tree.dot"))
    }
    assert len(nodes) == 9
    assert [nodes[name] for name in "SAGH"] == [
        ["OR", "solved"],
        ["AND", "unsolvable"],
        ["solved"],
        [],
    ]


def test_dot_renders_chinese_names(written):
    assert labels_by_dot(written("astar", CHINESE, "tree.gv"))[1][:3] == ["天津", "g=2 h=3", "f=5"]


def figure_to(goal):
    return graph_figure({"kind": "graph", "edges": [["S", goal, 1]], "start": "S", "goals": [goal]})


@needs_typst
def test_a_png_is_the_figure_at_three_times_its_size(written):
    data = written("ucs", "romania", "tree.PNG").read_bytes()
    svg = ElementTree.parse(written("ucs", "romania", "tree.svg")).getroot()
    assert data.startswith(b"\x89PNG")
    assert struct.unpack(">II", data[16:24]) == tuple(
        3 * int(svg.get(side)) for side in ("width", "height")
    )


@needs_typst
def test_a_pdf_holds_the_names_as_text(written):
    installed("pdftotext")  # a machine without it may have no Chinese font either
    assert "石家庄" in output_of("pdftotext", written("astar", CHINESE, "tree.pdf"), "-")


@needs_typst
def test_a_name_that_no_font_has_is_refused():
    with pytest.raises(Refusal, match="no font on this machine"):
        image(figure_to("\U000f8ff1"), "png")


def test_without_the_library_the_refusal_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    with pytest.raises(Refusal, match="pip install typst"):
        image(figure_to("G"), "png")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--out", "tree.docx"], "no format ends in .docx"),
        (["--out", "tree.png", "--format", "svg"], "would hold svg"),
        (["--out", "tree.svg", "--format", "pdf"], "would hold pdf"),
        (["--format", "png"], "add --out"),
    ],
)
def test_a_file_never_belies_its_ending(tmp_path, arguments, cause):
    done = grade("trace", "bfs", "romania", *arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout, list(tmp_path.iterdir())) == (2, "", [])
    assert cause in done.stderr
