"""What a worksheet tells the student. The page and the spreadsheet both say this."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from exercises.problems import build, maze, puzzle
from exercises.problems.base import label
from grader.messages import say, together, worded
from grader.worksheets.key import Task
from reference.algorithms.statement import Topic, joins, sentences
from reference.search.rules import GoalTest, Ties

COLUMNS = (
    "layout:column.pass",
    "layout:column.taken",
    "layout:column.open",
    "printing:closed-column",
)


def header() -> list[str]:
    return [say(code) for code in COLUMNS]


def general(spec: Mapping[str, Any]) -> str:
    """Where the search goes, in what order children come, and what to write."""
    problem = build(spec)
    if spec["kind"] == "puzzle":
        goals = [spec["goal"]]
        moves = tuple(say(f"layout:move.{name}") for name, _, _ in puzzle.DIRECTIONS)
        texts = [say("printing:puzzle", moves=moves, start=spec["start"])]
    elif spec["kind"] == "maze":
        goals = list(map(label, maze.squares(spec["rows"], "GB")))
        moves = tuple(say(f"layout:move.{name.lower()}") for name, _, _ in maze.DIRECTIONS)
        texts = [say("printing:maze", moves=moves)]
    else:
        goals = spec["goals"]
        states = {state for edge in spec["edges"] for state in edge[:2]}
        families = [[move[0].lower() for move in problem.successors(state)] for state in states]
        is_sorted = all(names == sorted(names) and "".join(names).isascii() for names in families)
        texts = [
            say("printing:one-way" if spec["directed"] else "printing:both-ways"),
            say("printing:alphabetical" if is_sorted else "printing:as-listed"),
        ]
    ends = say("printing:ends", start=label(problem.start), goals=tuple(goals), count=len(goals))
    return together(ends, *texts, say("printing:what-to-write"))


def title(task: Task) -> str:
    name = worded(task.algorithm.title)
    if task.limit is not None:
        name = say("figure:title-of-limit", title=name, limit=task.limit)
    return say("printing:task", title=name, id=task.algorithm.id)


def rules(task: Task, spec: Mapping[str, Any]) -> str:
    text = {topic: worded(rule) for topic, rule in sentences(task.algorithm, task.rules).items()}
    limit = [text[Topic.LIMIT]] * (task.limit is not None or task.has_rounds)
    expand = [*limit, say("rules:expand-by-hand", joins=joins(task.algorithm)), text[Topic.REPEATS]]
    if task.rules.goal_test is GoalTest.TAKEN:
        texts = [text[Topic.TAKE], say("printing:stop-when-taken"), *expand]
    else:
        texts = [text[Topic.TAKE], *expand, say("printing:stop-when-generated")]
    texts += [say("printing:rounds")] * task.has_rounds
    texts += [say(f"printing:estimate.{spec['kind']}")] * task.is_informed
    if task.algorithm.has_costs:
        texts.append(say("printing:write-sums" if task.has_sums else "printing:write-costs"))
    else:
        texts += [say("printing:ignore-costs")] * (spec["kind"] == "graph")
        texts += [say("printing:last-child-first")] * (task.rules.ties is Ties.LATEST)
    return together(*texts)
