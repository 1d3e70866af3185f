"""A set of worksheets: the searches asked for, and whose graph is whose. Students never get it."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from grader.assignment.settings import algorithm_named, rules_from, settings_of
from grader.classroom.student import Student
from grader.errors import Refusal, at
from grader.files import sheets
from grader.files.text import decode
from grader.problems import read_problem
from grader.traces.model import Setting, Trace, make_trace
from grader.traces.written import parse
from reference.algorithms import Algorithm
from reference.search.rules import Rules

FORMAT = 1
FILE = "key/key.json"


@dataclass(frozen=True)
class Task:
    algorithm: Algorithm
    rules: Rules
    limit: int | None

    def trace(self, problem: Mapping[str, Any]) -> Trace:
        return make_trace(Setting(self.algorithm, self.rules, problem, self.limit))


@dataclass(frozen=True, eq=False)
class Worksheet:
    student: Student
    code: str
    stem: str
    """The name of its files."""
    problem: Mapping[str, Any]

    @property
    def graph_text(self) -> str:
        return ", ".join(f"{one}-{other} {cost}" for one, other, cost in self.problem["edges"])


@dataclass(frozen=True)
class Key:
    title: str
    seed: str
    tasks: Sequence[Task]
    worksheets: Sequence[Worksheet]


def key_bytes(key: Key) -> bytes:
    tasks = [
        {"algorithm": t.algorithm.id, "rules": settings_of(t.algorithm, t.rules), "limit": t.limit}
        for t in key.tasks
    ]
    document = {"format": FORMAT, "title": key.title, "seed": key.seed, "tasks": tasks}
    worksheets = [asdict(worksheet) for worksheet in key.worksheets]
    for worksheet in worksheets:
        del worksheet["student"]["longer_ids"]  # Only the names in a download give these.
        if not worksheet["student"]["section"]:
            del worksheet["student"]["section"]
    return json.dumps({**document, "worksheets": worksheets}).encode()


def read_key(place: Path) -> Key:
    """From key.json, or from a folder that holds it."""
    found = filter(os.path.isfile, [place, place / FILE, place / Path(FILE).name])
    if (path := next(found, None)) is None:
        raise Refusal("returns:no-key", file=FILE, place=place)
    with at(str(path)):
        document = parse("worksheet-key", decode(sheets.read_bytes(path)))
        tasks = []
        for task in document["tasks"]:
            algorithm = algorithm_named(task["algorithm"])
            tasks.append(Task(algorithm, rules_from(algorithm, task["rules"]), task["limit"]))
        worksheets = [
            Worksheet(
                Student(**each["student"]),
                each["code"],
                each["stem"],
                read_problem(each["problem"], Path(), runs_code=False),
            )
            for each in document["worksheets"]
        ]
    return Key(document["title"], document["seed"], tasks, worksheets)
