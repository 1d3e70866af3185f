from pathlib import Path

import pytest

from exercises.problems import build
from grader.errors import Refusal
from grader.problems import notation, read_problem


@pytest.mark.parametrize(
    ("text", "start", "child"),
    [
        ('0-"-1" 2; start 0; goal "-1"', 0, -1),
        ('"(1, 2)"-() 2; start "(1, 2)"; goal ()', (1, 2), ()),
        ("S-G 2", "S", "G"),
    ],
)
def test_states_have_their_type_and_actions_their_own_names(text, start, child):
    spec = read_problem(f"typed:{text}", Path())
    problem = build(spec)
    assert (problem.start, problem.successors(start)) == (start, [(child, "North", 2)])
    assert problem.is_goal(child) and problem.goals == {child}
    assert read_problem(notation(spec), Path()) == spec


@pytest.mark.parametrize(
    ("text", "cause"),
    [("0-A; start 0; goal 0", "same type"), ("0-07; start 0; goal 0", "'07' as '7'")],
)
def test_states_that_could_be_confused_are_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_problem(f"typed:{text}", Path())
