from dataclasses import replace
from pathlib import Path

import pytest

from exercises.faults import Fault, FaultKind
from grader.authoring.loading import load_assignment
from grader.diagnosis.examples import example_of
from grader.kinds.search.stand_ins import attempt_by
from grader.problems import read_problem
from grader.rendering.figures.graphs import graph_figure
from grader.rendering.reports import FORMATS
from grader.report_json import from_json
from reference.algorithms import procedures
from reference.check.run import Entry
from reference.mistakes import MISTAKES
from tests.browser import HOSTILE, opened
from tests.cli import ROOT, SOLUTIONS, grade
from tests.drawings import awkward_graph

WRONG = ROOT / "tests" / "corpus" / "wrong"
PHONE = {"width": 360, "height": 700}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A submission with two mistakes, and its reports."""
    folder = tmp_path_factory.mktemp("submission")
    sources = {
        "bfs.py": WRONG / "bfs" / "wrong-end__deque_seen.py",
        "dfs.py": SOLUTIONS / "dfs.py",
        "ucs.py": WRONG / "ucs" / "no-cheaper-update__dict_min_scan.py",
    }
    for name, source in sources.items():
        (folder / name).write_bytes(source.read_bytes())
    assert grade("run", "-f", "html=r.html", "-f", "json=r.json", cwd=folder).returncode == 1
    return folder


@pytest.fixture
def report(folder):
    return from_json((folder / "r.json").read_bytes())


def page_of(report, folder, **changes):
    """The page of the report's last exercise, changed."""
    changed = replace(report, exercises=(replace(report.exercises[-1], **changes),))
    (folder / "page.html").write_text(FORMATS["html"](changed), encoding="utf-8")
    return folder / "page.html"


def place(player):
    return int(player.locator("output").text_content())


def marked(part, status):
    return sorted(part.locator(f".picture .node.{status} title").all_text_contents())


def test_a_report_opens_at_the_first_difference(browser, folder):
    assert (folder / "r.html").stat().st_size < 200_000
    with opened(browser, folder / "r.html") as page:
        assert "(no-cheaper-update)" in page.locator(".overview").inner_text()
        player = page.locator(".player").last
        yours, expected = player.locator(".side").all()
        assert place(player) == 2
        assert yours.locator(".differs:visible").all_inner_texts() == ["B g=3 from S"]
        assert expected.locator(".differs:visible").all_inner_texts() == ["B g=2 from A"]
        statuses = [marked(yours, status) for status in ("finished", "current", "waiting")]
        assert statuses == [["S"], ["A"], ["B"]]
        pointer = '.link.pointer[data-to="B"]'
        parents = [side.locator(pointer).get_attribute("data-from") for side in (yours, expected)]
        assert parents == ["S", "A"]


def test_buttons_slider_and_keys_move_one_player(browser, folder):
    with opened(browser, folder / "r.html") as page:
        other, player = page.locator(".player").all()
        for button, number in [("Next", 3), ("Last", 4), ("First difference", 2), ("Back", 1)]:
            player.get_by_role("button", name=button).click()
            assert place(player) == number
        for key, number in [("ArrowLeft", 0), ("ArrowLeft", 0), ("ArrowRight", 1)]:
            page.keyboard.press(key)
            assert place(player) == number
        player.locator("input").fill("3")
        player.locator("input").press("ArrowLeft")
        assert (place(player), place(other)) == (2, 2)
        player.get_by_role("button", name="First", exact=True).click()
        assert (marked(player, "waiting"), marked(player, "finished")) == (["S", "S"], [])
        assert player.locator(".event:visible").all_inner_texts() == ["Before the first pass"] * 2


def test_statuses_differ_by_more_than_colour(browser, folder):
    look = """part => { const s = getComputedStyle(part);
        return [s.strokeWidth, s.strokeDasharray, s.fill.startsWith("url")].join() }"""
    with opened(browser, folder / "r.html") as page:
        statuses = ("unseen", "waiting", "current", "finished")
        looks = {page.locator(f".node.{s} .outline").first.evaluate(look) for s in statuses}
        assert len(looks) == 4


def test_it_fits_a_phone_follows_dark_mode_and_prints_light(browser, folder):
    paper = "getComputedStyle(document.body).backgroundColor"
    with opened(browser, folder / "r.html", viewport=PHONE, color_scheme="dark") as page:
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        assert page.evaluate(paper) != "rgb(255, 255, 255)"
        page.emulate_media(media="print")
        assert page.evaluate(paper) == "rgb(255, 255, 255)"
        assert page.locator(".buttons:visible").count() == 0
        assert page.locator(".differs:visible").count() == 4


def test_the_difference_shows_where_scripts_are_blocked(browser, folder):
    with opened(browser, folder / "r.html", java_script_enabled=False) as page:
        assert page.locator(".differs:visible").count() == 4


def test_hostile_text_stays_text(browser, report, tmp_path):
    example = report.exercises[-1].example
    entries = (Entry(HOSTILE, HOSTILE, 1), Entry("\ud800\x1b", "__proto__", None))
    example = replace(
        example,
        problem={"kind": "graph", "edges": [["S", HOSTILE, 1]], "start": "S", "goals": [HOSTILE]},
        description=HOSTILE,
        replay=HOSTILE,
        fault=Fault(FaultKind.EXCEPTION, HOSTILE),
        seen=tuple(
            replace(f, taken=HOSTILE, open=entries, closed=(HOSTILE,)) for f in example.seen
        ),
    )
    for problem in (example.problem, read_problem("puzzle:1230:1203", Path())):
        changes = {"title": HOSTILE, "example": replace(example, problem=problem)}
        path = page_of(replace(report, assignment=HOSTILE), tmp_path, **changes)
        with opened(browser, path) as page:
            assert page.locator("h1").inner_text() == HOSTILE
            assert HOSTILE in marked(page, "current")
            assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)


def test_the_policy_stops_any_other_script(browser, folder, tmp_path):
    html = (folder / "r.html").read_text(encoding="utf-8")
    stray = "<main><script>document.title = 'ran'</script>"
    (tmp_path / "page.html").write_text(html.replace("<main>", stray), encoding="utf-8")
    page = browser.new_page()
    page.goto((tmp_path / "page.html").as_uri())
    assert page.title().startswith("Blind search")


def test_hidden_cases_are_for_staff_alone(report):
    exercise = report.exercises[-1]
    failed = next(case for case in exercise.cases if not case.passed)
    secret = replace(failed, name="SECRET-1", problem="SECRET-2", hidden=True)
    example = replace(exercise.example, description="SECRET-3", hidden=True)
    staff = replace(report, exercises=(replace(exercise, cases=(secret,), example=example),))
    assert all(f"SECRET-{n}" in FORMATS["html"](staff) for n in (1, 2, 3))
    assert "SECRET" not in FORMATS["html"](staff.for_student())


def test_a_long_run_shows_a_window_round_the_difference(browser, report, tmp_path):
    exercise = load_assignment("blind-search").exercises[0]
    right = procedures(exercise.algorithm, exercise.rules)[0]
    late = replace(right, **MISTAKES["goal-test-late"].forms["bfs"].ways[0])
    case = replace(exercise.cases[0], problem=read_problem("puzzle:281043765:123804765", Path()))
    example = example_of(exercise, right, case, attempt_by(late, exercise, case, 5000))
    path = page_of(report, tmp_path, example=example)
    assert path.stat().st_size < 250_000
    with opened(browser, path) as page:
        assert place(page) == example.finding.number > 100
        assert "This is a long run" in page.locator(".player").inner_text()
        assert marked(page.locator(".side").first, "current") == [example.seen[30].taken]


def test_words_as_a_browser_sets_them_stay_in_their_boxes(browser, tmp_path):
    figures = "".join(graph_figure(awkward_graph(seed)).svg() for seed in range(30))
    (tmp_path / "page.html").write_text(f"<meta charset=utf-8>{figures}", encoding="utf-8")
    spills = """texts => texts.filter(text => {
        const words = text.getBBox(), box = text.parentNode.querySelector("rect").getBBox();
        return words.x < box.x || words.x + words.width > box.x + box.width;
    }).map(text => text.textContent)"""
    with opened(browser, tmp_path / "page.html") as page:
        assert page.locator("g > text").count() > 300
        assert page.locator("g > text").evaluate_all(spills) == []
