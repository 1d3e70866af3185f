"""The `.test` files of Berkeley's search project. Nothing in them is evaluated."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from grader.errors import Refusal, at
from grader.messages import Message
from grader.problems import mazes, values
from grader.problems.values import Fields, shown

ENTRY = re.compile(r'(\w+)\s*:\s*"(.*)"')
LAYOUT_TESTS = {
    "CornerProblemTest": "corners",
    "CornerHeuristicSanity": "corners",
    "CornerHeuristicPacman": "corners",
    "HeuristicTest": "food",
    "HeuristicGrade": "food",
    "ClosestDotTest": "closest-dot",
}
"""The kind of problem that each class of test sets on its layout."""
SEARCHED = {"PositionSearchProblem": "maze", "FoodSearchProblem": "food"}
COST = re.compile(r"lambda (\w+) ?: ?(?:1|(?P<base>\d*\.?\d+) ?\*\* ?\1\[(?P<axis>[01])\])")


@dataclass(frozen=True)
class FieldText:
    line: int
    """Where the text begins."""
    text: str

    def lines(self) -> list[tuple[Message, list[str]]]:
        """The place and the words of each line that says something."""
        lines = enumerate(map(str.split, self.text.split("\n")), self.line)
        return [
            (Message("problem:line", line=n), words)
            for n, words in lines
            if words and words[0][0] != "#"
        ]


Entries = Mapping[str, FieldText]


def parse(text: str) -> Fields:
    return problem_of(entries_of(text))


def problem_of(entries: Entries) -> Fields:
    test = values.required(entries, "class")
    if test.text == "GraphSearchTest":
        return _graph(entries)
    if test.text == "PacmanSearchTest":
        return _maze(entries)
    if kind := LAYOUT_TESTS.get(test.text):
        _setting(entries, "searchProblemClass", ["FoodSearchProblem"])
        return {"kind": kind, "rows": values.required(entries, "layout").text}
    raise Refusal("problem:berkeley.unsupported-class", line=test.line, name=shown(test.text))


def entries_of(text: str) -> Entries:
    """Of a `.test`, `.solution` or `CONFIG` file."""
    entries: dict[str, FieldText] = {}
    lines = enumerate(map(str.strip, text.splitlines()), 1)
    for number, line in lines:
        if not (line := line.partition("#")[0].strip()):
            continue
        if not (match := ENTRY.fullmatch(line)):
            raise Refusal("problem:berkeley.not-a-field", line=number, text=shown(line))
        key, value = match.groups()
        if key in entries:
            raise Refusal("problem:berkeley.given-twice", line=number, key=shown(key))
        if value != '"':
            entries[key] = FieldText(number, value)
            continue
        block: list[str] = []
        for _, inner in lines:
            if inner == '"""':
                break
            block.append(inner)
        else:
            raise Refusal("problem:berkeley.open-quotes", line=number)
        entries[key] = FieldText(number + 1, "\n".join(block))
    return entries


def _graph(entries: Entries) -> Fields:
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
                raise Refusal("problem:berkeley.bad-graph-line")
    if "start" not in fields or "goals" not in fields:
        raise Refusal("problem:berkeley.no-ends")
    for place, words in entries.get("heuristic", FieldText(0, "")).lines():
        with at(place):
            if len(words) != 2:
                raise Refusal("problem:berkeley.bad-estimate")
            fields["heuristic"][words[0]] = values.cost(words[1], "quantity:estimate")
    return fields


def _maze(entries: Entries) -> Fields:
    kind = SEARCHED[_setting(entries, "searchProblemClass", list(SEARCHED))]
    _setting(entries, "heuristic", ["manhattanHeuristic" if kind == "maze" else "nullHeuristic"])
    layout = values.required(entries, "layout").text
    cost = entries.get("costFn", FieldText(0, "lambda pos: 1"))
    form = COST.fullmatch(" ".join(cost.text.split()))
    if form is None or (form["base"] and kind != "maze"):
        raise Refusal("problem:berkeley.cost-function", line=cost.line)
    if kind != "maze":
        return {"kind": kind, "rows": layout}
    # These tests search for (1, 1) wherever the dots lie.
    maze = {"kind": "maze", **mazes.parse_layout(layout), "goals": [mazes.LAYOUT_GOAL]}
    if not form["base"]:
        return maze
    axis = "xy"[int(form["axis"])]
    return {**maze, "kind": "weighted-maze", "base": float(form["base"]), "axis": axis}


def _setting(entries: Entries, key: str, supported: list[str]) -> str:
    """By default the first."""
    entry = entries.get(key, FieldText(0, supported[0]))
    if entry.text not in supported:
        raise Refusal(
            "problem:berkeley.unsupported",
            line=entry.line,
            key=key,
            value=shown(entry.text),
            supported=tuple(supported),
        )
    return entry.text
