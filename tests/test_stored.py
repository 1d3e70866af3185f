"""What users stored in a released format must open whole. Never edit the samples."""

import json
import shutil

from grader.authoring.loading import load_assignment
from grader.report_json import from_json, to_json
from tests.cli import ROOT, grade

STORED = ROOT / "tests" / "stored" / "format-1"


def holds(new, old):
    """Whether all that was stored is there. Fields may have been added."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_a_stored_report_opens_whole():
    text = (STORED / "report.json").read_text()
    assert holds(json.loads(to_json(from_json(text))), json.loads(text))


def test_a_stored_trace_verifies():
    assert grade("verify", STORED / "trace.json").returncode == 0


def test_a_stored_assignment_keeps_its_settings_and_cases(tmp_path):
    dfs, ucs = load_assignment(shutil.copy(STORED / "assignment.toml", tmp_path)).exercises
    assert (dfs.rules.ties.value, ucs.points, dict(ucs.weights.parts)["result"]) == (
        "latest",
        20,
        3,
    )
    assert [case.name for case in ucs.cases[:4]] == ["late", "public-1", "public-2", "hidden-1"]
