import json
from pathlib import Path

import pytest

from grader import grade_folder
from grader.classroom.single import read_work
from grader.errors import Refusal
from tests.cli import SOLUTIONS, grade
from tests.downloads import unpacked, zipped

WANTED = {"bfs.py": ["bfs"]}
MINE = "import helper\ndef bfs(problem):\n    return 'mine'\n"
OTHER = "def bfs(problem):\n    return 'other'\n"
WORK = {"bfs.py": MINE, "helper.py": "h"}
CANVAS = {"amy_11_901_bfs-2.py": MINE, "amy_11_902_helper.py": "h"}
BLACKBOARD = {
    "HW_amy_attempt_2027-03-01-08-00-00_bfs.py": OTHER,
    "HW_amy_attempt_2027-03-02-08-00-00_bfs.py": MINE,
    "HW_amy_attempt_2027-03-02-08-00-00_helper.py": "h",
}


@pytest.mark.parametrize(
    ("files", "named"),
    [
        (WORK | {"lab_1_2_bfs.py": OTHER}, "."),
        (WORK, "helper.py"),
        ({"w.zip": zipped({"hw/inner.zip": zipped(WORK)}), "bfs.py": OTHER}, "w.zip"),
        ({"w.zip": zipped(WORK)}, "."),
        (CANVAS, "."),
        ({"all.zip": zipped(CANVAS)}, "all.zip"),
        (CANVAS | {"ben_12_903_bfs.py": OTHER}, "amy_11_902_helper.py"),
        (BLACKBOARD, "."),
        ({"amy.py": MINE, "helper.py": "h", "ben.py": OTHER, "bfs.py": OTHER}, "amy.py"),
        ({"bfs (1).py": MINE, "helper.py": "h", "bfs.py": OTHER}, "bfs (1).py"),
    ],
)
def test_the_named_work_is_read_with_its_helpers(tmp_path, files, named):
    work = read_work(unpacked(tmp_path, files) / named, WANTED)
    assert work.files[work.file_of("bfs.py", "bfs")] == MINE.encode()
    assert work.files["helper.py"] == b"h"


@pytest.mark.parametrize(
    ("files", "named", "cause"),
    [
        (CANVAS | {"ben_12_903_bfs.py": OTHER}, ".", "several students"),
        ({"w.rar": "", "bfs.py": OTHER}, "w.rar", "only zip archives"),
        ({"w.zip": "damaged"}, "w.zip", "w.zip"),
        ({}, "absent", "absent"),
    ],
)
def test_what_is_not_one_students_work_is_refused(tmp_path, files, named, cause):
    with pytest.raises(Refusal, match=cause):
        read_work(unpacked(tmp_path, files) / named, WANTED)


def test_the_command_and_the_api_read_a_zip(tmp_path):
    work = Path(tmp_path, "amy.zip")
    work.write_bytes(zipped({"hw/bfs.py": (SOLUTIONS / "bfs.py").read_text()}))
    assert json.loads(grade("run", work, "--format", "json").stdout)["score"] == 10
    assert grade_folder(work).score == 10
