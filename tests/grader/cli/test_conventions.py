"""A convention, from `grade new` to a grade."""

import json
import re

import pytest

from tests.cli import ROOT, grade

CORPUS = ROOT / "tests" / "corpus"
STALE = "graph:S-A, S-B 3, A-B, B-G 5"
HARMFUL = {
    "bfs": ["wrong-end", "parent-overwritten", "start-is-goal"],
    "dfs": ["closed-blocks-shallower", "marks-on-push", "limit-ignored", "limit-too-shallow"],
    "ucs": ["goal-test-early", "no-cheaper-update", "step-cost", "always-replaces"],
}


def printed(book):
    return (CORPUS / "textbooks" / book / "printed.py").read_text()


@pytest.mark.parametrize("book", ["tree-search", "aima3", "aima4"])
def test_a_book_as_printed_gets_full_marks_on_a_new_assignment(book, grade_source, tmp_path):
    assert grade("new", tmp_path, "--convention", book).returncode == 0
    path = tmp_path / "assignment.toml"
    few = "[generate]\npublic = 3\ndeep = false\n\n"  # all of them would take too long to make
    path.write_text(re.sub(r"(?s)\[generate\].*?\n\n", few, path.read_text("utf-8")), "utf-8")
    for name in ("bfs", "dfs", "ucs"):
        assert grade_source(name, printed(book), tmp_path).score == 10
        assert grade_source(name, printed(book), "any-convention").score == 10


@pytest.mark.parametrize(
    ("book", "name"), [("tree-search", "bfs"), ("aima3", "dfs"), ("aima4", "dfs"), ("aima4", "ucs")]
)
def test_a_solution_by_another_book_is_told_which(book, name, grade_source):
    report = grade_source(name, printed(book))
    assert report.score < 10
    assert f'(convention "{book}")' in report.convention


@pytest.mark.parametrize(("name", "mistake"), [(n, m) for n in HARMFUL for m in HARMFUL[n]])
def test_any_form_is_not_any_code(name, mistake, grade_source):
    path = min(CORPUS.glob(f"wrong/{name}/{mistake}__*.py"))
    assert grade_source(name, path.read_text(encoding="utf-8"), "any-convention").score < 10


def test_a_trace_is_verified_by_the_convention_that_it_stores(tmp_path):
    path = tmp_path / "trace.json"
    grade("trace", "ucs", STALE, "--convention", "aima4", "--out", path)
    document = json.loads(path.read_text())
    assert document["convention"] == "aima4"
    assert [step["node"] for step in document["steps"]] == list("SABBG")
    assert grade("verify", path).returncode == 0
    assert grade("verify", path, "--convention", "aima3").returncode == 1
    assert grade("verify", path, "--assignment", "blind-search").returncode == 1


def test_a_stub_speaks_as_its_book_does(tmp_path):
    (tmp_path / "a.toml").write_text(
        f'[exercises.ucs]\nconvention = "aima4"\n[[cases]]\nname = "c"\nproblem = "{STALE}"'
    )
    grade("start", tmp_path / "work", "--assignment", tmp_path / "a.toml")
    stub = (tmp_path / "work" / "ucs.py").read_text(encoding="utf-8")
    assert "trace(frontier, reached)" in stub
    assert "hashable" in stub


def test_an_unknown_convention_is_refused(tmp_path):
    result = grade("new", tmp_path / "new", "--convention", "aima5")
    assert result.returncode == 2
    assert "aima4" in result.stderr
    assert not (tmp_path / "new").exists()
