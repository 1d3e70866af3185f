"""Graphs and runs in a few characters, so that a rule's cases fit in a table."""

from exercises.problems.graph import Graph
from grader.messages import worded
from reference.check.difference import UNSTATED
from reference.check.run import Entry, Run, Tables, Taken
from reference.search.space import SearchTask


def task(edges, limit=None, goal="G"):
    """`SA SB3` has an edge from S to A of cost 1, and one from S to B of cost 3."""
    arcs = [(edge[0], edge[1], float(edge[2:] or 1)) for edge in edges.split()]
    return SearchTask(Graph(arcs, "S", [goal], actions=[f"to-{arc[1]}" for arc in arcs]), limit)


def tables(text):
    """`AS1,B?|S` has A from S with g = 1 and B in OPEN, and S in CLOSED. `-` is no parent."""
    rows, closed = text.split("|")
    parents = {"-": None, "?": UNSTATED}
    entries = [
        Entry(row[0], parents.get(row[1], row[1]), float(row[2:]) if row[2:] else None)
        for row in rows.split(",")
        if row
    ]
    return Tables(entries, list(closed))


def event(text):
    """Tables, an expansion `S`, an unread call `0`, or a written pass `+S`, `-S` or `?S`."""
    if "|" in text:
        return tables(text)
    if text[0] in "+-?":
        return Taken(text[1:], {"+": True, "-": False, "?": None}[text[0]])
    return 0 if text == "0" else text


def run(text, path=None, **fields):
    events = [event(word) for word in text.split()]
    is_written = any(isinstance(each, Taken) for each in events)
    return Run(events, path and list(path), is_written=is_written, **fields)


def words(wrong):
    return wrong and f"{worded(wrong.expected)} / {worded(wrong.seen)}"


def told(difference):
    if difference is None:
        return None
    return f"{difference.number} {difference.topic.value}: {words(difference)}"
