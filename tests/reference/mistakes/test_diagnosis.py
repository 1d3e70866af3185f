from dataclasses import replace

import pytest

from grader.diagnosis.conventions import other_convention
from grader.diagnosis.naming import diagnose
from grader.kinds.search.stand_ins import catalogue_case
from reference.algorithms import BFS, DFS, UCS, procedures
from reference.check.run import Tables
from reference.check.verdict import Attempt
from reference.mistakes import MISTAKES
from reference.mistakes.simulation import perform
from reference.search.rules import GoalTest, Ties
from tests.reference.check.runs import run, task

GRAPHS = [
    "SA SB3 AB BG5",
    "SA SB AC BD CG DG",
    "SB SA AS AB BC CG9 BG20",
    "SA2 SB AC",
    "SG9 SA AG",
    "SA SB2 SC3 AD4 BD CG9 DG",
    "SA2 SB3 AC2 BD CG DG5",
]


def attempts(algorithm, *ids, tasks=None, **parts):
    for name in ids:
        parts |= MISTAKES[name].forms[algorithm.id].ways[0]
    procedure = replace(procedures(algorithm, algorithm.rules)[0], **parts)
    tasks = tasks or [task(edges, 3 if algorithm is DFS else None) for edges in GRAPHS]
    return [Attempt(algorithm, each, perform(procedure, each, 60)) for each in tasks]


def named(algorithm, made, fails_on_rerun=False, try_examples=lambda _: []):
    base = procedures(algorithm, algorithm.rules)[0]
    found = diagnose(algorithm, algorithm.rules, base, made, lambda: fails_on_rerun, try_examples)
    return sorted(mistake.id for mistake in found.mistakes)


@pytest.mark.parametrize(
    ("algorithm", "ids"),
    [
        (BFS, []),
        (BFS, ["siblings-reversed"]),
        (BFS, ["empty-open"]),
        (BFS, ["parent-missing"]),
        (BFS, ["closed-holds-generated"]),
        (BFS, ["empty-open", "siblings-reversed"]),
        (DFS, ["limit-too-shallow"]),
        (UCS, ["no-cheaper-update"]),
        (UCS, ["goal-test-early"]),
        (UCS, ["goal-test-early", "no-cheaper-update"]),
    ],
)
def test_the_mistakes_that_were_made_are_named(algorithm, ids):
    def try_examples(mistakes):
        tasks = [catalogue_case(mistake, algorithm).task for mistake in mistakes]
        return attempts(algorithm, *ids, tasks=tasks) if tasks else []

    assert named(algorithm, attempts(algorithm, *ids), try_examples=try_examples) == ids


def test_nothing_is_named_where_two_mistakes_fit_and_no_example_can_be_tried():
    assert named(UCS, attempts(UCS, "goal-test-early", "no-cheaper-update")) == []


def test_nothing_is_named_without_runs():
    assert named(BFS, [], fails_on_rerun=True) == []


def test_a_mistake_must_account_for_the_right_runs_too():
    assert named(BFS, attempts(BFS, "siblings-reversed") + attempts(BFS)) == []


@pytest.mark.parametrize(("fails_on_rerun", "ids"), [(False, []), (True, ["state-survives"])])
def test_only_a_rerun_shows_that_state_survives(fails_on_rerun, ids):
    assert named(BFS, [Attempt(BFS, task("SA AG"), run("S X"))], fails_on_rerun) == ids


@pytest.mark.parametrize("ids", [[], ["siblings-reversed"]])
def test_the_expansions_can_name_a_mistake_when_the_tables_are_nonsense(ids):
    def spoiled(attempt):
        events = [Tables([], ["X"]) if isinstance(e, Tables) else e for e in attempt.run.events]
        return Attempt(BFS, attempt.task, replace(attempt.run, events=events))

    assert named(BFS, [spoiled(attempt) for attempt in attempts(BFS, *ids)]) == ids


@pytest.mark.parametrize(
    ("algorithm", "parts", "changed"),
    [
        (BFS, {}, None),
        (BFS, {"arrange": reversed}, None),
        (BFS, MISTAKES["empty-open"].forms["bfs"].ways[0], None),
        (BFS, {"goal_test": GoalTest.TAKEN}, {"goal_test": GoalTest.TAKEN}),
        (UCS, {"goal_test": GoalTest.GENERATED}, None),
    ],
)
def test_another_convention_is_named_only_if_it_is_sound_and_followed(algorithm, parts, changed):
    found = other_convention(algorithm, algorithm.rules, attempts(algorithm, **parts))
    assert found == (changed and replace(algorithm.rules, **changed))


def test_another_tie_rule_is_named_exactly():
    made = [Attempt(UCS, task("SG SA SC"), run("S C A", "SG"))]
    assert other_convention(UCS, replace(UCS.rules, ties=Ties.NAME), made).ties is Ties.LATEST


def test_a_very_long_run_counts_only_if_it_is_the_shortest_wrong_one(monkeypatch):
    monkeypatch.setattr("grader.diagnosis.naming.MOST_EVENTS", 1)
    wrong = attempts(BFS, "siblings-reversed")[1:2]
    nonsense = Attempt(BFS, task("SA"), run("X " * 99))
    assert named(BFS, [*wrong, nonsense]) == ["siblings-reversed"]
