"""Marks a table filled in by hand, with follow-through: one slip costs one row.

After a wrong row a student may go on from what they wrote, or from what they meant. Each such
*story* is kept, as the acts that lead the engine to it. A row is right if it follows in any story.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from exercises.problems.graph import Graph
from reference.algorithms import Algorithm, by_depth, deepest_first, procedures
from reference.algorithms.statement import Topic
from reference.check.answers import path_text
from reference.check.difference import Difference, entry_text
from reference.check.run import Entry, Event, Run, Tables, Taken
from reference.check.tables import choices_text, compare, match_open
from reference.search.engine import Node, Procedure, Search, same_cost
from reference.search.rules import GoalTest, Rules
from reference.search.space import SearchTask

STORIES = 40

# The same orders, as a queue and a stack keep them. These survive a node taken out of turn.
BY_POSITION: dict[object, Callable[[Search, Node], float]] = {
    by_depth: lambda search, node: node.born,
    deepest_first: lambda search, node: -node.born,
}


@dataclass(frozen=True)
class Row:
    taken: str
    open: Sequence[Entry]
    closed: Sequence[str]


@dataclass(frozen=True)
class Marking:
    score: int
    max_score: int
    """One for each pass of the canonical search, and one for the path."""
    slips: Sequence[Difference]
    """Numbered by row."""
    skipped: frozenset[int]
    """The rows that only pass over a superseded entry. They earn and cost nothing."""


class _Act(NamedTuple):
    take: Entry | None
    open: Sequence[Entry] | None = None
    closed: Sequence[str] | None = None
    """Tables that then replace the engine's."""


Story = tuple[_Act, ...]


def is_markable(algorithm: Algorithm) -> bool:
    """Whether OPEN and CLOSED tell all of it: no rounds and no labels."""
    return algorithm.parts.keys() <= {"costs"}


def mark(
    algorithm: Algorithm,
    rules: Rules,
    task: SearchTask,
    rows: Sequence[Row],
    path: Sequence[str] | None,
) -> Marking:
    """An empty path is one left blank; None says that there is none."""
    allowed = procedures(algorithm, rules)
    canonical = Search(allowed[0], task).run()
    markings = []
    for procedure in allowed:
        rank = BY_POSITION.get(procedure.rank, procedure.rank)
        markings.append(_Marker(replace(procedure, rank=rank), canonical).mark(rows, path))
        if not markings[-1].slips:
            break
    return max(markings, key=lambda marking: marking.score)


def written_run(rows: Sequence[Row], path: Sequence[str] | None, skipped: frozenset[int]) -> Run:
    events: list[Event] = []
    for number, row in enumerate(rows, 1):
        events += [Taken(row.taken, False if number in skipped else None)]
        events += [Tables(row.open, row.closed)]
    return Run(events, path or None, is_written=True)


class _Marker:
    def __init__(self, procedure: Procedure, canonical: Search) -> None:
        self.procedure = procedure
        self.canonical = canonical

    def mark(self, rows: Sequence[Row], path: Sequence[str] | None) -> Marking:
        stories: list[Story] = [()]
        unnoticed: list[Story] = []
        slips: list[Difference] = []
        skipped = set()
        right = 0
        before = Row("", [], [])
        for number, row in enumerate(rows, 1):
            alive = [story for story in stories if self._told(story).first() is not None]
            if not alive:
                slips.append(replace(_surplus(self._told(stories[0]), row), number=number))
                break
            if len(slips) > len(self.canonical.taken):
                break  # nothing is left to earn, and each slip makes more stories
            is_last = number == len(rows)
            tried = [t for story in alive for t in self._tries(story, before, row, is_last)]
            unnoticed = self._distinct(self._unnoticed(unnoticed, alive, before, row, is_last))
            if stories := [story for story, slip in tried if slip is None]:
                if stories[0][-1].take is None:
                    skipped.add(number)
                else:
                    right += 1
            else:
                slips.append(replace(next(slip for _, slip in tried if slip), number=number))
                stories, unnoticed = [*unnoticed, *self._after_slip(alive, row)], []
            stories, before = self._distinct(stories), row
        endings = [self._ending(story, len(rows), path, right) for story in stories]
        unwritten, last = min(endings, key=lambda ending: (ending[0], len(ending[1])))
        passes = len(self.canonical.taken)
        # A slip that cuts the search short must not earn rows that were never worked.
        earned = min(passes - len(slips) - unwritten, 3 * right) if slips or unwritten else passes
        has_path = all(slip.topic is not Topic.RESULT for slip in last)
        return Marking(max(earned, 0) + has_path, passes + 1, slips + last, frozenset(skipped))

    def _told(self, story: Story) -> Search:
        search = Search(self.procedure, self.canonical.task)
        for act in story:
            if act.take is not None:
                search.take(_entry_for(search, act.take))
            if act.open is not None:
                _adopt_open(search, act.open)
            if act.closed is not None:
                known = {node.state: node for node in search.nodes} | search.closed
                search.closed = {state: known[state] for state in act.closed if state in known}
        return search

    def _tries(
        self, story: Story, before: Row, row: Row, is_last: bool
    ) -> Iterator[tuple[Story, Difference | None]]:
        search = self._told(story)
        due = [node for node in search.open.get(row.taken, ()) if search.may_take(node)]
        acts = [_Act(_entry(node)) for node in due]
        if not due:
            wanted, seen = f"take {choices_text(search)}", f"{row.taken or 'nothing'} is taken"
            topic = Topic.REPEATS if row.taken in search.closed else Topic.TAKE
            yield story, Difference(0, topic, "taken", wanted, seen, row.taken)
        if row.taken in search.closed and any(e.state == row.taken for e in before.open):
            acts.append(_Act(None))
        for act in acts:
            yield (*story, act), _table_slip(self._told((*story, act)), before, row, is_last)

    def _unnoticed(
        self, old: Sequence[Story], alive: Sequence[Story], before: Row, row: Row, is_last: bool
    ) -> list[Story]:
        """Stories with a slip that shows only later: of two like entries, the wrong one went."""
        found = [
            t for story in old for t, slip in self._tries(story, before, row, is_last) if not slip
        ]
        for story in alive:
            search = self._told(story)
            for node in search.open.get(row.taken, ()):
                twin = (*story, _Act(_entry(node)))
                if not (
                    search.may_take(node) or _table_slip(self._told(twin), before, row, is_last)
                ):
                    found.append(twin)
        return found

    def _after_slip(self, stories: Sequence[Story], row: Row) -> list[Story]:
        passes = []
        for story in stories:
            search = self._told(story)
            waiting = [_entry(node) for node in search.waiting()]
            written = [entry for entry in waiting if entry.state == row.taken]
            written = written or [e for e in _superseded(search) if e.state == row.taken][:1]
            passes += [(story, take) for take in dict.fromkeys([*written, waiting[0], None])]
        tables = [(row.open, None), (None, None), (row.open, row.closed), (None, row.closed)]
        return [(*story, _Act(take, *kept)) for kept in tables for story, take in passes]

    def _distinct(self, stories: Sequence[Story]) -> list[Story]:
        found: dict[object, Story] = {}
        for story in stories:
            search = self._told(story)
            nodes = (*search.waiting(), *search.goals)
            gist = (tuple((*n.path(), n.g) for n in nodes), frozenset(search.closed))
            found.setdefault(gist, story)
            if len(found) == STORIES:
                break
        return list(found.values())

    def _ending(
        self, story: Story, count: int, path: Sequence[str] | None, right: int
    ) -> tuple[int, list[Difference]]:
        """How many rows are still to be written, and what is wrong at the end of the table."""
        search, canonical = self._told(story), self.canonical
        slips = []
        wanted = search.first() and f"take {choices_text(search)}"
        made = len(search.taken)
        unwritten = len(search.run(made + len(canonical.taken)).taken) - made
        if canonical.goals and not search.goals and count < len(canonical.taken):
            unwritten = max(unwritten, len(canonical.taken) - count)
            wanted = wanted or "the search goes on, since there is a path"
        if wanted:
            slips.append(Difference(count + 1, Topic.FAIL, "taken", wanted, "the table ends"))
        ends = [canonical, search] if right and not unwritten else [canonical]
        if not any(_is_found_by(end, path) for end in ends):
            goals = ends[-1].goals
            expected = path_text(goals[0].path()) if goals else "no path"
            seen = "no path" if path is None else path_text(path) or "nothing"
            slips.append(Difference(count, Topic.RESULT, "result", expected, seen))
        return unwritten, slips


def _is_found_by(search: Search, path: Sequence[str] | None) -> bool:
    if not path or not search.goals:
        return path is None and not search.goals
    # Where costs tie, either parent is right.
    links = {(n.state, n.parent.state) for n in search.taken if n.parent}
    is_tied = search.procedure.costs and (links | search.equal_parents).issuperset(
        zip(path[1:], path, strict=False)
    )
    is_whole = path[0] == search.space.start and path[-1] == search.goals[0].state
    is_once = len(search.closed) == len(search.taken)
    return any(g.path() == list(path) for g in search.goals) or (is_tied and is_whole and is_once)


def _surplus(search: Search, row: Row) -> Difference:
    wanted = f"stop at the goal {search.goals[0].state}" if search.goals else "stop: OPEN is empty"
    topic = Topic.GOAL if search.goals else Topic.FAIL
    return Difference(0, topic, "taken", wanted, "the table goes on", row.taken)


def _table_slip(search: Search, before: Row, row: Row, is_last: bool) -> Difference | None:
    closed = row.closed
    # Once the goal is found, the rest of that pass may be left undone.
    is_done = is_last and bool(search.goals)
    carried = {*before.closed, row.taken}
    if {*closed} == carried or (is_done and (not closed or {*closed, row.taken} == carried)):
        closed = list(search.closed)
    tables = Tables(row.open, closed)
    missing, extra = match_open(search, tables)
    if is_done:
        missing = [node for node in missing if row.open and node.born < len(search.taken)]
    if missing:
        return compare(search, tables, missing, extra)
    spare = _superseded(search) + [e for e in before.open if e.state in search.closed]
    for entry in extra:
        if not any(_is_alike(entry, other) for other in spare) or _is_untaken(entry, search, row):
            seen = f"OPEN holds {entry_text(entry)}"
            return Difference(0, Topic.EXPAND, "open", "no such entry", seen, entry.state)
    return compare(search, tables, [], [])


def _is_untaken(entry: Entry, search: Search, row: Row) -> bool:
    """Whether this is the node just taken, left standing in OPEN."""
    is_spare = any(_is_alike(entry, other) for other in _superseded(search))
    return entry.state == row.taken and not is_spare


def _superseded(search: Search) -> list[Entry]:
    """The children that were generated, but neither wait nor were taken."""
    children = [
        Entry(move[0], node.state, search.g_of(node, move))
        for node in search.taken
        if node.expanded
        for move in search.space.successors(node.state)
    ]
    for entry in map(_entry, (*search.taken, *search.waiting())):
        if entry in children:
            children.remove(entry)
    return children


def _entry(node: Node) -> Entry:
    return Entry(node.state, node.parent.state if node.parent else None, node.g)


def _is_alike(written: Entry, other: Entry) -> bool:
    is_costed = written.g is None or other.g is None or same_cost(written.g, other.g)
    return written.state == other.state and is_costed


def _entry_for(search: Search, entry: Entry) -> Node:
    """The waiting node, or a new one if the entry was superseded."""
    waiting = (node for node in search.waiting() if _entry(node) == entry)
    return next(waiting, None) or _add(search, entry)


def _add(search: Search, entry: Entry) -> Node:
    parent = next((node for node in search.taken[::-1] if node.state == entry.parent), None)
    return search.add(entry.state, parent, entry.g or 0)


def _adopt_open(search: Search, written: Sequence[Entry]) -> None:
    """Make OPEN what the student wrote. A new entry's parent is the likeliest one."""
    missing, extra = match_open(search, Tables(written, ()))
    for node in missing:
        if not any(entry.state == node.state and entry.g is None for entry in extra):
            search.drop(node)
    space, spare = search.space, _superseded(search)
    for entry in extra:
        if entry.state in search.open or (entry.state in search.closed and search.procedure.costs):
            continue
        origins = [other for other in spare[::-1] if other.state == entry.state]
        origins.sort(key=lambda other: not _is_alike(entry, other))
        # An edge may have been misread, but the goal is not reached by inventing one.
        if not origins and isinstance(space, Graph) and not space.is_goal(entry.state):
            origins = [Entry(entry.state, search.taken[-1].state if search.taken else None, 0)]
        if origins:
            _add(search, origins[0] if entry.g is None else origins[0]._replace(g=entry.g))
    if search.procedure.goal_test is GoalTest.GENERATED:
        search.goals = [node for node in search.waiting() if space.is_goal(node.state)]
        search.is_over = bool(search.goals)
