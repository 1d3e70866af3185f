import pytest

from grader.rendering.traces import TRACE_FORMATS
from grader.traces.choosing import Options, choose
from grader.traces.model import make_trace
from reference.algorithms import ALGORITHMS
from tests.browser import opened
from tests.drawings import AND_OR, CHINESE, FIFTEEN, MAZE, PUZZLE

SCREEN = {"width": 1280, "height": 720}
CORRIDOR = "maze:S" + "." * 60 + "G"
LECTURES = [
    (name, problem)
    for name, algorithm in ALGORITHMS.items()
    for problem in ([AND_OR] if algorithm.kind == "and-or" else ["romania", MAZE, PUZZLE])
]
LECTURES += [("astar", FIFTEEN), ("astar", CHINESE), ("bfs", CORRIDOR), ("bfs", "queens:6")]

# What is wrong with the screen, on the first passes, the last, and some between.
FAULTS = """() => {
    const faults = new Set(), slider = document.querySelector("[type=range]");
    const last = Number(slider.max), stride = Math.ceil(last / 5);
    const isInside = (part, frame) => {
        const a = part.getBoundingClientRect(), b = frame.getBoundingClientRect();
        return a.left >= b.left && a.top >= b.top && a.right <= b.right && a.bottom <= b.bottom;
    };
    for (let pass = 1; pass <= last; pass++) {
        if (pass > 2 && pass < last && pass % stride) continue;
        slider.value = pass;
        slider.dispatchEvent(new Event("input", {bubbles: true}));
        for (const part of document.querySelectorAll("html, .steps, .result")) {
            if (part.scrollHeight > part.clientHeight || part.scrollWidth > part.clientWidth)
                faults.add(`${part.className || "page"} scrolls`);
        }
        for (const picture of document.querySelectorAll(".picture")) {
            if (!picture.checkVisibility()) continue;
            const current = picture.querySelector(".current .outline");
            if (!current || !isInside(current, picture)) faults.add(`pass ${pass} is out of view`);
        }
    }
    if (!isInside(document.querySelector(".result"), document.body)) faults.add("result");
    for (const part of document.querySelectorAll("main *")) {
        const hasWords = [...part.childNodes].some(n => n.nodeType === 3 && n.data.trim());
        if (!hasWords || part.tagName === "title" || !part.checkVisibility()) continue;
        const size = parseFloat(getComputedStyle(part).fontSize) * (part.getScreenCTM?.().a ?? 1);
        if (size < 16) faults.add(`${part.tagName} is ${size} px`);
    }
    return [...faults];
}"""
PANS = "p => p.scrollWidth > p.clientWidth || p.scrollHeight > p.clientHeight"


@pytest.fixture
def lecture(browser, tmp_path):
    def open_lecture(name, problem):
        limit = {MAZE: 40, AND_OR: 3}.get(problem, 5) if ALGORITHMS[name].is_bounded else None
        if name == "dfs-unlimited" and problem == PUZZLE:
            problem = "puzzle:123084765:123804765"  # the usual one takes it too long
        trace = make_trace(choose(Options(name, problem, limit=limit)))
        (tmp_path / "page.html").write_text(TRACE_FORMATS["html"](trace), encoding="utf-8")
        return opened(browser, tmp_path / "page.html", viewport=SCREEN)

    return open_lecture


def states(part, classes):
    return sorted(part.locator(f".picture .node.{classes} title").all_text_contents())


@pytest.mark.parametrize(("name", "problem"), LECTURES, ids=lambda text: text[:13])
def test_a_lecture_can_be_read_on_a_projector(lecture, name, problem):
    with lecture(name, problem) as page:
        assert page.evaluate(FAULTS) == []
        if problem in ("romania", MAZE):
            assert not page.locator(".picture").first.evaluate(PANS)


def test_a_clicker_steps_it(lecture):
    with lecture("ucs", "romania") as page:
        for key, number in [("PageDown", 1), ("ArrowDown", 2), ("PageUp", 1), ("End", 13)]:
            page.keyboard.press(key)
            assert page.locator("output").text_content() == str(number)


def test_the_tree_grows_and_the_map_ends_on_the_solution(lecture):
    with lecture("ucs", "romania") as page:
        graph, tree = page.locator(".picture").all()
        page.get_by_label("Search tree").check()
        assert tree.locator(".node:visible").count() == 1
        page.keyboard.press("ArrowRight")
        assert tree.locator(".node:visible").count() == 4
        assert states(page, "waiting") == sorted(["Sibiu", "Timisoara", "Zerind"] * 2)
        assert page.locator(".solution").count() == 0
        page.get_by_role("button", name="Last").click()
        assert graph.locator(".label.solution").all_text_contents() == ["140", "80", "97", "101"]
        assert states(page, "superseded") == ["Bucharest"]


def test_entries_that_do_not_fit_are_counted(lecture):
    with lecture("bfs", "puzzle:281043765:123804765") as page:
        page.locator("[type=range]").fill("100")
        closed = page.locator(".step:visible ul").last
        assert closed.locator(".board:visible").count() + int(
            closed.locator(".count").inner_text()
        ) == int(page.locator("output").text_content())


def test_an_informed_search_shows_g_h_and_f_as_it_finds_them(lecture):
    with lecture("astar", "maze:S.#/..G") as page:
        assert page.locator(".value:visible").all_text_contents() == ["0", "3", "3"]
        page.keyboard.press("PageDown")
        assert page.locator(".value:visible").count() == 9
        assert page.locator(".step:visible li").first.inner_text().count("g=1 h=2 f=3") == 1


def test_an_and_or_tree_shows_every_node_and_each_label_when_it_is_given(lecture):
    with lecture("and-or-bfs", AND_OR) as page:
        assert page.locator(".picture .node:visible").count() == 9
        assert page.locator(".tick:visible, .cross:visible").count() == 0
        page.locator("[type=range]").fill("4")
        assert (states(page, "solved"), states(page, "unsolvable")) == (["F"], ["A", "C"])
        page.keyboard.press("End")
        assert states(page, "solved") == [*"BEFGS"]
        assert page.locator(".tick:visible").count() == 5


def test_a_lecture_keeps_the_gaps_between_a_problems_edges(lecture):
    with lecture("bfs", "graph:S-A, A-G") as page:
        assert "S-A 1   A-G 1" in page.locator("main").inner_text()


@pytest.mark.parametrize(
    ("problem", "marked"), [("graph:S-A, A-B, B-G", "←G"), (PUZZLE, "←")], ids=["graph", "puzzle"]
)
def test_the_tables_mark_the_backward_half(problem, marked):
    trace = make_trace(choose(Options("bidirectional-bfs", problem)))
    assert f">{marked}<" in TRACE_FORMATS["html"](trace)
