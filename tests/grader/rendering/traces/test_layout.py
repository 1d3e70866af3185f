import pytest

from grader.rendering.traces.layout import tables
from grader.traces.choosing import Options, choose
from grader.traces.model import make_trace
from reference.check.frames import frames
from reference.check.worksheet import WrittenRow, mark

REOPENED = "graph:S-A, A-B, S-B 3, B-G 12; h A=4"


def traced(algorithm, problem, **options):
    return make_trace(choose(Options(algorithm, problem, **options)))


def test_a_reopened_state_leaves_closed_until_it_is_taken_again():
    passes, _, closed = tables(traced("astar", REOPENED))
    assert [row[3] for row in passes.rows[2:5]] == ["S, B", "S, A", "S, A, B"]
    assert [row[0] + row[1] for row in closed.rows] == ["1S", "3A", "4B", "5G"]


def test_a_state_that_waits_again_at_the_end_is_in_open_alone():
    problem = "graph:S-A, S-B 3, A-B, A-G, B-C 9; h A=4 B=1"
    _, waiting, closed = tables(traced("astar", problem))
    assert [row[0] for row in waiting.rows] == ["B", "C"]
    assert [row[1] for row in closed.rows] == ["S", "A", "G"]


def test_a_tree_search_keeps_every_node_taken_in_closed():
    passes, _, closed = tables(traced("astar", REOPENED, rules={"repeats": "path"}))
    assert passes.rows[3][3] == "S, B, A"
    assert [row[1] for row in closed.rows] == list("SBABG")


@pytest.mark.parametrize("kept", [(), ("B",)])
def test_a_hand_table_may_take_a_reopened_state_out_of_closed_or_not(kept):
    trace = traced("astar", REOPENED)
    rows = [WrittenRow(f.taken, f.open, f.closed) for f in frames(trace.search, 1, 5)]
    rows[2] = WrittenRow("A", rows[2].open, rows[2].closed + kept)
    marking = mark(trace.algorithm, trace.rules, trace.task, rows, list("SABG"))
    assert (marking.score, marking.errors) == (6, [])
