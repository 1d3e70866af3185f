"""The one rule for the entries that OPEN may hold beside those that wait.

Each must stand for a child that was generated in this round, and that neither waits nor was taken.
One child accounts for one entry. The rule is the same for code, written traces and worksheets.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

from reference.check.difference import UNSTATED
from reference.check.paths import agrees
from reference.check.run import Entry, entry_of
from reference.search.engine import Node, Search


class Superseded:
    """It catches up with the search only when asked, so a run that keeps none pays nothing.

    With `keeps_taken`, what has left OPEN in any round may be shown too.
    """

    def __init__(self, search: Search, keeps_taken: bool = False) -> None:
        self.search = search
        self._keeps_taken = keeps_taken
        self._untaken: dict[str, list[Entry]] = defaultdict(list)
        self._skips: Counter[str] = Counter()
        self._asked_again: list[Node] = []
        self._passes = self._nodes = self._round_start = 0

    def ask_again(self, state: str) -> None:
        """Code that asks again for a state's successors generates its children once more."""
        self._asked_again += filter(None, [self.search.closed.get(state)])

    def count(self, state: str) -> int:
        """How many entries for this state are left to skip."""
        self._catch_up()
        waiting = len([node for node in self.search.open.get(state, ()) if node.parent])
        return len(self._untaken[state]) - waiting - self._skips.get(state, 0)

    def entries(self, state: str) -> list[Entry]:
        """The superseded entries for a state, the earliest first."""
        self._catch_up()
        spare = self._untaken[state].copy()
        for node in self.search.open.get(state, ()):
            if (entry := entry_of(self.search, node)) in spare:
                spare.remove(entry)
        return spare

    def skip(self, state: str) -> None:
        self._skips[state] += 1

    def unfounded(self, rows: Sequence[Entry]) -> Entry | None:
        """Finds the first row that stands for no superseded entry."""
        self._catch_up()
        by_state: dict[str, list[Entry]] = defaultdict(list)
        for row in rows:
            by_state[row.state].append(row)
        for state, shown in by_state.items():
            if len(shown) == 1 and shown[0] in self._untaken[state] and self._is_all_spare(state):
                continue
            if unfounded := self._unfounded(state, shown):
                return unfounded
        return None

    def _is_all_spare(self, state: str) -> bool:
        return state not in self.search.open and not self._skips.get(state)

    def _unfounded(self, state: str, rows: list[Entry]) -> Entry | None:
        search, room, spare = self.search, self.count(state), self.entries(state)
        # A heap of states shows the best entry for a stale one.
        best = [node for node in (*search.open.get(state, ()), search.closed.get(state)) if node]
        for number, row in enumerate(sorted(rows, key=lambda row: row.parent is UNSTATED)):
            match = row if row in spare else next((e for e in spare if self._is(row, e)), None)
            if number >= room:
                return row
            if match:
                spare.remove(match)
            elif not any(self._is(row, entry_of(search, node)) for node in best):
                return row
        return None

    def _is(self, row: Entry, entry: Entry) -> bool:
        """A saving that is handed down through CLOSED may have changed a stale entry's g."""
        return agrees(row._replace(g=None) if self.search.is_rewired else row, entry)

    def _catch_up(self) -> None:
        search, untaken = self.search, self._untaken
        if self._passes == len(search.taken) and not self._asked_again:
            return
        if search.restarts and search.restarts[-1] > self._round_start and not self._keeps_taken:
            self._passes = self._round_start = search.restarts[-1]
            untaken.clear()
            self._skips.clear()
        # Such a saving also makes entries that no expansion generated.
        for node in search.nodes[self._nodes :] if search.is_rewired else ():
            if node.parent and node.parent is not search.taken[node.born - 1]:
                untaken[node.state].append(entry_of(search, node))
        for node in search.taken[self._passes :]:
            entry = entry_of(search, node)
            if self._keeps_taken:
                untaken[node.state] += [entry] * (node.parent is None)
            elif node.parent and entry in untaken[node.state]:
                untaken[node.state].remove(entry)
            if node.expanded:
                self._generate(node)
        while self._asked_again:
            self._generate(self._asked_again.pop())
        self._passes, self._nodes = len(search.taken), len(search.nodes)

    def _generate(self, node: Node) -> None:
        search, untaken, costs = self.search, self._untaken, self.search.procedure.costs
        parent = node.state if search.procedure.links else None
        for move in search.space.successors(node.state):
            g = search.g_of(node, move) if costs else None
            untaken[move[0]].append(Entry(move[0], parent, g))
