"""Student code can write any record at all. Each must end in a verdict and a report."""

import json
from collections import defaultdict
from itertools import count
from random import Random

import pytest

from grader.assignment import built_in_names
from grader.assignment.selection import select
from grader.authoring.loading import load_assignment
from grader.grading.pipeline import grade_with
from grader.kinds.records import read_run
from grader.kinds.search import SearchExercise
from grader.messages import worded
from grader.rendering.reports import FORMATS
from grader.report_json import from_json, to_json
from grader.submissions.model import Submission
from reference.algorithms import procedures
from reference.check.run import Tables
from reference.mistakes.simulation import perform

JUNK = [
    None,
    0,
    -1,
    0.0,
    1e308,
    10**30,
    True,
    "",
    "S",
    "G",
    "X",
    "\ud800",
    "\x1b[2J",
    [],
    {},
    ["S"],
]
FAULTS = ["steps", "time", "exception", "returned", "died", "syntax"]


def honest_record(exercise, case):
    run = perform(procedures(exercise.algorithm, exercise.rules)[0], case.task, 300)
    rows = defaultdict(count().__next__)
    events = [
        {"open": [rows[row] for row in e.open], "closed": e.closed} if isinstance(e, Tables) else e
        for e in run.events
    ]
    ending = {"path": run.path} if run.answer is None else {"answer": run.answer}
    return {"events": events, "rows": list(rows), "tested": True, **ending}


def containers(value):
    if isinstance(value, list | dict) and value:
        yield value
        for part in value.values() if isinstance(value, dict) else value:
            yield from containers(part)


def forged(record, random):
    record = json.loads(json.dumps(record))
    if random.random() < 0.2:
        fault = {"kind": random.choice(FAULTS), "message": "IndexError: \x1b"}
        record = {key: record[key] for key in ("events", "rows", "tested")} | {"fault": fault}
    for _ in range(random.randint(0, 2)):
        top = [part for part in containers(record) if len(part) > 0]
        target = random.choice(top[:3] if random.random() < 0.5 else top)
        keys = list(target) if isinstance(target, dict) else range(len(target))
        key, other, how = random.choice(keys), random.choice(keys), random.random()
        if how < 0.3:
            del target[key]
        else:
            target[key] = json.loads(
                json.dumps(target[other] if how < 0.6 else random.choice(JUNK))
            )
    return json.dumps(record).encode()


@pytest.mark.parametrize("name", [n for n in built_in_names() if n != "classic-problems"])
def test_a_forged_record_always_gets_a_report(name):
    random, whole = Random(name), load_assignment(name)
    for exercise in random.choices(whole.of_kind(SearchExercise), k=100):
        case = random.choice([c for c in exercise.cases if len(c.problem.get("edges", ())) < 80])
        line = forged(honest_record(exercise, case), random)
        report = grade_with(
            select(whole, [exercise.id], [case.name], None),
            Submission({}),
            lambda job, line=line: [line] * len(job.calls),
            "none",
            feedback=True,
        )
        assert 0 <= report.score <= report.max_score
        assert from_json(to_json(report)).score == report.score
        assert b"\x1b" not in FORMATS["text"](report).encode() + FORMATS["junit"](report).encode()
        assert FORMATS["html"](report).encode()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"\xff{", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b'{"events": [NaN], "tested": true, "path": null}', "not JSON"),
        (b'{"events": [1e999], "tested": true, "path": null}', "not JSON"),
        (b'{"events": ["S", 7], "tested": true, "path": null}', "events[1]"),
        (b'{"events": [{"open": [0], "closed": []}], "tested": true, "path": null}', "shape"),
    ],
    ids=["bytes", "nesting", "nan", "infinity", "field", "row"],
)
def test_a_record_that_breaks_the_schema_is_reported_by_field(line, cause):
    assert cause in worded(read_run(line).fault.message)
