"""Picks, from what each line did, the effect at which a run went wrong. In doubt it picks none."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from exercises.faults import FaultKind
from grader.harness.effects import Effect
from grader.messages import Message
from reference.algorithms.statement import Topic
from reference.check.difference import Breach, Difference, Where, cost_text, entry_text
from reference.check.replay import CheckResult
from reference.check.run import Entry, Run, Tables
from reference.search.engine import Node
from reference.search.rules import GoalTest


class Blame(NamedTuple):
    effect: Effect
    did: Message


def blame(result: CheckResult, run: Run, effects: Sequence[Effect]) -> Blame | None:
    """For a run that is known to be wrong."""
    history = History(
        result, run, [effect for effect in effects if effect.position <= result.position]
    )
    if result.difference:
        return history.at_difference(result.difference)
    if run.fault and run.fault.kind not in (FaultKind.RETURNED, FaultKind.LOOP):
        return _blamed(history.last("raise"), "lines:raised") if run.fault.error else None
    return history.at_answer()


def _blamed(effect: Effect | None, code: str, **arguments: object) -> Blame | None:
    return effect and Blame(effect, Message(code, **arguments))


class History:
    """The effects up to the first difference, beside the search that the rules made of them."""

    def __init__(self, result: CheckResult, run: Run, effects: Sequence[Effect]) -> None:
        self.search = result.search
        self.run = run
        self.effects = effects
        self.event = run.events[result.position] if result.position < len(run.events) else None

    def last(self, what: str, state: str | None = None) -> Effect | None:
        found = (d for d in reversed(self.effects) if d.what == what and state in (None, d.state))
        return next(found, None)

    def after(self, effect: Effect | None, until: str) -> list[Effect]:
        """The effects that follow one, or from the first, up to the next of a kind."""
        start = next((i + 1 for i, each in enumerate(self.effects) if each is effect), 0)
        rest = self.effects[start:]
        return list(rest[: next((i for i, d in enumerate(rest) if d.what == until), len(rest))])

    def at_difference(self, difference: Difference) -> Blame | None:
        search, state, topic = self.search, difference.state, difference.topic
        if topic is Topic.TRACE:
            return None
        if difference.where is Where.CLOSED:
            is_shown = isinstance(self.event, Tables) and state in self.event.closed
            effects = [d for d in self.effects if d.what == "close" and d.state == state]
            is_plain = is_shown and len({effect.line for effect in effects}) == 1
            return _blamed(effects[-1], "lines:closed", state=state) if is_plain else None
        if difference.where is Where.OPEN:
            return self._in_open(state, is_surplus=difference.breach is Breach.SURPLUS_ENTRY)
        if search.goals and search.taken and search.procedure.goal_test is GoalTest.GENERATED:
            goal = search.goals[0].state
            if put := self.last("put", goal):
                return _blamed(put, "lines:goal-waits", state=goal)
        if topic is Topic.TAKE and state in search.open and self.event is not None:
            return self._wrong_choice(state)
        if isinstance(self.event, str):
            return _blamed(self.last("expand", self.event), "lines:expanded", state=self.event)
        if difference.breach is Breach.UNEXPANDED:
            return self._skipped(self.last("take", state))
        return self._early_return() if self.event is None else None

    def at_answer(self) -> Blame | None:
        """The order was right. A path that is too long was lost on the way, or built wrongly."""
        path = self.run.path
        if not (self.run.tested or self.run.events or self.run.fault):
            return self._skipped(self.last("take"))
        goals = [goal for goal in self.search.goals if path and goal.state == path[-1]]
        for node in goals[0].lineage()[1:] if goals and self.last("take") else ():
            taken = next(
                (d for d in self.effects if (d.what, d.state) == ("take", node.state)), None
            )
            if path and node.state in path and _is_on(node, path):
                continue
            is_replaced = any(d.what == "replace" and _is_of(d, node) for d in self.effects)
            if taken and (is_replaced or not self._puts(node)):
                return self._lost(node)
            if taken and not _is_of(taken, node):
                return self._taken_first(taken, self._puts(node))
        if path or self.run.answer or self.run.fault or self.search.goals:
            return _blamed(self.last("return"), "lines:returned")
        return None

    def _in_open(self, state: str | None, is_surplus: bool) -> Blame | None:
        since = self.after(self.last("expand"), "expand")
        effects = [effect for effect in since if effect.state == state]
        kinds = ("put",) if is_surplus else ("put", "take")
        changes = [effect for effect in effects if effect.what in kinds]
        if not changes:
            nodes = self.search.open.get(state or "", ())
            is_new = any(node.born == len(self.search.taken) for node in nodes)
            return self._refused(effects) if is_new and not is_surplus else None
        last = changes[-1]
        if last.what == "take":
            return self._skipped(last) or _blamed(last, "lines:took", state=state)
        # Of two moves to one state, the second may have been turned away.
        if not is_surplus and any(
            d.what == "refuse" for d in self.after(last, "take") if d in effects
        ):
            return None
        is_change = any(effect.what == "replace" and effect.line == last.line for effect in effects)
        return _blamed(last, "lines:changed" if is_change else "lines:put", state=state)

    def _wrong_choice(self, state: str | None) -> Blame | None:
        due = self._due()
        if waiting := [put for node in due if self._is_waiting(node) for put in self._puts(node)]:
            return self._taken_first(self.last("take", state), waiting)
        return self._lost(due[0]) if due else None

    def _early_return(self) -> Blame | None:
        due, taken = self._due(), self.last("take")
        is_unexpanded = taken and taken in self.after(self.last("expand"), "expand")
        has_answer = self.run.path or self.run.answer
        if taken and is_unexpanded and has_answer and self.search.space.is_goal(taken.state or ""):
            return self._wrong_choice(taken.state)
        if has_answer or any(map(self._is_waiting, due)):
            return self._ending()
        if not due:
            return None
        return self._lost(due[0]) or (self._ending() if self._is_last_taken(due[0]) else None)

    def _ending(self) -> Blame | None:
        return _blamed(self.last("return"), "lines:returned") or _blamed(
            self.last("break"), "lines:left-loop"
        )

    def _is_last_taken(self, node: Node) -> bool:
        taken = self.last("take")
        return bool(taken and _is_of(taken, node) and self.last("break"))

    def _due(self) -> list[Node]:
        return [node for node in self.search.waiting() if self.search.may_take(node)]

    def _puts(self, node: Node) -> list[Effect]:
        return [effect for effect in self._about(node) if effect.what == "put"]

    def _about(self, node: Node) -> list[Effect]:
        """Since its parent was last expanded: an earlier expansion made other nodes."""
        born = self.last("expand", node.parent.state) if node.parent else None
        return [effect for effect in self.after(born, "") if _is_of(effect, node)]

    def _is_waiting(self, node: Node) -> bool:
        gone = [effect for effect in self._about(node) if effect.what in ("take", "replace")]
        return len(self._puts(node)) > len(gone)

    def _taken_first(self, taken: Effect | None, due: Sequence[Effect]) -> Blame | None:
        """If the queue did as its priorities told it, then the fault is in those."""
        if taken is None:
            return None
        same = [d for d in self.effects if d.what == "put" and _is_alike(d, taken)]
        if same and self._is_out_of_turn(same[-1], due[0]):
            return _blamed(same[-1], "lines:put-ahead", state=taken.state, other=due[0].state)
        ranks = [put.priority for put in due]
        if taken.priority is None or any(r is None or r < taken.priority for r in ranks):
            return _blamed(taken, "lines:took", state=taken.state)
        if (
            not same
            or due[-1].priority is None
            or (taken.state, taken.parent) == (due[-1].state, due[-1].parent)
        ):
            return None
        return _blamed(
            same[-1] if same[-1].line == due[-1].line else None,
            "lines:ranked",
            state=_name(taken, due[-1]),
            priority=cost_text(taken.priority),
            other=_name(due[-1], taken),
            others=cost_text(due[-1].priority),
        )

    def _is_out_of_turn(self, put: Effect, due: Effect) -> bool:
        """Whether a child went in before a sibling that comes first, where nothing ranks them."""
        if (
            not put.parent
            or put.parent != due.parent
            or put.priority is not None
            or self.search.procedure.costs
        ):
            return False
        children = [move[0] for move in self.search.space.successors(put.parent)]
        is_later = put.state in children and due.state in children[: children.index(put.state)]
        return is_later and self.effects.index(put) < self.effects.index(due)

    def _lost(self, node: Node) -> Blame | None:
        """For a node that should be waiting in the student's OPEN, and is not."""
        for effect in reversed(self._about(node)):
            if effect.what == "take":
                return self._skipped(effect)
            if effect.what == "replace":
                return _blamed(effect, "lines:replaced", state=node.state, parent=effect.parent)
        if node.parent is None or self._puts(node):
            return None
        that_pass = self.after(self.last("expand", node.parent.state), "take")
        return self._refused([effect for effect in that_pass if effect.state == node.state])

    def _refused(self, effects: Sequence[Effect]) -> Blame | None:
        if not effects or effects[-1].what != "refuse":
            return None
        return _blamed(
            effects[-1], "lines:refused", state=effects[-1].state, parent=effects[-1].parent
        )

    def _skipped(self, taken: Effect | None) -> Blame | None:
        effects = self.after(taken, "take") if taken else []
        tests = [effect for effect in effects if effect.what in ("admit", "refuse", "expand")]
        if not (taken and tests and tests[-1].what == "refuse") or "expand" in (
            d.what for d in tests
        ):
            return None
        return _blamed(tests[-1], "lines:skipped", state=taken.state)


def _name(effect: Effect, other: Effect) -> Message | str | None:
    """Two entries for one state are told apart by their parents."""
    is_twin = effect.state == other.state
    return entry_text(Entry(effect.state or "", effect.parent, None)) if is_twin else effect.state


def _is_alike(one: Effect, other: Effect) -> bool:
    return (one.state, one.parent, one.priority) == (other.state, other.parent, other.priority)


def _is_of(effect: Effect, node: Node) -> bool:
    return (effect.state, effect.parent) == (node.state, node.parent and node.parent.state)


def _is_on(node: Node, path: Sequence[str]) -> bool:
    return list(path[: node.depth + 1]) == node.path()
