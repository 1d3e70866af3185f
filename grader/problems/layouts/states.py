"""What a state may be called unless the layout is named, so that no note or setting becomes one."""

from __future__ import annotations

import re
from collections.abc import Mapping
from math import inf

from grader.messages import Message
from grader.problems.cells import Misfit, Reading, Row, is_number
from grader.problems.values import shown

NO_NAME = re.compile(r"^[-–—_|:/#%. ]+$|(?:#|//|^%) ")
KEYWORD = re.compile(
    r"(?i)(?:(?P<start>start|initial|source|起点|初始)|goals?|end|target|终点|目标|(?:un)?directed"
    r"|heuristics?|nodes?|states?|vertex|vertices|title|状态|节点|顶点)"
    r"[ _]?(?:states?|nodes?|状态|节点)?"
)


def check_names(reading: Reading, begins: Mapping[str, int], marks: str) -> None:
    """A state that no edge reaches, or none leaves, may not be another state's name with more.

    `begins` has a line that each state begins. One of the `marks` would end the shorter name.
    """
    reached = {edge[1]: index for index, edge in enumerate(reading.edges)}
    states, first = {*begins, *reached}, next(iter(begins), "")
    for name in reading.fields["states"]:
        if name.isalnum() or is_number(name) or name not in states:
            continue
        line = begins.get(name) or reading.lines[reached[name]]
        if NO_NAME.search(name) or (name not in reached and re.match(r"#\D", name)):
            raise Misfit(line, Message("problem:not-a-name", value=shown(name)))
        # A-1 under A is the usual way to number a tree.
        if name in reached and (name in begins or name.startswith(reading.edges[reached[name]][0])):
            continue
        parts = [part.strip() for part in re.split(f"[{marks}]", name)]
        state, *more = name.split() if states.issuperset(name.split()) and not parts[1:] else parts
        if state not in states or not more:
            continue
        if name in reached:
            is_cut_off = state not in reached and state != first and not name.endswith(")")
        else:
            is_cut_off = state not in begins
        if is_cut_off or all(part in states or is_number(part or "0") for part in more):
            cause = Message("problem:name-or-more", text=shown(name), state=state)
            raise Misfit(line, cause, reach=inf)


def check_keywords(reading: Reading, begins: Mapping[str, int], has_start: bool) -> None:
    """A keyword that begins one line, and that no edge reaches, is a setting as in `goal: B`.

    `start` is one only if `has_start`, and only before a single state with no cost.
    """
    reached = {target for _, target, _ in reading.edges}
    for keyword in filter(None, map(KEYWORD.fullmatch, begins)):
        both = zip(reading.lines, reading.edges, strict=True)
        found = [(line, cost) for line, (source, _, cost) in both if source == keyword[0]]
        is_state = keyword["start"] and not (has_start and [cost for _, cost in found] == [1])
        if len(dict(found)) == 1 and keyword[0] not in reached and not is_state:
            cause = Message("problem:setting-or-state", name=shown(keyword[0]))
            raise Misfit(begins[keyword[0]], cause, reach=inf)


def check_first_line(reading: Reading, row: Row) -> None:
    """Words on the first line, other than S and G, must be like the states below or among them."""
    count = reading.lines.count(row.number)
    own = {end for edge in reading.edges[:count] for end in edge[:2]}
    others = {end for edge in reading.edges[count:] for end in edge[:2]}
    words = {name for name in own if not is_number(name)}
    is_lone = own.isdisjoint(others) and not any(map(is_number, row.cells[2:]))
    is_apart = (is_lone or all(map(is_number, others))) if others else is_lone and "-" in row.text
    if words and words.isdisjoint("SG") and is_apart:
        raise Misfit(row.number, Message("problem:header-or-edge", text=shown(row.text)), inf)


def check_estimates(reading: Reading) -> None:
    """Refuses a row such as `A 4` for every named state."""
    words = {name for name in reading.fields["states"] if not is_number(name)}
    valued = [n for n, edge in enumerate(reading.edges) if edge[1] not in words]
    if words and sorted(reading.edges[n][0] for n in valued) == sorted(words) and len(words) > 1:
        raise Misfit(reading.lines[valued[0]], Message("problem:estimates-or-edges"), inf)
