import re

import pytest

from exercises.problems import build
from grader.errors import Refusal
from grader.problems import classes, read_problem

SOURCE = """\
from dataclasses import dataclass, field

@dataclass(frozen=True)
class Point:
    x: int
    hidden: int = field(default=0, repr=False)

class Walk:
    start = Point(1)

    def is_goal(self, state):
        return state == Point(3)

    def successors(self, state):
        return {}
"""
STEP = "[(Point(state.x + 1), 'step', 2)]"


def read(folder, successors, name="Walk"):
    (folder / "walk.py").write_text(SOURCE.format(successors))
    return read_problem(f"walk.py:{name}", folder)


def test_the_spec_needs_no_file(tmp_path):
    spec = read(tmp_path, STEP)
    (tmp_path / "walk.py").unlink()
    walk = build(spec)
    [(second, action, cost)] = walk.successors(walk.start)
    assert (second.x, action, cost) == (2, "step", 2)
    assert build(spec).is_goal(walk.successors(second)[0][0])


@pytest.mark.parametrize(
    ("successors", "message"),
    [
        ("[([1], 'a', 1)]", "at the state 'Point(x=1)': the state [1] is not hashable"),
        ("[(object(), 'a', 1)]", "written as its address"),
        ("[(Point(1, 1), 'a', 1)]", "two unequal states are both written"),
        ("[(Point(1.0), 'a', 1)]", "equal states are written both"),
        ("[(state, 'a', -1)]", "the cost -1 is negative"),
        ("[(state, 'a')]", "must be (state, action, cost)"),
        ("[(state, a, 1) for a in set('abcdefgh')]", "differs from run to run"),
        ("print(1) or []", "the class prints"),
        ("None", "must give a list"),
        ("1 / 0", "line 15: ZeroDivisionError"),
        ("(", "line 15: "),
    ],
)
def test_faults_are_named(tmp_path, successors, message):
    with pytest.raises(Refusal, match=re.escape(message)):
        read(tmp_path, successors)


def test_a_misspelt_class_gets_the_nearest(tmp_path):
    with pytest.raises(Refusal, match="did you mean 'Walk'"):
        read(tmp_path, STEP, "Wakl")


def test_an_endless_loop_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(classes, "SECONDS", 1)
    with pytest.raises(Refusal, match="does it loop"):
        read(tmp_path, "any(iter(int, 1))")
