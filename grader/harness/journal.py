"""From the lines that ran to what they did to the search. The grader picks the one that was wrong.

OPEN is whichever variable loses each state just before that state is expanded.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from types import CodeType

from grader.harness.effects import Effect
from grader.harness.holdings import Held
from grader.harness.syntax import EXPANDING, Sources, called
from grader.harness.tracing import Stack, Step, Tracer, Variable

MOST_EFFECTS = 5000
ADDING = ("push", "heappush", "put", "append", "appendleft", "insert", "insort", "add", "update")


class Journal:
    def __init__(self, tracer: Tracer, events: Sequence[object], sources: Sources) -> None:
        self._tracer = tracer
        self._events = events
        self._sources = sources
        expanding = [step.stack for step in tracer.steps if self._expanded(step)]
        self._searching = {code for stack in expanding for code, _ in stack}
        self._open = self._find_open()
        self._putting = {
            self._place(step.stack)
            for step in tracer.steps
            if any(variable == self._open for variable, _ in step.added)
        }

    def effects(self) -> list[Effect]:
        if not self._tracer.steps:
            return []
        return [*self._of_steps(), *self._of_ending()][:MOST_EFFECTS]

    def _expanded(self, step: Step) -> list[tuple[int, str]]:
        return [(i, state) for i in step.events if isinstance(state := self._events[i], str)]

    def _find_open(self) -> Variable | None:
        candidates: list[Variable] | None = None
        lost: list[tuple[Variable, Held]] = []
        last = None
        for step in self._tracer.steps:
            lost += step.removed
            for _, state in self._expanded(step):
                losers = [variable for variable, held in lost if held.state == state]
                if last not in (None, state):
                    candidates = [variable for variable in candidates or () if variable in losers]
                elif not candidates:  # the start's moves may first have been printed
                    candidates = losers
                lost, last = [], state
        if last is None:  # nothing was expanded, so only the start can have been taken
            candidates = [variable for variable, _ in lost]
        return candidates[0] if candidates else None

    def _place(self, stack: Stack) -> tuple[str, int]:
        """The innermost line that is part of the search, and not of a queue or a node."""
        code, line = next((f for f in reversed(stack) if self._is_search(f[0], stack)), stack[0])
        return code.co_filename, line

    def _is_search(self, code: CodeType, stack: Stack) -> bool:
        if code.co_name.startswith("<"):  # a lambda or a comprehension
            return False
        is_beside = code.co_filename == stack[0][0].co_filename
        return code in self._searching or (is_beside and code.co_varnames[:1] != ("self",))

    def _of_steps(self) -> Iterator[Effect]:
        parent: str | None = None
        parents: dict[Held, str | None] = {}
        steps = self._tracer.steps
        for index, step in enumerate(steps):
            place, start, stop = self._place(step.stack), step.events.start, step.events.stop
            taken = [held for variable, held in step.removed if variable == self._open]
            put = [held for variable, held in step.added if variable == self._open]
            # Entries that were only rebuilt, all at once, came from where they did before.
            before = {held.state: parents.get(held) for held in taken} if put[1:] else {}
            for held in taken:
                if all(held.state != other.state for other in put):
                    yield Effect(
                        "take", *place, start, held.state, parents.get(held), held.priority
                    )
                elif not before:
                    yield Effect("replace", *place, start, held.state, parents.get(held))
            for position, parent in self._expanded(step):
                yield Effect("expand", *place, position, parent)
            for held in put:
                parents[held] = before.get(held.state, parent)
                if held.state not in before:
                    yield Effect("put", *place, stop, held.state, parent, held.priority)
            for variable, held in step.added:
                if variable in (self._tracer.closed or ()):
                    yield Effect("close", *place, stop, held.state)
            if step.names is not None and place[1] == step.stack[-1][1] and self._open:
                yield from self._of_test(step, steps[index + 1 : index + 200], parent)

    def _of_test(self, step: Step, later: Sequence[Step], parent: str | None) -> Iterator[Effect]:
        """For a line that decides whether a node goes on: into OPEN, or to be expanded."""
        code, line = step.stack[-1]
        nodes = self._sources.at(code.co_filename, line)
        tests = [node for node in nodes if isinstance(node, ast.If) and node.lineno == line]
        updates = [n for n in nodes if called(n) == "update" and getattr(n, "lineno", 0) == line]
        if tests and self._is_gate(tests[0], code.co_filename):
            condition: ast.AST = tests[0].test
            is_passed = self._is_passed(tests[0], step, later)
        elif updates and (code.co_filename, line) in self._putting:
            condition, is_passed = updates[0], False
        else:
            return
        loops = self._sources.loops_round(code.co_filename, line)
        about = (_states_in(part, step) for part in (*(loop.target for loop in loops), condition))
        state = next((states[0] for states in about if states), None)
        what = "admit" if is_passed else "refuse"
        yield Effect(what, code.co_filename, line, step.events.start, state, parent)

    def _is_gate(self, test: ast.If, file: str) -> bool:
        return any(
            isinstance(node, ast.Continue)
            or called(node) in (*ADDING, *EXPANDING)
            or (isinstance(node, ast.stmt) and (file, node.lineno) in self._putting)
            for statement in (*test.body, *test.orelse)
            for node in ast.walk(statement)
        )

    def _is_passed(self, test: ast.If, step: Step, later: Sequence[Step]) -> bool:
        """Whether a branch was run that does more than skip the node."""
        for after in later:
            if len(after.stack) < len(step.stack):
                break
            line = after.stack[len(step.stack) - 1][1]
            if not test.lineno <= line <= (test.test.end_lineno or 0):
                run = [branch for branch in (test.body, test.orelse) if _holds(branch, line)]
                return bool(run) and not isinstance(run[0][-1], ast.Continue | ast.Pass)
        return False

    def _of_ending(self) -> Iterator[Effect]:
        tracer, position = self._tracer, len(self._events)
        if tracer.raised:
            yield Effect("raise", *self._place(tracer.raised[1]), position)
        if not tracer.returns:
            return
        # A function that only hands on what the search returned is passed over.
        stack, value = tracer.returns[-1]
        for inner, returned in reversed(tracer.returns[:-1]):
            is_searching = inner[-1][0] in self._searching and inner[-1][0] is not stack[-1][0]
            if returned is not value or not is_searching or len(inner) != len(stack) + 1:
                break
            stack = inner
        code, line = stack[-1]
        for node in self._sources.at(code.co_filename, line):
            if isinstance(node, ast.Return | ast.Break):
                what = "return" if isinstance(node, ast.Return) else "break"
                yield Effect(what, code.co_filename, node.lineno, position)


def _holds(branch: list[ast.stmt], line: int) -> bool:
    return bool(branch) and branch[0].lineno <= line <= (branch[-1].end_lineno or 0)


def _states_in(part: ast.AST, step: Step) -> list[str]:
    names = step.names or {}
    return [names[n.id] for n in ast.walk(part) if isinstance(n, ast.Name) and n.id in names]
