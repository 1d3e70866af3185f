"""Counts the entries that a written trace may still hold in OPEN, beside those that wait."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from reference.check.difference import UNSTATED
from reference.check.paths import agrees, children_of
from reference.check.run import Entry, entry_of
from reference.search.engine import Search


class Superseded:
    """The children of this round that were generated, but neither wait nor were taken.

    It catches up with the search only when asked, so a trace that keeps none pays nothing.
    """

    def __init__(self, search: Search) -> None:
        self.search = search
        self._untaken: dict[str, Counter[Entry]] = defaultdict(Counter)
        self._skips: Counter[str] = Counter()
        self._passes = self._nodes = self._round_start = 0

    def count(self, state: str) -> int:
        """How many entries for this state are left to skip."""
        self._catch_up()
        waiting = sum(node.parent is not None for node in self.search.open.get(state, ()))
        return self._untaken[state].total() - waiting - self._skips[state]

    def skip(self, state: str) -> None:
        self._skips[state] += 1

    def unfounded(self, rows: Sequence[Entry]) -> Iterator[Entry]:
        """The rows that stand for no superseded entry. An entry accounts for one row only."""
        by_state: dict[str, list[Entry]] = defaultdict(list)
        for row in sorted(rows, key=lambda row: row.parent is UNSTATED):
            by_state[row.state].append(row)
        for state, shown in by_state.items():
            yield from self._unfounded(state, shown)

    def _unfounded(self, state: str, rows: list[Entry]) -> Iterator[Entry]:
        search, room = self.search, self.count(state)
        waiting = [entry_of(search, node) for node in search.open.get(state, ())]
        spare = self._untaken[state] - Counter(waiting)
        # A heap of states shows the best entry for a stale one, and of two that tie either may go.
        best = waiting + [entry_of(search, node) for node in [search.closed.get(state)] if node]
        for row in rows:
            match = next((entry for entry in spare if spare[entry] and agrees(row, entry)), None)
            if room > 0 and (match or any(agrees(row, entry) for entry in best)):
                room -= 1
                spare.subtract([match] if match else [])
            else:
                yield row

    def _catch_up(self) -> None:
        search, untaken = self.search, self._untaken
        if search.restarts and search.restarts[-1] > self._round_start:
            self._passes = self._round_start = search.restarts[-1]
            untaken.clear()
            self._skips.clear()
        for node in search.taken[self._passes :]:
            if node.parent:
                untaken[node.state][entry_of(search, node)] -= 1
            for child in children_of(search, node) if node.expanded else ():
                untaken[child.state][self._as_shown(child)] += 1
        # A saving that is handed down through CLOSED makes entries that no expansion generated.
        for node in search.nodes[self._nodes :] if search.is_rewired else ():
            if node.parent and node.parent is not search.taken[node.born - 1]:
                untaken[node.state][entry_of(search, node)] += 1
        self._passes, self._nodes = len(search.taken), len(search.nodes)

    def _as_shown(self, child: Entry) -> Entry:
        links, costs = self.search.procedure.links, self.search.procedure.costs
        return Entry(child.state, child.parent if links else None, child.g if costs else None)
