"""Each book's searches, written apart from the engine, on random graphs."""

import json
from random import Random
from runpy import run_path

import pytest

from grader.rendering.traces import TRACE_FORMATS
from grader.traces.checking import check
from grader.traces.choosing import Options, choose
from grader.traces.model import make_trace
from reference.algorithms import ALGORITHMS
from reference.algorithms.textbooks import CONVENTIONS, TEXTBOOKS
from reference.check.verdict import judge
from tests.cli import ROOT
from tests.cli import SOLUTIONS as MODELS
from tests.inprocess import attempt_by, random_task, told

GRAPHS = 80
MODEL_FILES = [MODELS / f"{n.replace('-', '_')}.py" for n in ALGORITHMS if "and-or" not in n]
SOLUTIONS = [
    pytest.param(
        book, name, functions[key], path, id=f"{book}-{name}-{path.parent.name}/{path.stem}"
    )
    for path in sorted([*ROOT.glob("tests/corpus/textbooks/*/*.py"), *MODEL_FILES])
    for functions in [run_path(str(path))]
    for name in ALGORITHMS
    if (key := name.replace("-", "_")) in functions
    for book in dict.fromkeys(["default" if path.parent == MODELS else path.parent.name, "any"])
]


@pytest.mark.parametrize(("book", "name", "function", "path"), SOLUTIONS)
def test_a_form_that_a_convention_allows_is_right_on_every_graph(book, name, function, path):
    algorithm, random = CONVENTIONS[None if book == "default" else book][name], Random(name)
    folder = path.parent.name
    may_not_end = (folder == "tree-search" and name != "dfs") or (folder, name) == ("aima3", "ids")
    tasks = [random_task(random, algorithm, may_not_end) for _ in range(GRAPHS)]
    attempts = [attempt_by(function, algorithm, task) for task in tasks]
    _, verdicts = judge(algorithm, algorithm.rules, attempts)
    for attempt, verdict in zip(attempts, verdicts, strict=True):
        assert verdict.parts_right == 3, told(attempt, verdict)


@pytest.mark.parametrize("book", TEXTBOOKS)
def test_every_algorithm_exists_under_every_convention(book):
    assert {name: row.id for name, row in CONVENTIONS[book].items()} == {n: n for n in ALGORITHMS}


@pytest.mark.parametrize("book", TEXTBOOKS)
@pytest.mark.parametrize("name", [name for name in ALGORITHMS if "and-or" not in name])
def test_a_book_s_canonical_trace_verifies(book, name):
    problem = "graph:S-B 3, S-A, A-B, S-C 4, B-C, C-G 5; h A=3"
    limit = 3 if ALGORITHMS[name].is_bounded else None
    trace = make_trace(choose(Options(name, problem, limit=limit, convention=book)))
    document = json.loads(TRACE_FORMATS["json"](trace))
    assert check(choose(Options(), document), document).difference is None
