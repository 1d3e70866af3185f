"""A search that keeps repeats in OPEN and skips them when taken is right, however it is written."""

from itertools import count, product
from random import Random
from typing import NamedTuple

import pytest

from grader.rendering.traces.findings import check_text
from grader.traces.checking import check
from grader.traces.choosing import Options, choose
from reference.check.difference import UNSTATED
from reference.check.run import Entry
from reference.check.worksheet import WrittenRow, mark

SEARCHES = ["bfs", "dfs", "dfs-unlimited", "ids", "ucs", "astar", "greedy"]
GRAPHS = 40
LIMIT = 4


class Item(NamedTuple):
    path: str
    g: int

    @property
    def state(self):
        return self.path[-1]


class Pass(NamedTuple):
    taken: Item
    expanded: bool
    added: list
    waiting: list
    closed: list


def lazy_round(name, edges, h, limit):
    """The passes, the path, and whether a node was cut off. It shares nothing with the engine."""
    order = {
        "ucs": lambda item: (item.g, item.state != "G"),
        "astar": lambda item: item.g + h[item.state],
        "greedy": lambda item: h[item.state],
    }.get(name)
    waiting, closed, passes, is_cut = [Item("S", 0)], {}, [], False
    while waiting:
        waiting.sort(key=order or (lambda item: 0))
        item = waiting.pop(0)
        if name in ("dfs", "ids"):
            is_repeat = item.state in item.path[:-1]
        else:
            is_repeat = item.state in closed and (name != "astar" or closed[item.state] <= item.g)
        if not is_repeat:
            closed[item.state] = item.g
        is_at_limit = not is_repeat and len(item.path) - 1 == limit
        is_cut |= is_at_limit
        expands = not (is_repeat or is_at_limit or item.state == "G")
        added = [
            Item(item.path + end, item.g + cost)
            for (start, end), cost in edges.items()
            if expands and start == item.state
        ]
        waiting = waiting + added if order or name == "bfs" else added + waiting
        passes.append(Pass(item, expands, added, waiting[:], list(closed)))
        for found in [item] if order else added:
            if found.state == "G":
                return passes, list(found.path), is_cut
    return passes, None, is_cut


def lazy_search(name, edges, h, first_limit):
    if name != "ids":
        return lazy_round(name, edges, h, LIMIT if name == "dfs" else None)[:2]
    passes = []
    for limit in count(first_limit):
        more, path, is_cut = lazy_round(name, edges, h, limit)
        passes += more
        if path or not is_cut:
            break
    return passes, path


def random_searches(name):
    random = Random(name)
    for number in range(GRAPHS):
        pairs = [("S", "A"), *random.sample(list(product("SABCD", "SABCDG")), 9), ("G", "D")]
        edges = {pair: random.randint(1, 5) for pair in pairs}
        h = {state: random.randrange(9) for pair in edges for state in pair} | {"G": 0}
        text = ", ".join(f"{start}-{end} {cost}" for (start, end), cost in edges.items())
        estimates = " ".join(f"{state}={value}" for state, value in h.items())
        limit = LIMIT if name == "dfs" else None
        setting = choose(Options(name, f"graph:{text}; h {estimates}", limit=limit))
        yield setting, *lazy_search(name, edges, h, number % 2)


def document(passes, path, tables, has_parents):
    def facts(item):
        parent = {"parent": item.path[-2:-1] or None} if has_parents else {}
        return {"g": item.g, **parent}

    def step(each):
        lists = {"added": each.added, "open": each.waiting}
        shown = {
            k: [{"state": i.state, **facts(i)} for i in lists[k]] for k in lists if k == tables
        }
        return {"node": each.taken.state, **facts(each.taken), "expanded": each.expanded, **shown}

    return {"steps": [step(each) for each in passes], "path": path}


def marked(setting, passes, path):
    costs = setting.algorithm.has_costs
    rows = [
        WrittenRow(
            each.taken.state,
            [Entry(item.state, UNSTATED, item.g if costs else None) for item in each.waiting],
            each.closed,
        )
        for each in passes
    ]
    return mark(setting.algorithm, setting.rules, setting.task, rows, path)


@pytest.mark.parametrize("name", SEARCHES)
def test_skipping_repeats_when_taken_is_right(name):
    for setting, passes, path in random_searches(name):
        for form in product([None, "added", "open"], [False, True]):
            difference = check(setting, document(passes, path, *form)).difference
            assert difference is None, (setting.problem, form)
        marking = marked(setting, passes, path)
        assert (marking.score, marking.errors) == (marking.max_score, []), setting.problem


@pytest.mark.parametrize("name", SEARCHES)
def test_a_row_that_was_never_generated_is_wrong(name):
    random = Random(0)
    for setting, passes, path in random_searches(name):
        at = random.randrange(max(len(passes) - 1, 1))
        generated = {item.state for each in passes[: at + 1] for item in each.added}
        # Where g is shown, a known state at a made-up g will do. S alone may begin a round.
        states = passes[at].closed if setting.algorithm.has_costs else {*"SABCD"} - generated
        states = sorted({*states} - ({"S"} if name == "ids" else set()))
        if not states or len(passes) == 1:
            continue
        stray = Item(passes[at].taken.state + random.choice(states), 99)
        passes[at] = passes[at]._replace(waiting=[*passes[at].waiting, stray])
        for has_parents in (False, True):
            assert check(setting, document(passes, path, "open", has_parents)).difference
        marking = marked(setting, passes, path)
        assert marking.score < marking.max_score, setting.problem


@pytest.mark.parametrize("has_parents", [False, True])
def test_a_node_that_was_taken_may_not_stay_in_open(has_parents):
    passes, path = lazy_search("bfs", {("S", "A"): 1, ("A", "B"): 1, ("B", "G"): 1}, {}, 0)
    passes[1].waiting.append(passes[1].taken)
    setting = choose(Options("bfs", "graph:S-A, A-B, B-G"))
    assert check(setting, document(passes, path, "open", has_parents)).difference.number == 2


def test_an_entry_is_skipped_only_once():
    setting = choose(Options("bfs", "graph:S-A, A-S, G-S"))
    passes, path = lazy_search("bfs", {("S", "A"): 1, ("A", "S"): 1}, {}, 0)
    checked = check(setting, document([*passes, passes[-1]], path, None, False))
    assert checked.difference.number == 3
    assert "only skipped" not in check_text(setting, checked, [])


def test_a_slip_in_the_last_skip_row_costs_one_mark():
    setting = choose(Options("bfs", "graph:S-A, A-S, G-S"))
    passes, path = lazy_search("bfs", {("S", "A"): 1, ("A", "S"): 1}, {}, 0)
    passes[-1].waiting.append(Item("SG", 1))
    marking = marked(setting, passes, path)
    assert [slip.number for slip in marking.errors] == [3]
    assert marking.score == marking.max_score - 1


def test_an_entry_may_stay_beside_the_one_that_a_saving_was_handed_down_to():
    setting = choose(Options("astar", "graph:S-A, A-B, S-B 3, B-G 12; h A=4"))
    steps = [{"node": state} for state in "SBAG"]
    steps[2]["open"] = [{"state": "G", "g": 14}, {"state": "G", "g": 15}]
    assert check(setting, {"steps": steps, "path": list("SABG")}).difference is None
