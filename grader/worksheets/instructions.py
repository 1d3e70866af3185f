"""What a worksheet tells the student. The page and the spreadsheet both say this."""

from __future__ import annotations

from grader.messages import worded
from grader.worksheets.key import Key, Task
from reference.algorithms.statement import Topic, sentences
from reference.search.rules import GoalTest, Ties

HEADER = ("pass", "taken", "OPEN afterwards", "CLOSED afterwards")
SPARE_ROWS = 2
GENERAL = (
    "Search from S to G. Edges go both ways, and a state's children come in alphabetical order. "
    "Write one row for each pass, then the path from S to G. You may not need every row."
)


def title(task: Task) -> str:
    limit = "" if task.limit is None else f" of {task.limit}"
    return f"{worded(task.algorithm.title)}{limit} ({task.algorithm.id})"


def rules(task: Task) -> list[str]:
    text = {topic: worded(rule) for topic, rule in sentences(task.algorithm, task.rules).items()}
    take = text[Topic.TAKE]
    if task.algorithm.has_costs:
        form = "Write each entry of OPEN with its g, as in A(3)."
    else:
        form = "Ignore the costs."
        if task.rules.ties is Ties.LATEST:
            form += " So the last child is taken first."
    limit = [text[Topic.LIMIT]] * (task.limit is not None)
    expand = [*limit, text[Topic.EXPAND].partition(" Each points")[0], text[Topic.REPEATS]]
    if task.rules.goal_test is GoalTest.TAKEN:
        return [take, "If it is G, stop.", *expand, form]
    return [take, *expand, "If one of the children is G, stop after that row.", form]


def first_row(task: Task) -> list[str]:
    return ["0", "", "S(0)" if task.algorithm.has_costs else "S", ""]


def row_count(key: Key) -> int:
    """The same for every table, so that its length gives no answer away."""
    problem = key.worksheets[0].problem
    return SPARE_ROWS + max(len(task.trace(problem).search.taken) for task in key.tasks)
