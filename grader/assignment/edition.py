"""An instructor's own edition of CS188's project: its `test_cases` as exercises and cases."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

from exercises.interfaces.cs188 import CS188
from grader.errors import Refusal, at
from grader.files.sheets import read_bytes
from grader.files.text import decode
from grader.problems import berkeley, values
from grader.problems.berkeley import Entries

Table = dict[str, Any]

ALGORITHMS = {function: name for name, function in CS188.functions.items()}
HEURISTIC = {"kind": "heuristic", "weights": {"strength": 12}, "bands": {"no_search": [0, 0]}}
EXERCISES: dict[str, Table] = {
    "CornerProblemTest": {
        "kind": "formulation",
        "function": "CornersProblem",
        "slack": 5,
        "weights": {"states": 0},
    },
    "CornerHeuristicSanity": {**HEURISTIC, "function": "cornersHeuristic"},
    "CornerHeuristicPacman": {**HEURISTIC, "function": "cornersHeuristic"},
    "HeuristicTest": {**HEURISTIC, "function": "foodHeuristic"},
    "HeuristicGrade": {**HEURISTIC, "function": "foodHeuristic"},
    "ClosestDotTest": {"kind": "path", "function": "ClosestDotSearchAgent"},
}
"""By the class of a test, for those that are no search."""
THRESHOLD_WEIGHT = 7
"""Times that of the other cases together. A sound heuristic then starts from a quarter."""
STATES = 500
MANY_DOTS, STATES_WITH_MANY_DOTS = 6, 10
"""The course asks about the start and its successors only, so a right heuristic may be slow."""


def with_edition(document: Table, base: Path) -> Table:
    """What the assignment itself says of an exercise comes before what its folder does."""
    folder = base / document["test_cases"]
    exercises, cases = {}, []
    with at(f"test_cases: {document['test_cases']}"):
        if document.get("interface") != "cs188":
            raise Refusal("kinds:edition.needs-cs188")
        for question in sorted({test.parent for test in folder.glob("*/*.test")}, key=_natural):
            with at(question.name):
                (points,) = _numbers(_read(question / "CONFIG"), "max_points", most=1)
                if not points:  # a contest for extra credit
                    continue
                table, rows = _question(question, points)
            own = document.get("exercises", {}).get(question.name, {})
            weights = _weights(table, document) | own.get("weights", {})
            exercises[question.name] = {**table, **own, "weights": weights}
            cases += rows
        if not exercises:
            raise Refusal("kinds:edition.no-questions")
    others = {id: t for id, t in document.get("exercises", {}).items() if id not in exercises}
    cases += document.get("cases", ())
    return {**document, "exercises": exercises | others, "cases": cases}


def _weights(table: Table, document: Table) -> Table:
    return {
        k: v for k, v in table.get("weights", {}).items() if k not in document.get("weights", {})
    }


def _question(folder: Path, points: float) -> tuple[Table, list[Table]]:
    tables, rows = {}, []
    for path in sorted(folder.glob("*.test"), key=_natural):
        entries = _read(path)
        with at(path.name):
            problem = berkeley.problem_of(entries)
            table = _exercise(entries)
            tables[table["function"]] = table
            row = {"name": path.stem, "exercises": [folder.name], **_terms(entries, path, points)}
            rows.append({**row, "problem": problem})
    if len(tables) > 1:
        raise Refusal("kinds:edition.mixed", names=tuple(tables))
    graded = [row for row in rows if "thresholds" in row]
    for row in graded:
        row["weight"] = THRESHOLD_WEIGHT * max(1, len(rows) - len(graded)) / len(graded)
    return {**table, "points": points}, rows


def _exercise(entries: Entries) -> Table:
    if table := EXERCISES.get(values.required(entries, "class").text):
        return table
    function = values.required(entries, "algorithm").text
    return {"algorithm": ALGORITHMS.get(function, function), "function": function}


def _terms(entries: Entries, path: Path, points: float) -> Table:
    """A threshold beyond full marks, which the course rewards with a bonus, is left out."""
    match entries["class"].text:
        case "CornerHeuristicPacman":
            return {"thresholds": _numbers(_read(path.with_suffix(".solution")), "thresholds")}
        case "HeuristicGrade":
            (base,) = _numbers(entries, "basePoints", most=1)
            thresholds = sorted(_numbers(entries, "gradingThresholds"), reverse=True)
            return {"thresholds": thresholds[: max(1, int(points - base))], "states": STATES}
        case "HeuristicTest":
            has_many = entries["layout"].text.count(".") > MANY_DOTS
            return {"states": STATES_WITH_MANY_DOTS if has_many else STATES}
    return {}


def _read(path: Path) -> Entries:
    with at(path.name):
        return berkeley.entries_of(decode(read_bytes(path)))


def _numbers(entries: Entries, key: str, most: int = 20) -> list[float]:
    text = values.required(entries, key).text
    words = text.split()
    if not 0 < len(words) <= most or not all(re.fullmatch(r"\d{1,9}(\.\d+)?", w) for w in words):
        raise Refusal("kinds:edition.bad-number", key=key, text=values.shown(text))
    return [float(word) if "." in word else int(word) for word in words]


def _natural(path: Path) -> list[str]:
    """So that q10 comes after q9."""
    return [part.zfill(9) if part.isdigit() else part for part in re.split(r"(\d+)", path.name)]
