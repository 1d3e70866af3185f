"""The graph and maze `.test` files of Berkeley's search project. Nothing in them is evaluated."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from grader.errors import Refusal, at
from grader.problems import mazes, values
from grader.problems.values import Fields, shown

ENTRY = re.compile(r'(\w+)\s*:\s*"(.*)"')
MAZE_SETTINGS = {"searchProblemClass": "PositionSearchProblem", "heuristic": "manhattanHeuristic"}


@dataclass(frozen=True)
class Entry:
    line: int
    """Where the text begins."""
    text: str

    def lines(self) -> list[tuple[str, list[str]]]:
        """The place and the words of each line that says something."""
        lines = enumerate(map(str.split, self.text.split("\n")), self.line)
        return [(f"line {n}", words) for n, words in lines if words and words[0][0] != "#"]


def parse(text: str) -> Fields:
    entries = _entries(text)
    test = values.required(entries, "class")
    if test.text == "GraphSearchTest":
        return _graph(entries)
    if test.text == "PacmanSearchTest":
        return _maze(entries)
    raise Refusal(
        f"line {test.line}: the class {shown(test.text)} is not supported; "
        "GraphSearchTest and PacmanSearchTest are"
    )


def _entries(text: str) -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    lines = enumerate(map(str.strip, text.splitlines()), 1)
    for number, line in lines:
        if not (line := line.partition("#")[0].strip()):
            continue
        if not (match := ENTRY.fullmatch(line)):
            raise Refusal(f'line {number}: expected key: "value", not {shown(line)}')
        key, value = match.groups()
        if key in entries:
            raise Refusal(f"line {number}: {shown(key)} is given twice")
        if value != '"':
            entries[key] = Entry(number, value)
            continue
        block: list[str] = []
        for _, inner in lines:
            if inner == '"""':
                break
            block.append(inner)
        else:
            raise Refusal(f'line {number}: this """ is never closed')
        entries[key] = Entry(number + 1, "\n".join(block))
    return entries


def _graph(entries: dict[str, Entry]) -> Fields:
    fields: dict[str, Any] = {"edges": [], "actions": [], "heuristic": {}}
    for place, words in values.required(entries, "graph").lines():
        with at(place):
            if words[0] == "start_state:" and len(words) == 2:
                fields["start"] = words[1]
            elif words[0] == "goal_states:":
                fields["goals"] = words[1:]
            elif len(words) in (3, 4) and words[0] != "start_state:":
                fields["edges"].append([words[0], words[2], values.cost([*words, 1][3])])
                fields["actions"].append(words[1])
            else:
                raise Refusal("expected start_state: S, goal_states: G, or FROM ACTION TO [COST]")
    if "start" not in fields or "goals" not in fields:
        raise Refusal("the graph needs a start_state: line and a goal_states: line")
    for place, words in entries.get("heuristic", Entry(0, "")).lines():
        with at(place):
            if len(words) != 2:
                raise Refusal("expected a state and its estimate")
            fields["heuristic"][words[0]] = values.cost(words[1], "estimate")
    return fields


def _maze(entries: dict[str, Entry]) -> Fields:
    if "costFn" in entries:
        raise Refusal(
            f"line {entries['costFn'].line}: costFn is Python code, which is never run from a "
            ".test file; write the problem as a graph or as a class"
        )
    for key, supported in MAZE_SETTINGS.items():
        if (entry := entries.get(key)) and entry.text != supported:
            raise Refusal(
                f"line {entry.line}: the {key} {shown(entry.text)} is not supported; {supported} is"
            )
    layout = mazes.parse_layout(values.required(entries, "layout").text)
    # These tests search for (1, 1) wherever the dots lie.
    return {"kind": "maze", **layout, "goals": [mazes.LAYOUT_GOAL]}
