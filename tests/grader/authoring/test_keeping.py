import json
import shutil
from io import BytesIO
from zipfile import ZipFile

import pytest

from grader.assignment import BUILT_IN
from grader.authoring.loading import load_assignment
from grader.distribute import wheel
from grader.errors import Refusal
from tests.cli import grade

SEEDED = 'seed = "a"\ngenerate = { public = 2, hidden = 2, deep = false }\n[exercises.bfs]\n'


@pytest.fixture
def kept(write):
    load_assignment(path := write(SEEDED))
    return path.with_name("assignment.cases.json")


def names(folder):
    return [case.name for case in load_assignment(folder).exercises[0].cases]


def test_the_kept_cases_are_the_ones_used(write, kept, capsys):
    made = load_assignment(kept.parent).fingerprint
    kept.unlink()
    assert load_assignment(kept.parent).fingerprint == made
    kept.write_text(kept.read_text().replace("public-1", "renamed"))
    assert names(kept.parent)[0] == "renamed"
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    "changed",
    [SEEDED.replace('"a"', '"b"'), SEEDED.replace("= 2", "= 3"), SEEDED + 'goal_test = "taken"'],
)
def test_a_change_is_said_and_can_be_undone(write, kept, capsys, changed):
    kept.write_text(kept.read_text().replace("public-1", "renamed"))
    for text, first in ((changed, "public-1"), (SEEDED, "renamed")):
        assert names(write(text))[0] == first
        assert "of bfs have changed" in capsys.readouterr().err


def test_someone_elses_file_is_left_alone(kept, capsys):
    kept.write_text('{"mine": 1}')
    assert "hidden-1" in names(kept.parent)
    assert kept.read_text() == '{"mine": 1}'
    assert "left alone" in capsys.readouterr().err


def test_a_folder_that_cannot_be_written_still_works(write, monkeypatch, capsys):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr("grader.files.atomic.write_atomically", refuse)
    assert "hidden-1" in names(write(SEEDED))
    assert "could not be kept" in capsys.readouterr().err


@pytest.mark.parametrize(
    "change",
    [
        {"problem": {"kind": "python", "source": "class P: pass", "name": "P"}},
        {"problem": "maze.txt"},
        {"problem": {"kind": "graph", "edges": [["S", "G", -1]]}},
        {"weight": "heavy"},
        {"colour": 1},
    ],
)
def test_a_kept_case_is_only_ever_a_sound_graph(kept, change):
    document = json.loads(kept.read_text())
    (rows,) = document["exercises"]["bfs"].values()
    rows[0] |= change
    kept.write_text(json.dumps(document))
    with pytest.raises(Refusal, match="is damaged"):
        load_assignment(kept.parent)


@pytest.mark.parametrize("command", [["start", "out"], ["handout", "--out", "out"]])
def test_hidden_cases_reach_no_student(kept, command):
    assert grade(*command, "--assignment", "assignment.toml", cwd=kept.parent).returncode == 0
    files = [path for path in (kept.parent / "out").rglob("*") if path.is_file()]
    assert [path for path in files if b"hidden-1" in path.read_bytes()] == []
    assert any(b"public-1" in path.read_bytes() for path in files)


def test_a_wheel_has_the_built_in_cases_and_no_hidden_ones(kept, tmp_path, monkeypatch):
    copy = shutil.copytree(BUILT_IN, tmp_path / "root" / "assignments")
    shutil.copy(kept, copy / "cs188")
    monkeypatch.setattr(wheel, "BUILT_IN", copy)
    monkeypatch.setattr(wheel, "ROOT", copy.parent)
    packed = ZipFile(BytesIO(wheel.build_wheel())).namelist()
    assert "assignments/blind-search/assignment.cases.json" in packed
    assert "assignments/cs188/assignment.cases.json" not in packed


@pytest.mark.parametrize("path", sorted(BUILT_IN.glob("*/*.cases.json")), ids=lambda p: p.parts[-2])
def test_a_built_in_assignment_has_its_cases_ready(path, monkeypatch):
    def fail(*_):
        pytest.fail("run: python scripts/make_cases.py")

    monkeypatch.setattr("grader.authoring.generation.generated_cases", fail)
    assert "deep-long" in names(path.parent.name)
