"""What a worksheet tells the student. The page and the spreadsheet both say this."""

from __future__ import annotations

from grader.messages import say, worded
from grader.worksheets.key import Key, Task
from reference.algorithms.statement import Topic, joins, sentences
from reference.search.rules import GoalTest, Ties

SPARE_ROWS = 2
COLUMNS = (
    "layout:column.pass",
    "layout:column.taken",
    "layout:column.open",
    "printing:closed-column",
)
HEADER = tuple(map(say, COLUMNS))
GENERAL = say("printing:general")


def title(task: Task) -> str:
    name = worded(task.algorithm.title)
    if task.limit is not None:
        name = say("figure:title-of-limit", title=name, limit=task.limit)
    return say("printing:task", title=name, id=task.algorithm.id)


def rules(task: Task) -> list[str]:
    text = {topic: worded(rule) for topic, rule in sentences(task.algorithm, task.rules).items()}
    take = text[Topic.TAKE]
    if task.algorithm.has_costs:
        form = say("printing:write-costs")
    else:
        form = say("printing:ignore-costs")
        if task.rules.ties is Ties.LATEST:
            form += " " + say("printing:last-child-first")
    limit = [text[Topic.LIMIT]] * (task.limit is not None)
    expand = [*limit, say("rules:expand-by-hand", joins=joins(task.algorithm)), text[Topic.REPEATS]]
    if task.rules.goal_test is GoalTest.TAKEN:
        return [take, say("printing:stop-when-taken"), *expand, form]
    return [take, *expand, say("printing:stop-when-generated"), form]


def first_row(task: Task) -> list[str]:
    return ["0", "", "S(0)" if task.algorithm.has_costs else "S", ""]


def row_count(key: Key) -> int:
    """The same for every table, so that its length gives no answer away."""
    problem = key.worksheets[0].problem
    return SPARE_ROWS + max(len(task.trace(problem).search.taken) for task in key.tasks)
