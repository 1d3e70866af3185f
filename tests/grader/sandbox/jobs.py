"""Small jobs, and a way to run them that checks every record against the schema."""

import json
from textwrap import dedent, indent

import jsonschema_rs

from grader.jobs import Call, Job, Limits
from grader.messages import Message, worded
from grader.submissions.model import Submission
from tests.cli import ROOT

SCHEMA = jsonschema_rs.validator_for(
    json.loads((ROOT / "grader/schemas/run.schema.json").read_text())
)
BFS = """\
from collections import deque
from exercises import Node

def search(problem, trace):
    waiting, closed, seen = deque([Node(problem.start)]), [], {problem.start}
    while waiting:
        trace(waiting, closed)
        closed.append(node := waiting.popleft())
        if problem.is_goal(node.state):
            return node
        for state, _, _ in problem.successors(node.state):
            if state not in seen:
                seen.add(state)
                waiting.append(Node(state, node))
"""
PATH = ["S", "A", "G"]


def task(start="S", steps=1000, seconds=1.0, hidden=False):
    edges = [["S", "A", 1], ["A", "G", 1], ["A", "S", 1]]
    return Call(
        {"kind": "graph", "edges": edges, "start": start, "goals": ["G"]},
        None,
        steps,
        seconds,
        hidden=hidden,
    )


def solution(body="pass", after=""):
    """A right solution whose function first runs `body`, which starts on line 3."""
    body = indent(dedent(body).strip(), "    ")
    return (
        f"from searching import search\ndef bfs(problem, trace):\n{body}\n"
        f"    return search(problem, trace)\n{dedent(after)}"
    )


def job(source, tasks=None, files=None, file="bfs.py", **limits):
    files = {file: source, "searching.py": BFS, **(files or {})}
    sources = {
        path: text.encode() if isinstance(text, str) else text
        for path, text in files.items()
        if text is not None
    }
    return Job(Submission(sources), file, "bfs", "kit", False, tasks or [task()], Limits(**limits))


def parsed(lines):
    records = [json.loads(line) for line in lines]
    for record in records:
        SCHEMA.validate(record)
        for fault in [record.get("fault", {}), *record.get("notes", ())]:
            if isinstance(message := fault.get("message"), dict):
                fault["message"] = worded(Message(message.pop("code"), **message))
    return records


def run(runner, *arguments, **options):
    return parsed(runner.run(job(*arguments, **options)))


def outcomes(records):
    return [record["fault"]["kind"] if "fault" in record else record["path"] for record in records]
