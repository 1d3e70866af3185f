"""The checker, one rule at a time. test_checker.py tries it on random runs."""

from dataclasses import replace

import pytest

from reference.algorithms import BFS, DFS, UCS, procedures
from reference.check.checker import follow
from reference.check.run import Run, Tables
from reference.search.rules import Ties
from tests.reference.check.runs import run, task, told

FORK = (BFS, task("SA SB AC BG"))
DEAD = (BFS, task("SA SB"))
HOME = (BFS, task("SA", goal="S"))
DEEP = (DFS, task("SA SB AC CD BG", 2))
SHALLOW = (DFS, task("SA SB", 1))
CHEAPER = (UCS, task("SA SB3 AB BG5"))
TIED = (UCS, task("SA SB AC BC CG"))
EXPANSIONS = [
    (FORK, "S A B", "SBG", None),
    (FORK, "S S A A B B", "SBG", None),
    (FORK, "S B", "SBG", "2 take: take A / B is taken"),
    (FORK, "S C", None, "2 take: take A / C is expanded, yet is not in OPEN"),
    (FORK, "S A S", None, "3 repeats: take B / S is expanded again"),
    (FORK, "S A B C", "SBG", "4 goal: return the goal G / C is expanded"),
    (FORK, "S A", None, "3 fail: take B / None is returned"),
    (FORK, "S A", "SBG", "3 goal: take B / G is returned"),
    (DEAD, "S A B", None, None),
    (DEAD, "S A B A", None, "4 repeats: return None / A is expanded again"),
    (HOME, "", "S", None),
    (HOME, "S", "S", None),
    (HOME, "S A", "S", "1 start: return the goal S / A is expanded"),
    (DEEP, "S A B", "SBG", None),
    (DEEP, "S B", "SBG", None),
    (DEEP, "S A C", None, "3 limit: C is at the limit, so it is not expanded / C is expanded"),
    (DEEP, "S", None, "2 fail: take A or B / None is returned"),
    (SHALLOW, "S", None, None),
    (CHEAPER, "S A B", "SABG", None),
    (CHEAPER, "S A B G", "SABG", "4 goal: return the goal G / G is expanded"),
    ((UCS, task("SA SG5 AG")), "S", "SG", "2 take: take A / G is returned"),
    (TIED, "S B A C", "SBCG", None),
    (TIED, "S A B C", "SBCG", None),
]
CALLS = [
    (FORK, "S-| S AS,BS|S A BS,CA|SA B", "SBG", None),
    (FORK, "S-| S A BS,CA|SA B", "SBG", "2 trace: a trace call / none"),
    (FORK, "S AS,BS|S A", None, "0 start: OPEN holds S(no parent) / it does not"),
    (FORK, "S-| S-| S A", None, "2 trace: a trace call / none"),
    (FORK, "S-| S-| S-| S-| S", None, "2 fail: take A / None is returned"),
    (FORK, "S-| S-| S-| S-| S-|", None, "1 trace: one trace call in a pass / many"),
    (FORK, "S-| S 0", None, "1 trace: OPEN holds nodes, and CLOSED nodes or states / no tables"),
    (FORK, "S-| S AS|S", None, "1 expand: OPEN holds B(from S) / it does not"),
    (
        FORK,
        "S-| S AS,BS|S A BS,CA|SA B CA,GB|SAB",
        "SBG",
        "4 goal: return the goal G / another pass begins",
    ),
    (FORK, "S-| S AS,BS|S A BS,CA|SA B |", "SBG", None),
    (SHALLOW, "S-| S AS,BS|S BS|SA", None, None),
    (SHALLOW, "S-| S AS,BS|S AS|SB", None, None),
    (SHALLOW, "S-| S AS,BS|S", None, "3 trace: a trace call / none"),
    (DEEP, "S-| S AS,BS|S", None, "2 limit: expand A / A is taken but not expanded"),
    (CHEAPER, "S-0| S AS1,BS3|S A BA2,BS3|SA B BS3,GB7|SAB GB7|SAB", "SABG", None),
    (CHEAPER, "S-0| S AS1,BS3|S A BA2|SA B", "SABG", "4 trace: a trace call / none"),
]
WRITTEN = [
    (FORK, "?S ?A ?B", "SBG", None),
    (FORK, "+S A?,B?|S +A +B C?,G?|SAB", "SBG", None),
    (FORK, "+S A?|S", None, "1 expand: OPEN holds B(from S) / it does not"),
    (FORK, "+S -A", None, "2 expand: expand A / A is taken but not expanded"),
    (FORK, "+S ?C", None, "2 take: take A / C is taken, yet is not in OPEN"),
    (HOME, "?S", "S", None),
    (SHALLOW, "+S -A -B", None, None),
    (SHALLOW, "+S -A", None, "3 fail: take B / None is returned"),
    (SHALLOW, "+S +A", None, "2 limit: A is at the limit, so it is not expanded / A is expanded"),
    (CHEAPER, "+S +A +B -B -G", "SABG", None),
    (CHEAPER, "+S +A +B ?B -G", "SABG", "4 repeats: take G / B is taken again"),
    (CHEAPER, "+S +A +B", "SABG", "4 take: take G / G is returned"),
    (CHEAPER, "+S +A +B -G -B", "SABG", "5 goal: return the goal G / B is taken"),
]


def followed(problem, made):
    algorithm, searched = problem
    rules = replace(algorithm.rules, ties=Ties.ANY) if algorithm is UCS else algorithm.rules
    return follow(procedures(algorithm, rules)[0], searched, made, made.is_traced)


@pytest.mark.parametrize(("problem", "events", "path", "expected"), EXPANSIONS + CALLS + WRITTEN)
def test_the_first_illegal_event_is_told(problem, events, path, expected):
    result = followed(problem, run(events, path))
    assert told(result.difference) == expected
    assert result.fits == (expected is None)


@pytest.mark.parametrize(
    ("problem", "events", "path"),
    [
        (FORK, "S A B", None),
        (FORK, "S A B", "SAG"),
        (FORK, "S A B", "G"),
        (DEAD, "S A B", "SB"),
        (CHEAPER, "S A B", "SBG"),
        (TIED, "S A B C", "BCG"),
        (TIED, "S A B C", "SBC"),
        ((BFS, task("SA SB AC BC CG")), "S A B C", "SBCG"),
    ],
)
def test_legal_passes_do_not_explain_a_path_that_they_did_not_find(problem, events, path):
    result = followed(problem, run(events, path))
    assert (result.difference, result.fits) == (None, False)


def test_tables_that_could_not_be_read_say_why():
    found = followed(FORK, Run([Tables([], [], "OPEN is a number")])).difference
    assert told(found) == "0 trace: OPEN holds nodes, and CLOSED nodes or states / OPEN is a number"


def test_the_result_counts_the_legal_events_and_keeps_their_tables():
    made = run("S-| S AS,BS|S B")
    result = followed(FORK, made)
    assert (result.position, result.shown) == (3, {0: made.events[0], 1: made.events[2]})
