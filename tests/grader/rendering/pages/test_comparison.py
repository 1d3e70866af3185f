"""The report's player shows what happened, for every wrong solution of the corpus."""

from dataclasses import replace
from functools import cache
from itertools import groupby

import pytest

from grader.assignment.selection import select
from grader.authoring.loading import load_assignment
from grader.diagnosis.trials import Trials
from grader.grading.pipeline import grade_with
from grader.kinds.model import Case
from grader.rendering.reports import FORMATS
from grader.report_json import in_words
from grader.sandbox.runner import Runner
from grader.submissions.model import Submission
from reference.check.run import Tables
from tests.browser import opened
from tests.cli import ROOT, SOLUTIONS
from tests.inner_names import inner_names

CORPUS = ROOT / "tests" / "corpus"
UCS = (SOLUTIONS / "ucs.py").read_text()
PLAYED = """players => players.map(player => {
  const side = player.querySelector(".side"), slider = player.querySelector("input");
  const isMarked = side.querySelector(".step:not([hidden]) .differs") !== null;
  const steps = [];
  for (let number = +slider.min; number <= +slider.max; number++) {
    slider.value = number;
    slider.dispatchEvent(new Event("input", {bubbles: true}));
    const step = side.querySelector(".step:not([hidden])");
    const states = list => [...list.querySelectorAll("li:not(.aside, .absent) b")];
    const tables = [...step.querySelectorAll("ul")].map(l => states(l).map(b => b.textContent));
    steps.push({event: step.querySelector("b").textContent, text: step.textContent, tables});
  }
  const drawn = [...side.querySelectorAll(".node.solution")].map(node => node.dataset.key);
  return {isMarked, steps, drawn};
})"""
load = cache(load_assignment)


@pytest.fixture(scope="module")
def runner():
    with Runner() as started:
        yield started


def graded(runner, name, source, assignment="blind-search", cases=(), limit=None):
    chosen = select(load(assignment), [name], cases, limit)
    submission = Submission({chosen.exercises[0].file: source.encode()})
    report = in_words(grade_with(chosen, submission, runner.run, "", True, probes=not cases))
    return report, Trials(chosen.exercises[0], submission, chosen.limits, runner.run)


def page_of(browser, folder, report):
    (folder / "page.html").write_text(FORMATS["html"](report), encoding="utf-8")
    return opened(browser, folder / "page.html")


def is_part_of(some, whole):
    rest = iter(whole)
    return all(item in rest for item in some)


def once(items):
    return [item for item, _ in groupby(items)]


@pytest.mark.parametrize("name", ["bfs", "dfs", "ucs"])
def test_the_frames_are_those_of_the_recorded_run(browser, runner, tmp_path, name):
    kinds = ("wrong", "double", "unknown")
    paths = [path for kind in kinds for path in sorted(CORPUS.glob(f"{kind}/{name}/*.py"))]
    results = [graded(runner, name, path.read_text(encoding="utf-8")) for path in paths]
    whole = replace(
        results[0][0],
        exercises=tuple(
            replace(report.exercises[0], id=path.stem)
            for path, (report, _) in zip(paths, results, strict=True)
        ),
    )
    assert inner_names(FORMATS["text"](whole)) == []
    with page_of(browser, tmp_path, whole) as page:
        played = page.locator(".player").evaluate_all(PLAYED)
    for exercise, (_, trials), player in zip(whole.exercises, results, played, strict=True):
        example, steps = exercise.example, player["steps"]
        assert player["isMarked"], exercise.id
        if example.problem["kind"] != "graph":
            continue
        case = Case("", example.problem, example.limit)
        run = trials.probe([case] * example.replay.count("--case"))[-1].run
        recorded = [
            [sorted(row[0] for row in event.open), sorted(event.closed)]
            for event in run.events
            if isinstance(event, Tables)
        ]
        shown = [[sorted(table) for table in step["tables"]] for step in steps if step["tables"]]
        assert is_part_of(shown, recorded), exercise.id
        takes = [step["event"] for step in steps if step["event"].startswith("Takes ")]
        taken = [s for text in takes for s in text[6:].replace("then ", "").split(", ")]
        expanded = [event for event in run.events if isinstance(event, str)]
        if example.seen_ending:
            assert is_part_of(once(expanded), taken), exercise.id
            assert shown[-1:] == recorded[-1:], exercise.id
            assert example.seen_ending.text in steps[-1]["text"], exercise.id
            assert set(player["drawn"]) == set(run.path or ()), exercise.id


def test_the_last_pass_takes_the_goal_and_the_line_is_lit_at_the_difference(
    browser, runner, tmp_path
):
    report, _ = graded(runner, "ucs", (ROOT / "examples/submission/ucs.py").read_text())
    colour = "line => getComputedStyle(line).backgroundColor"
    with page_of(browser, tmp_path, report) as page:
        line, yours = page.locator(".blamed"), page.locator(".side").first
        lit = line.evaluate(colour)
        page.get_by_role("button", name="Last").click()
        assert yours.locator(".event:visible").text_content() == "Takes G Returns S > B > G"
        assert yours.locator(".link.solution").count() == 2
        assert line.evaluate(colour) != lit


@pytest.mark.parametrize(
    ("old", "new", "case", "marked"),
    [
        ("return node", "break", "graph:; goal S", ["Returns no solution", "Returns S"]),
        ("closed.add(node.state)", "1 / 0", "graph:S-G", ["Stops with ZeroDivisionError"]),
        ("ticket = count()", "1 / 0", "graph:S-G", ["Stops with ZeroDivisionError"]),
    ],
)
def test_a_wrong_result_or_a_crash_is_the_difference(
    browser, runner, tmp_path, old, new, case, marked
):
    report, _ = graded(runner, "ucs", UCS.replace(old, new), cases=[case])
    with page_of(browser, tmp_path, report) as page:
        assert page.locator(".event .differs:visible").all_inner_texts() == marked


def test_a_pass_that_the_rules_do_not_count_is_shown(runner):
    report, _ = graded(
        runner, "ucs", UCS.replace("return node", "return None"), cases=["graph:S-A, A-S, A-G 5"]
    )
    assert [(f.taken, *f.also_taken) for f in report.exercises[0].example.seen[1:3]] == [
        ("S",),
        ("A", "S"),
    ]


def test_an_and_or_tree_is_drawn_whole(browser, runner, tmp_path):
    source = (SOLUTIONS / "and_or_bfs.py").read_text().replace("pop(0)", "pop()")
    source = source.replace("from labelled_tree", "#").replace("-> Tree | None", "")
    source = (SOLUTIONS / "labelled_tree.py").read_text() + source
    report, _ = graded(runner, "and-or-bfs", source, "graph-search", ["all-parts"])
    problem = report.exercises[0].example.problem
    states = {state for edge in problem["edges"] for state in edge[:2]}
    with page_of(browser, tmp_path, report) as page:
        yours = page.locator(".side").first
        assert set(yours.locator(".node:visible title").all_text_contents()) == states
        assert yours.locator(".ring").count() == len(problem["goals"]) > 0
        assert yours.locator("path.and").count() == len(problem["ands"]) > 0


def test_a_first_pass_without_a_trace_call_is_shown_as_a_pass(runner):
    call = "        trace(open, closed)\n"
    source = UCS.replace(call, "").replace("    return None", call + "    return None")
    example = graded(runner, "ucs", source, cases=["graph:S-A"])[0].exercises[0].example
    assert [(frame.taken, frame.closed) for frame in example.seen[:2]] == [
        (None, None),
        ("S", ("S",)),
    ]
    assert (example.finding.number, example.finding.where) == (1, "trace")


def test_the_node_that_differs_is_kept_in_view(browser, runner, tmp_path):
    loss = "        if len(closed) == 24:\n            open.pop(len(open) // 2); open.sort()\n"
    source = UCS.replace("    return None", loss + "    return None")
    report, _ = graded(runner, "ucs", source, cases=["puzzle:281043765:123804765"])
    is_in_view = """node => {
      const inner = node.getBoundingClientRect();
      const outer = node.closest(".picture").getBoundingClientRect();
      return outer.left <= inner.left && inner.right <= outer.right
        && outer.top <= inner.top && inner.bottom <= outer.bottom }"""
    (tmp_path / "page.html").write_text(FORMATS["html"](report), encoding="utf-8")
    with opened(browser, tmp_path / "page.html", viewport={"width": 360, "height": 600}) as page:
        assert [node.evaluate(is_in_view) for node in page.locator(".node.odd").all()] == [True] * 2
        assert page.locator(".node.odd.current").count() == 0
