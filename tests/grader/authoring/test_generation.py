import json
from hashlib import sha256

import pytest

from grader.authoring.loading import load_assignment
from grader.authoring.proof import prove

SEEDED = 'seed = "term"\ngenerate = { public = 8, hidden = 4, deep = false }\n'
RELEASED = {
    "": "bfs 4002013d4ceb dfs fbad9f4e022a ucs 5a0e4cfaf04f ids b56202a10da8 astar 00dceab8dcb7 "
    "dfs-unlimited de41e1eaeb9f graph-search f7887f279990",
    'interface = "cs188"\n': "dfs 17c929e0e802 bfs 5519204662df ucs 281e7bb91b16 "
    "astar f34af3e951e7",
}
"""Digests of the cases that the first release generates."""


@pytest.mark.parametrize("head", RELEASED)
def test_a_seed_keeps_its_numbered_cases(write, head):
    words = RELEASED[head].split()
    tables = "".join(f"[exercises.{name}]\n" for name in words[::2])
    found = []
    for exercise in load_assignment(write(head + SEEDED + tables)).exercises:
        cases = [case for case in exercise.cases if case.name.startswith(("public-", "hidden-"))]
        rows = [[c.name, c.problem, c.limit, c.hidden, c.weight] for c in cases]
        found += [exercise.id, sha256(json.dumps(rows, sort_keys=True).encode()).hexdigest()[:12]]
    assert found == words


@pytest.mark.parametrize(
    "exercise",
    [
        '[exercises.bfs]\nrepeats = "any"',
        '[exercises.ucs]\nrepeats = "none"',
        'convention = "tree-search"\n[exercises.dfs-unlimited]',
        'convention = "aima4"\n[exercises.dfs]',
        "[exercises.and-or-dfs]",
        "[exercises.bidirectional-bfs]",
    ],
)
def test_however_few_are_asked_for_generated_cases_are_proven(write, exercise):
    (made,) = load_assignment(write(f'seed = "s"\ngenerate.public = 2\n{exercise}')).exercises
    assert prove(made).failures == ()
    assert {"edge-start-is-goal", "edge-no-path", "deep-long"} <= {c.name for c in made.cases}


def test_hidden_cases_bring_hidden_deep_ones_of_their_own(write):
    (made,) = load_assignment(write('seed = "s"\ngenerate.hidden = 1\n[exercises.bfs]')).exercises
    cases = {case.name: case for case in made.cases}
    assert (cases["deep-dense"].hidden, cases["hidden-deep-dense"].hidden) == (False, True)
    assert cases["deep-dense"].problem != cases["hidden-deep-dense"].problem


def test_the_large_case_is_worth_a_tenth_beside_written_cases(write):
    written = "".join(f'[[cases]]\nname = "c{n}"\nproblem = "graph:S-G"\n' for n in range(40))
    (made,) = load_assignment(write(f"[exercises.bfs]\nlarge = true\n{written}")).exercises
    assert made.cases[-1].weight * made.unit == pytest.approx(1, abs=0.01)
