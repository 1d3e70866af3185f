from collections import deque
from pathlib import Path

import pytest

from exercises.problems import build
from grader.problems import read_problem


def problem(source, **options):
    return build(read_problem(source, Path(), **options))


def shortest_paths(space):
    paths, waiting = {space.start: [space.start]}, deque([space.start])
    while waiting:
        state = waiting.popleft()
        for child, _, _ in space.successors(state):
            if child not in paths:
                paths[child] = [*paths[state], child]
                waiting.append(child)
    return paths


@pytest.mark.parametrize(
    ("source", "states", "goals", "steps"),
    [
        ("queens:4", 65, 2, 4),
        ("queens:6", 1957, 4, 6),
        ("subsets:3,5,6,2:8", 31, 2, 4),
        ("jugs:4,3:2", 14, 4, 4),
        ("missionaries", 16, 1, 11),
        ("puzzle:123405:123450:3", 360, 1, 1),
        ("maze:S#G/...", 5, 1, 4),
        ("family", 15, 2, 2),
        ("romania", 20, 1, 3),
    ],
)
def test_known_state_spaces(source, states, goals, steps):
    space = problem(source)
    paths = shortest_paths(space)
    solutions = [path for state, path in paths.items() if space.is_goal(state)]
    assert (len(paths), len(solutions), len(solutions[0]) - 1) == (states, goals, steps)


def test_four_pairs_need_a_third_seat():
    assert (0, 0, 0) not in shortest_paths(problem("missionaries:4:2"))
    assert len(shortest_paths(problem("missionaries:4:3"))[0, 0, 0]) == 10


def test_romania_has_the_textbook_route_and_a_consistent_heuristic():
    roads = problem("romania")
    paths = shortest_paths(roads)
    assert paths["Bucharest"] == ["Arad", "Sibiu", "Fagaras", "Bucharest"]
    assert roads.heuristic("Arad") == 366
    for town in paths:
        for neighbour, _, cost in roads.successors(town):
            assert roads.heuristic(town) <= cost + roads.heuristic(neighbour)


def test_a_maze_counts_from_the_bottom_left():
    maze = problem("maze:..G/.S./...")
    assert maze.successors(maze.start) == [
        ((1, 2), "North", 1),
        ((1, 0), "South", 1),
        ((2, 1), "East", 1),
        ((0, 1), "West", 1),
    ]
    assert maze.is_goal((2, 2))
    assert maze.heuristic((0, 0)) == 4
    assert problem("maze:SG", goals=["0,0"]).is_goal((0, 0))


def test_a_graph_keeps_parallel_edges_loops_and_action_names():
    graph = problem({"edges": [["S", "G", 2], ["S", "S"], ["S", "G"]], "actions": ["a", "b", "c"]})
    assert graph.successors("S") == [("G", "a", 2), ("S", "b", 1), ("G", "c", 1)]
