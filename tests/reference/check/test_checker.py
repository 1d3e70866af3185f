from dataclasses import replace
from itertools import product
from random import Random

import pytest

from exercises.problems.graph import Graph
from reference.algorithms import BFS, DFS, UCS, procedures, tie_orders
from reference.check.checker import follow
from reference.check.run import Entry, Run, Tables
from reference.check.verdict import Attempt, judge
from reference.mistakes.simulation import perform
from reference.search.rules import GoalTest, Repeats, Rules, Ties
from reference.search.space import SearchTask
from tests.graphs import legal_run, random_graph

EVERY_RULE = [
    pytest.param(a, Rules(*values), id=f"{a.id}-{'-'.join(v.value for v in values)}")
    for a in (BFS, DFS, UCS)
    for values in product(a.goal_tests, Repeats, a.tie_rules)
]


def verdict(algorithm, task, run, rules=None):
    attempt = Attempt(algorithm, task, run)
    return judge(algorithm, rules or algorithm.rules, [attempt])[1][0]


@pytest.mark.parametrize(("algorithm", "rules"), EVERY_RULE)
def test_a_run_of_random_legal_choices_is_accepted(algorithm, rules):
    random = Random(str(rules))
    may_not_end = algorithm is not DFS and rules.repeats in (Repeats.NONE, Repeats.PARENT)
    for _ in range(60):
        graph = random_graph(random, costs=(0, 1, 1, 2, 3), acyclic=may_not_end)
        task = SearchTask(graph, random.randint(0, 4) if algorithm is DFS else None)
        run = legal_run(algorithm.id, rules, graph, task.limit, random)
        found = verdict(algorithm, task, run, rules)
        assert found.parts_right == 3, (found, vars(graph), run)
        untraced = replace(run, events=[e for e in run.events if isinstance(e, str)])
        found = verdict(algorithm, task, untraced, rules)
        assert found.result and found.order, (found, vars(graph), untraced)


@pytest.mark.parametrize("repeats", [Repeats.NONE, Repeats.PARENT, Repeats.PATH])
def test_a_long_tree_search_is_accepted_whichever_of_its_tied_entries_it_takes(repeats):
    rules = Rules(GoalTest.TAKEN, repeats, Ties.ANY)
    grid = [
        (f"{x}{y}", f"{x + a}{y + 1 - a}", 1) for x in range(4) for y in range(4) for a in (0, 1)
    ]
    task = SearchTask(Graph(grid, "00", ["33"], directed=False))
    for procedure in tie_orders(procedures(UCS, rules)[0]):
        run = perform(procedure, task, 100_000)
        assert len(run.events) > 200
        assert verdict(UCS, task, run, rules).parts_right == 3


def spoiled(tables, how, random):
    rows = list(tables.open)
    state, parent, g = rows.pop(random.randrange(len(rows)))
    return {
        "entry missing": Tables(rows, tables.closed),
        "wrong parent": Tables([*rows, Entry(state, "X", g)], tables.closed),
        "entry made up": Tables([*tables.open, Entry("X", parent, g)], tables.closed),
        "closed lacks one": Tables(tables.open, [s for s in tables.closed if s != "S"]),
        "closed has a stranger": Tables(tables.open, [*tables.closed, "X"]),
        "wrong g": Tables([*rows, Entry(state, parent, (g or 0) + 0.5)], tables.closed),
    }[how]


@pytest.mark.parametrize("algorithm", [BFS, DFS, UCS], ids=lambda a: a.id)
def test_one_illegal_change_is_refused_at_exactly_that_pass(algorithm):
    random = Random(algorithm.id)
    procedure = procedures(algorithm, algorithm.rules)[0]
    changes = ["entry missing", "wrong parent", "entry made up", "closed lacks one"]
    changes += ["closed has a stranger", *["wrong g"] * (algorithm is UCS)]
    tried = 0
    for _ in range(300):
        task = SearchTask(random_graph(random), 9 if algorithm is DFS else None)
        run = perform(procedure, task, 1000)
        index = random.randrange(len(run.events))
        events = list(run.events)
        number = sum(isinstance(event, Tables) for event in events[:index])
        if isinstance(events[index], str):
            events[index] = "X"
        elif number:
            events[index] = spoiled(events[index], random.choice(changes), random)
        else:
            continue
        tried += 1
        difference = follow(procedure, task, replace(run, events=events), True).difference
        assert difference.number == number, (difference, events)
    assert tried > 150


CHAIN = SearchTask(Graph([("S", "A", 1), ("A", "G", 1), ("S", "B", 1)], "S", ["G"]))


def test_a_right_path_that_was_never_searched_for_earns_nothing():
    assert verdict(BFS, CHAIN, Run([], ["S", "A", "G"])).parts_right == 0


def test_right_tables_without_the_expansions_earn_nothing():
    run = perform(procedures(BFS, BFS.rules)[0], CHAIN, 100)
    shown_only = replace(run, events=[e for e in run.events if isinstance(e, Tables)])
    assert verdict(BFS, CHAIN, shown_only).parts_right == 0


def test_tables_cannot_be_passed_off_as_unread():
    found = verdict(BFS, CHAIN, Run([0, "S", 0, "A"], ["S", "A", "G"]))
    assert (found.result, found.order, found.tables) == (True, True, False)


def test_idle_trace_calls_cannot_use_up_the_tables_that_are_read():
    start = Tables([Entry("S", None, None)], [])
    run = Run([*[start] * 64, "S", 0, "A"], ["S", "A", "G"])
    assert not verdict(BFS, CHAIN, run).tables


def test_none_is_no_answer_until_everything_has_been_tried():
    task = SearchTask(Graph([("S", "A", 1), ("A", "B", 1)], "S", ["G"]))
    assert not verdict(BFS, task, Run(["S", "A"])).result
    assert verdict(BFS, task, Run(["S", "A", "B"])).result


def test_either_node_may_go_first_when_a_goal_ties_only_up_to_rounding():
    task = SearchTask(Graph([("S", "A", 0.1), ("A", "G", 0.2), ("S", "B", 0.3)], "S", ["G"]))
    for expansions in (["S", "A"], ["S", "A", "B"]):
        assert verdict(UCS, task, Run(expansions, ["S", "A", "G"])).order


def test_a_free_rule_must_be_used_the_same_way_in_every_case():
    task = SearchTask(Graph([("S", "A", 1), ("S", "G", 1)], "S", ["G"]))
    early, late = (Attempt(BFS, task, Run(e, ["S", "G"])) for e in (["S"], ["S", "A"]))
    rules = replace(BFS.rules, goal_test=None)
    for attempts, right in [([early] * 2, 2), ([late] * 2, 2), ([early, late], 1)]:
        assert sum(v.order for v in judge(BFS, rules, attempts)[1]) == right
