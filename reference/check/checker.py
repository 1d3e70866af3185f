"""Follows a run's legal choices, pass by pass, and stops at the first illegal one."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from typing import NamedTuple

from exercises.recorder import RUNAWAYS, is_read
from reference.algorithms.statement import Topic
from reference.check.difference import Difference
from reference.check.run import Entry, Run, Tables, Taken, entry_of
from reference.check.tables import choices_text, compare, match_open, unexpanded, wrong_choice
from reference.search.engine import Node, Procedure, Search, due
from reference.search.rules import GoalTest
from reference.search.space import SearchTask

# Some events can be read in more than one way. This bounds the work spent on other readings.
READINGS = 200
EVENTS_REREAD = 200_000
LONG_RUN = 30
"""The passes that must be followed before a procedure is said to run away too."""


class Habit(NamedTuple):
    """What code is likely to do each time, where its events do not say."""

    asks: int
    """How many times in a row it asks for a state's successors."""
    takes_newest: bool
    """Which of two tied entries for one state it takes."""


HABITS = [Habit(asks, takes_newest) for asks in (1, 2, 3) for takes_newest in (False, True)]


@dataclass(frozen=True)
class CheckResult:
    search: Search
    """The engine, as far as the run led it."""
    difference: Difference | None
    explains_ending: bool
    """Whether the procedure, too, would have returned or raised what the run did."""
    shown: dict[int, Tables]
    """The run's tables after each pass."""
    position: int
    """How many events were legal."""

    @property
    def fits(self) -> bool:
        return self.difference is None and self.explains_ending

    @property
    def progress(self) -> tuple[bool, bool, int]:
        return self.fits, self.difference is None, self.position


def follow(
    procedure: Procedure, task: SearchTask, run: Run, tables: bool, readings: int = READINGS
) -> CheckResult:
    """The reading of the run that gets furthest. Without `tables`, only expansions are checked."""
    best = None
    most = max(2, min(readings, EVENTS_REREAD // (len(run.events) + 1)))
    for following in _readings(procedure, task, run, tables, most):
        if best is None or following.progress > best.progress:
            best = following
        if following.fits:
            break
    assert best is not None
    return best


def _readings(
    procedure: Procedure, task: SearchTask, run: Run, tables: bool, most: int
) -> Iterator[CheckResult]:
    """Each habit gives a likeliest reading, and the others are tried from the last fork back."""
    for habit in HABITS:
        if habit.asks > (1 if tables else run.asks):
            return
        script: list[int] = []
        for _ in range(most):
            follower = _Follower(Search(procedure, task), run, tables, script, habit)
            yield follower.follow()
            forks = follower.forks
            while forks and forks[-1][0] + 1 == forks[-1][1]:
                forks.pop()
            if not forks:
                return
            script = [choice for choice, _ in forks]
            script[-1] += 1


class _Illegal(Exception):
    def __init__(self, difference: Difference) -> None:
        self.difference = difference


class _Follower:
    def __init__(
        self, search: Search, run: Run, tables: bool, script: list[int], habit: Habit
    ) -> None:
        self.search = search
        self.run = run
        self.reads_tables = tables
        self.script = script
        self.habit = habit
        self.forks: list[tuple[int, int]] = []
        """Each choice between readings made so far: which, of how many."""
        self.credit: float = 0 if tables and not run.is_written else inf
        """The `trace` calls not yet matched by a pass."""
        self.calls = 0
        self.position = 0
        self.last = search.space.start
        """The state that may be asked about again. At first, code may print the start's moves."""
        self.streak = 0
        self.shown: dict[int, Tables] = {}

    def follow(self) -> CheckResult:
        try:
            for event in self.run.events:
                if isinstance(event, str):
                    self._expansion(event)
                elif isinstance(event, Taken):
                    self._written_pass(event)
                elif self.reads_tables:
                    self._call(event)
                self.position += 1
            explained = self._ending()
        except _Illegal as illegal:
            return CheckResult(self.search, illegal.difference, False, self.shown, self.position)
        return CheckResult(self.search, None, explained, self.shown, self.position)

    def _choose(self, count: int) -> int:
        made = len(self.forks)
        choice = self.script[made] if made < len(self.script) else 0
        self.forks.append((choice, count))
        return choice

    def _take(self, node: Node) -> None:
        if self.credit < 1:
            number = len(self.search.taken) + 1
            raise _Illegal(Difference(number, Topic.TRACE, "trace", "a trace call", "none"))
        self.credit -= 1
        self.search.take(node)

    def _takeable(self, state: str) -> list[Node]:
        search = self.search
        first = search.first()
        nodes = search.open.get(state, ())
        if len(nodes) == 1 and nodes[0] is first:
            return [first]
        legal = sorted((node for node in nodes if search.may_take(node)), key=due)
        return list({id(node.parent): node for node in legal[::-1]}.values())[::-1]

    def _expansion(self, state: str) -> None:
        search = self.search
        before = len(search.taken)
        cut = search.procedure.cut
        # Passes that cut a node off ask the problem nothing, so only the rules tell of them.
        while self.credit > 1 and (first := search.first()) and cut(search, first):
            self._take(first)
        nodes = [node for node in self._takeable(state) if not search.is_silent(node)]
        # Asking again about the state just expanded need not be a second expansion.
        self.streak = self.streak + 1 if state == self.last else 0
        if self.streak and (not nodes or self.credit < 1 or self._asks_again()):
            return
        if not nodes:
            raise _Illegal(self._refusal(state, before))
        self._take(self._pick(nodes))
        self.last = state
        if self.reads_tables:
            self.credit = 0

    def _asks_again(self) -> bool:
        return (self.streak % self.habit.asks != 0) != bool(self._choose(2))

    def _written_pass(self, event: Taken) -> None:
        search, state = self.search, event.state
        nodes = self._takeable(state)
        if event.expanded is False and not nodes and state in search.closed and not search.goals:
            return  # a superseded entry, skipped
        if search.goals and not search.taken and state == search.goals[0].state:
            return  # a start that is a goal may be given a pass
        if not nodes or (event.expanded and search.is_silent(nodes[0])):
            verb = "expanded" if event.expanded else "taken"
            raise _Illegal(self._refusal(state, len(search.taken), verb))
        if event.expanded is False and not search.is_silent(nodes[0]):
            raise _Illegal(unexpanded(search, state))
        self._take(self._pick(nodes))

    def _pick(self, nodes: list[Node]) -> Node:
        return nodes[0] if len(nodes) == 1 else self._likeliest(nodes)[self._choose(len(nodes))]

    def _likeliest(self, nodes: list[Node]) -> list[Node]:
        """Entries for one state tie. The next tables, if there are any, show which has gone."""
        ahead = self.run.events[self.position + 1 : self.position + 3]
        rows = [row for event in ahead if isinstance(event, Tables) for row in event.open]
        parents = {row[1] for row in rows if row[0] == nodes[0].state}
        nodes = nodes[::-1] if self.habit.takes_newest else nodes
        return sorted(nodes, key=lambda node: entry_of(self.search, node).parent in parents)

    def _refusal(self, state: str, before: int, verb: str = "expanded") -> Difference:
        search = self.search
        number, seen = len(search.taken) + 1, f"{state} is {verb}"
        just_taken = [node for node in search.taken[before:] if node.state == state]
        for node in [*just_taken, *self._takeable(state)]:
            if search.procedure.cut(search, node) and node not in search.goals:
                wanted = f"{state} is at the limit, so it is not expanded"
                return Difference(node.left or number, Topic.LIMIT, "taken", wanted, seen, state)
        if search.goals or self._takeable(state):
            return self._overrun(number, search.goals[0].state if search.goals else state, seen)
        if state in search.open:
            return wrong_choice(search, state)
        wanted = "return None" if search.is_over else f"take {choices_text(search)}"
        if state in search.closed:
            return Difference(number, Topic.REPEATS, "taken", wanted, f"{seen} again", state)
        return Difference(number, Topic.TAKE, "taken", wanted, f"{seen}, yet is not in OPEN", state)

    def _overrun(self, number: int, goal: str, seen: str) -> Difference:
        topic = Topic.GOAL if self.search.taken else Topic.START
        return Difference(number, topic, "taken", f"return the goal {goal}", seen, goal)

    def _call(self, event: Tables | int) -> None:
        search = self.search
        self.calls += 1
        # Idle calls would use up those at which the tables are read.
        if self.calls > 2 * (search.generated + len(search.taken) + 1):
            number, wanted = len(search.taken) + 1, "one trace call in a pass"
            raise _Illegal(Difference(number, Topic.TRACE, "trace", wanted, "many"))
        if not isinstance(event, Tables):
            if is_read(self.calls):
                raise _Illegal(self._unreadable("no tables"))
            self.credit += 1
            return
        if event.unreadable:
            raise _Illegal(self._unreadable(event.unreadable))
        if search.goals and search.taken:
            if event.open and not self.run.is_written:
                number, goal = len(search.taken) + 1, search.goals[0].state
                raise _Illegal(self._overrun(number, goal, "another pass begins"))
            return
        missing, extra = self._catch_up(event)
        self.shown[len(search.taken)] = event
        if difference := compare(search, event, missing, extra):
            raise _Illegal(difference)
        self.credit += 1

    def _catch_up(self, tables: Tables) -> tuple[list[Node], list[Entry]]:
        """Make the silent passes that the tables reveal, and match what is left."""
        search = self.search
        is_idle_round = search.procedure.first_limit == 0 and not search.taken
        if is_idle_round and self.calls > 1 and self.credit == 1 and (start := search.first()):
            self._take(start)  # it leaves OPEN as it found it, so the tables cannot reveal it
        while True:
            if tables.open:
                search.first()  # lets a new round begin
            missing, extra = match_open(search, tables)
            if self.run.is_written:  # it names every pass itself
                return missing, extra
            before = len(search.taken)
            for node in missing or self._newly_cut_off(tables):
                self._make_way(node)
                if self.credit >= 1 and search.may_take(node) and search.is_silent(node):
                    self._take(node)
            if len(search.taken) == before:
                return missing, extra

    def _newly_cut_off(self, tables: Tables) -> list[Node]:
        """A superseded twin can stand in for the entry taken; then only CLOSED tells."""
        search = self.search
        new = [n for s in tables.closed if s not in search.closed for n in search.open.get(s, ())]
        return [node for node in reversed(new) if search.procedure.cut(search, node)]

    def _make_way(self, node: Node) -> None:
        """Make the silent passes before this node's that such twins have hidden altogether."""
        search = self.search
        while self.credit > 1 and node.left is None and not search.may_take(node):
            first = search.first()
            if first is None or not search.procedure.cut(search, first):
                return
            self._take(first)

    def _unreadable(self, reason: str) -> Difference:
        wanted = "OPEN holds nodes, and CLOSED nodes or states"
        return Difference(len(self.search.taken), Topic.TRACE, "trace", wanted, reason)

    def _ending(self) -> bool:
        search, run = self.search, self.run
        if run.fault is not None:
            return self._explains_fault()
        if run.is_written:
            search.first()  # notices that OPEN has run out
        if run.path is None and run.answer is not None:
            return self._explains_answer(run.answer)
        if not run.is_written:
            self._finish(None if run.path is None else run.path[-1])
        if not search.is_over:
            number, wanted = len(search.taken) + 1, f"take {choices_text(search)}"
            if run.path is None and search.limit is not None and 1 <= self.credit < inf:
                raise _Illegal(unexpanded(search, search.waiting()[0].state))
            if run.path is None:
                raise _Illegal(Difference(number, Topic.FAIL, "taken", wanted, "None is returned"))
            is_late = search.procedure.goal_test is GoalTest.TAKEN and run.path[-1] in search.open
            topic = Topic.TAKE if is_late and self.credit >= 1 else Topic.GOAL
            seen = f"{run.path[-1]} is returned"
            raise _Illegal(Difference(number, topic, "taken", wanted, seen, run.path[-1]))
        if not search.goals:
            return search.procedure.guesses or run.path is None or run.answer == []
        if run.path is not None and self._explains_path(list(run.path)):
            return True
        return run.answer is not None and self._explains_answer(run.answer)

    def _explains_answer(self, answer: Sequence[str]) -> bool:
        """For an answer that does not say at which goal the search ended."""
        search = self.search
        if not self.run.is_written:
            goals = (s for s in list(search.open) if search.space.is_goal(s) and self._takeable(s))
            self._finish(next(goals, None))
        if not search.is_over:
            number, wanted = len(search.taken) + 1, f"take {choices_text(search)}"
            raise _Illegal(Difference(number, Topic.GOAL, "taken", wanted, "an answer is returned"))
        form = search.procedure.answer
        if not search.goals or form is None:
            return search.procedure.guesses
        return form.accepts(search, answer)

    def _finish(self, goal: str | None) -> None:
        """Make the last passes, which expand nothing."""
        search = self.search
        while (first := search.first()) is not None:
            nodes = [n for n in (*self._takeable(goal or ""), first) if search.is_silent(n)]
            if not nodes:
                return
            # Returning a goal ahead of its turn is a fault of order, not a missing trace call.
            if self.credit < 1 and goal not in (None, nodes[0].state):
                return
            self._take(nodes[0])

    def _explains_fault(self) -> bool:
        search, fault, crash = self.search, self.run.fault, self.search.procedure.crash
        assert fault is not None
        if fault.kind in RUNAWAYS:
            return len(search.taken) >= LONG_RUN and search.first() is not None
        if crash is None or not re.search(crash.pattern, fault.message):
            return False
        if crash.when(search):
            return True
        self.credit = inf
        self._finish(None)
        return crash.when(search)

    def _explains_path(self, path: list[str]) -> bool:
        search = self.search
        goals = [goal for goal in search.goals if goal.state == path[-1]]
        if not search.procedure.links:
            return bool(goals) and len(path) == 1
        if any(goal.path() == path for goal in goals):
            return True
        # Where costs tie, either parent is right.
        nodes = [*search.closed.values(), *goals]
        links = {(node.state, node.parent.state) for node in nodes if node.parent}
        links |= search.equal_parents
        is_linked = all((state, parent) in links for parent, state in pairwise(path))
        return (
            search.procedure.costs and bool(goals) and path[0] == search.space.start and is_linked
        )
