"""What an exercise is told is wrong. The solutions are model-written, after faults of real code."""

from dataclasses import replace
from functools import cache

import pytest

from exercises.faults import Fault, FaultKind
from grader.authoring.loading import load_assignment
from grader.diagnosis.catalogue import diagnoses, slip_of
from grader.grading.pipeline import grade_with
from grader.kinds.weights import Weights
from grader.messages import Message, worded
from grader.rendering.reports import plain, wording
from grader.sandbox.runner import Runner
from grader.submissions.model import Submission
from tests.cli import SOLUTIONS, grade

SEARCH = """
import util
def search(problem, fringe, rank):
    start = problem.getStartState()
    def add(state, plan, g, step):
        entry = (state, plan, g)
        fringe.push(entry, rank(state, g, step)) if rank else fringe.push(entry)
    add(start, [], 0, 0)
    closed = set()
    while not fringe.isEmpty():
        state, plan, g = fringe.pop()
        if problem.isGoalState(state):
            return plan
        if state in closed: continue
        closed.add(state)
        for child, action, cost in problem.getSuccessors(state):
            if child not in closed:
                add(child, plan + [action], g + cost, cost)
    return []
def depthFirstSearch(problem):
    return search(problem, util.Stack(), None)
def breadthFirstSearch(problem):
    return search(problem, util.Queue(), None)
def uniformCostSearch(problem):
    return search(problem, util.PriorityQueue(), lambda s, g, step: g)
def aStarSearch(problem, heuristic):
    return search(problem, util.PriorityQueue(), lambda s, g, step: g + heuristic(s, problem))
"""
BACKING_UP = """
def depthFirstSearch(problem):
    path, entered = [(problem.getStartState(), None)], set()
    while not problem.isGoalState(path[-1][0]):
        entered.add(path[-1][0])
        ways = [move for move in problem.getSuccessors(path[-1][0]) if move[0] not in entered]
        path = path + ways[:1] if ways else path[:-1]
    return [move[1] for move in path[1:]]
"""
ADD = "add(child, plan + [action], g + cost, cost)"
UNCHECKED = ("if state in closed: continue", "")
MARKED_ON_PUSH = (*UNCHECKED, ADD, f"closed.add(child); {ADD}")
START_UNMARKED = ("closed.add(state)", "")
CRASH_AT_START = ("return plan", "plan[0]; return plan")
LAST_STEP = ("step: g)", "step: step)")
STACK = ("util.PriorityQueue(), lambda s, g, step: g)", "util.Stack(), None)")
EQUAL_AGAIN = (
    "closed = set()",
    "closed = {}",
    "in closed: continue",
    "in closed and g > closed[state]: continue",
    "closed.add(state)",
    "closed[state] = g",
)
UNDONE_ONCE = (
    "closed = set()",
    "closed, shared = set(), []",
    "return plan",
    "return shared + plan[-1:]",
    "closed.add(state)",
    "closed.add(state); shared += plan[-1:]; waiting = len(fringe.list)",
    "    return []",
    "        if len(fringe.list) == waiting: shared.pop()",
)
EARLY_TEST = (
    "if problem.isGoalState(state):",
    "if False:",
    "if child not in",
    "if problem.isGoalState(child): return plan + [action]\n            if child not in",
    "    return []",
    "    return found",
)
CASES = [
    ("bfs", "empty-path", CRASH_AT_START),
    ("bfs", "empty-path", ("return plan", "return plan or [None]")),
    ("dfs", "empty-path expands-twice", (*CRASH_AT_START, *UNCHECKED)),
    ("ucs", "step-cost empty-path", (*CRASH_AT_START, *LAST_STEP)),
    ("bfs", "start-is-goal", EARLY_TEST),
    ("ucs", "goal-test-early no-cheaper-update start-is-goal", (*EARLY_TEST, *MARKED_ON_PUSH)),
    ("dfs", "marks-on-push start-unmarked", (*MARKED_ON_PUSH, *START_UNMARKED)),
    ("dfs", "invalid-path marks-on-push", (*MARKED_ON_PUSH, "plan + [action]", "[action]")),
    ("ucs", "path-reversed step-cost", (*LAST_STEP, "return plan", "return plan[::-1]")),
    ("bfs", "other-path", ("return plan", "return plan.reverse()")),
    ("bfs", "path-missed", ("return plan", "return plan if len(plan) < 5 else []")),
    ("dfs", "shared-path", UNDONE_ONCE),
    ("dfs", "crash marks-on-push", (*MARKED_ON_PUSH, "return plan", "return plan + route")),
    ("ucs", "start-not-expanded", ("closed = set()", "closed = {start}")),
    ("astar", "unit-cost", ("g + cost", "g + 1")),
    ("ucs", "depth-first-order dear-path", STACK),
    ("ucs", "dear-path out-of-turn", ("g + cost", "g + cost ** 2")),
    ("ucs", "expands-twice", EQUAL_AGAIN),
    ("bfs", "crash", ("state, plan, g = ", "state, plan = ")),
    ("bfs", "slip-problem-goal", ("problem.isGoalState(state)", "state == problem.goal")),
    ("bfs", "wrong-type", ("return plan", "return len(plan)")),
    ("bfs", "import", ("closed = set()", "from searchAgents import closed")),
    ("bfs", "python2", ("closed = set()", "print 'start'")),
    ("bfs", "syntax", ("closed = set()", "closed = set(")),
    ("bfs", "missing", ("def breadthFirstSearch", "def other")),
    ("bfs", "unwritten", ("return search(problem, util.Queue(), None)", "util.raiseNotDefined()")),
    ("bfs", "stopped", ("return plan", "exit()")),
]
PARTS = ("result", "order", "tables")
load = cache(load_assignment)


def edited(text, changes):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


@pytest.fixture(scope="module")
def graded():
    def graded(name, source, assignment="cs188", weights=None, feedback=True, probes=True):
        whole = load(assignment)
        exercise = next(e for e in whole.exercises if e.id == name)
        if weights:
            exercise = replace(exercise, weights=Weights(tuple(zip(PARTS, weights, strict=True))))
        submission = Submission({exercise.file: source.encode()})
        one = replace(whole, exercises=(exercise,))
        return grade_with(one, submission, runner.run, "", feedback, probes)

    with Runner() as runner:
        yield lambda *given, **named: graded(*given, **named).for_student().exercises[0]


@pytest.mark.parametrize(("name", "ids", "changes"), CASES, ids=[f"{n}-{i}" for n, i, _ in CASES])
def test_each_thing_wrong_has_an_id_and_the_costliest_is_first(graded, name, ids, changes):
    report = graded(name, edited(SEARCH, changes))
    assert report.mistakes == tuple(ids.split())
    assert report.mistakes[0] in wording.headline(report)


@pytest.mark.parametrize("name", ["dfs", "bfs", "ucs", "astar"])
def test_the_search_that_is_edited_is_right(graded, name):
    assert graded(name, SEARCH).passed


def test_asking_again_on_backing_up_is_not_called_a_repeat(graded):
    assert graded("dfs", BACKING_UP).mistakes == ("asks-again",)


def test_scores_rank_as_a_teacher_would(graded):
    edits = [CRASH_AT_START, LAST_STEP, STACK, ("closed = set()", "closed = {start}")]
    scores = [graded("ucs", edited(SEARCH, changes)).score for changes in edits]
    assert scores == sorted(set(scores), reverse=True)


def test_without_feedback_the_facts_are_still_stated(graded):
    report = graded("ucs", edited(SEARCH, (*CRASH_AT_START, *LAST_STEP)), feedback=False)
    assert report.mistakes == ("dear-path", "empty-path", "out-of-turn")
    assert report.example is None


@pytest.mark.parametrize(("changes", "ids"), [(LAST_STEP, ()), (("set()", "set("), ("syntax",))])
def test_a_replay_names_only_what_is_the_same_in_every_case(graded, changes, ids):
    assert graded("ucs", edited(SEARCH, changes), probes=False).mistakes == ids


def test_tables_of_weight_0_are_in_neither_headline_nor_example(graded):
    source = edited((SOLUTIONS / "ucs.py").read_text(), ("trace(", "trace([], []) and print("))
    assert graded("ucs", source, "blind-search", (2, 1, 0)).passed
    report = graded("ucs", source.replace("node.g + cost", "cost"), "blind-search", (2, 1, 0))
    assert report.mistakes == ("step-cost",)
    findings = [report.example.finding, *(case.finding for case in report.cases)]
    assert {finding.where for finding in findings if finding} <= {"taken", "result"}


def test_an_order_of_weight_0_is_in_neither_headline_nor_example(graded):
    source = edited(SEARCH, (*UNCHECKED, "return plan", "return plan[::-1]"))
    assert graded("dfs", source).mistakes == ("path-reversed", "expands-twice")
    assert graded("dfs", source, weights=(1, 0, 0)).mistakes == ("path-reversed",)
    example = graded("ucs", edited(SEARCH, LAST_STEP), weights=(1, 0, 0)).example
    assert example.wrong_answer and (not example.finding or example.finding.where == "result")


def test_a_search_that_never_ends_in_an_open_maze_has_a_wrong_answer(graded):
    report = graded("ucs", edited(SEARCH, UNCHECKED))
    assert (report.mistakes, report.gravity) == (("expands-twice",), "wrong_answer")


def test_a_result_of_weight_0_is_in_neither_headline_nor_example(graded):
    report = graded("ucs", edited(SEARCH, ("g + cost", "g + cost ** 2")), weights=(0, 1, 0))
    assert (report.mistakes, report.example.wrong_answer) == (("out-of-turn",), None)


@pytest.mark.parametrize(
    ("stall", "name"), [("len(closed) > 40", "too-slow"), ("len(closed) > 1", "out-of-time")]
)
def test_only_a_search_that_is_slow_on_large_problems_is_spared_the_hint(
    graded, tmp_path, stall, name
):
    assignment = tmp_path / "large.toml"
    assignment.write_text(
        'cases = [{ name = "small", problem = "graph:S-A, A-B, B-G" },\n'
        '  { name = "large", problem = "puzzle:123456780:235104786" }]\n'
        "[limits]\nseconds = 0.2\n[exercises.bfs]\n"
    )
    source = edited(
        (SOLUTIONS / "bfs.py").read_text(), ("trace(", f"while {stall}: pass\n        trace(")
    )
    report = graded("bfs", source, assignment)
    assert report.mistakes == (name,)
    assert ("never ends" in plain.exercise_feedback(report)) == (name == "out-of-time")


def test_a_hidden_case_tells_a_student_only_an_id(graded, tmp_path):
    assignment = tmp_path / "hidden.toml"
    assignment.write_text(
        'interface = "cs188"\ncases = [{ name = "open", problem = "graph:S-A, A-G" },\n'
        '  { name = "shut", problem = "graph:S-Secret, Secret-G", hidden = true }]\n'
        "[exercises.bfs]\n"
    )
    telling = ("closed.add(state)", "closed.add(state); state[1:] and getattr(problem, state)")
    report = graded("bfs", edited(SEARCH, telling), assignment)
    assert report.mistakes == ("slip-problem-member",)
    assert "Secret" not in repr(report) + plain.exercise_feedback(report)


def test_a_forged_slip_cannot_become_an_id():
    assert slip_of(Fault(FaultKind.SLIP, Message("faults:slip-Secret"))) is None


def test_every_id_has_its_words():
    for found in diagnoses().values():
        for message in (found.title, found.explanation, found.question):
            assert worded(message) != message.code


@pytest.mark.parametrize("name", ["empty-path", "slip-problem-goal", "nodes-compared"])
def test_explain_knows_facts_and_slips_too(name):
    result = grade("explain", name)
    assert result.returncode == 0 and name in result.stdout and "?" in result.stdout
