"""Costs, lists, notes and headers that were read as states, found by how they are linked."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from grader.errors import Refusal
from grader.problems.cells import is_number
from grader.problems.values import Fields, shown

Edges = Sequence[Sequence[Any]]
"""From, to, and something true if a cost was written."""

LETTER = re.compile(r"[A-Za-z]\d*")
SETTING = re.compile(
    r"(?i)(?:(?P<start>start|initial|source|起点|初始)|goals?|end|target|终点|目标"
    r"|(?:un)?directed|heuristics?|nodes|states|vertices)[ _]?(?:states?|nodes?|状态|节点)?"
)
HEADING = re.compile(r"(?i)state|node|vertex|city|from|name|title|note|graph|状态|节点|顶点")
COSTED = re.compile(r"(.+?) ?(?:[:：]|[:：=(（\[] ?[\d.]+[)）\]]?)")
NOTED = re.compile(r"(.+?)(?: ?[(（\[].*[)）\]]|,? \w+ ?=.*)")
REMARKED = re.compile(r"(.+?) (?:#|//) .*")
COMMENT_MARKS = ("#", "//", "%")
LIST_MARK = re.compile(r"\s*[,;|，；、]\s*")


def check_ends(fields: Fields) -> None:
    """A state with no edge in, or none out, may be a comment, a header, or one with a note."""
    edges = fields["edges"]
    sources = dict.fromkeys(source for source, *_ in edges)
    reached = Counter(target for _, target, _ in edges)
    marks = tuple(m for m in COMMENT_MARKS if not any(name.startswith(m) for name in reached))
    for name in reached:
        if name not in sources and (remark := REMARKED.fullmatch(name)) and remark[1] in sources:
            raise Refusal("problem:name-or-note", text=shown(name), state=remark[1])
    for name in {**sources, **dict.fromkeys(fields.get("states", []))}:
        if name in reached:
            continue
        if name.startswith(marks):
            raise Refusal("problem:comment-or-state", text=shown(name))
        if (noted := NOTED.fullmatch(name)) and noted[1] in reached and noted[1] not in sources:
            raise Refusal("problem:name-or-note", text=shown(name), state=noted[1])
        if name in sources and len(sources) > 1 and HEADING.fullmatch(name):
            targets = [target for source, target, _ in edges if source == name]
            if all(reached[target] == 1 and target not in sources for target in targets):
                raise Refusal("problem:heading-or-state", text=shown(name))


def costed(edges: Edges) -> tuple[str, str] | None:
    """A dead end such as `A(3)` or `A:`, and the state that it could be with a cost."""
    sources = {source for source, *_ in edges}
    states = {"G", *sources, *(target for _, target, _ in edges)}
    for source, target, cost in edges:
        if target in sources or not (match := COSTED.fullmatch(target)):
            continue
        # A(1) under A is a way to number a tree.
        if target[-1] in ":：" or (not cost and match[1] in states and match[1] != source):
            return target, match[1]
    return None


def check_costs(edges: Edges) -> None:
    if found := costed(edges):
        raise Refusal("problem:cost-in-name", text=shown(found[0]), state=found[1])


def check_rows(edges: Edges) -> None:
    """An edge list's row may hold a setting or a list of neighbours, or belong to another table."""
    check_costs(edges)
    sources = Counter(source for source, *_ in edges)
    reached = {target for _, target, _ in edges}
    unreached, states = sources.keys() - reached, {"G", *sources, *reached}
    has_marks, has_spaces = any(map(LIST_MARK.search, sources)), any(" " in s for s in sources)
    # Where a true state is called Start, one may be called Goal.
    has_words = any(SETTING.fullmatch(s) for s in sources if sources[s] > 1 or s in reached)
    for source, target, cost in edges:
        setting = not (cost or has_words) and source in unreached and SETTING.fullmatch(source)
        if setting and sources[source] == 1 and (target == "S" or not setting["start"]):
            raise Refusal("problem:heading-or-state", text=shown(source))
        listed = [] if has_marks else LIST_MARK.split(target)
        parts = listed if len(listed) > 1 or has_spaces else target.split()
        if len(parts) < 2 or source in parts or target.endswith("."):  # Washington, D.C.
            continue
        lost = not cost and any(part in unreached and part != edges[0][0] for part in listed)
        if lost or states.issuperset(parts) or all(map(LETTER.fullmatch, parts)):
            raise Refusal("problem:name-or-list", text=shown(target))
    words = {name for name in (*sources, *reached) if not is_number(name)}
    valued = [source for source, target, cost in edges if not cost and target not in words]
    if words & reached and sorted(valued) == sorted(words):
        raise Refusal("problem:estimates-or-edges")
