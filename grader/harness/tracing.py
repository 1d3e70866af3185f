"""Follows a run line by line, and notes what each line does to the student's collections."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any

from exercises.recorder import OutOfSteps, Recorder
from grader.harness.holdings import Held, collections_in, held_in, state_of
from grader.harness.syntax import Sources, called

MOST_WORK = 60_000
"""In variables and entries looked at, and not in seconds, so that every machine stops alike."""

Stack = tuple[tuple[CodeType, int], ...]
"""The student's own frames, outermost first, each with its line."""
Variable = tuple[FrameType, str]


@dataclass
class Step:
    """One line as it ran; or the rest of one, after a call that it made."""

    stack: Stack
    names: dict[str, str] | None
    """The state that each local name stood for as the line began. None for the rest of a line."""
    events: range
    """Those of the run that it made."""
    added: list[tuple[Variable, Held]] = field(default_factory=list)
    removed: list[tuple[Variable, Held]] = field(default_factory=list)


class Tracer:
    def __init__(self, recorder: Recorder, sources: Sources) -> None:
        self.steps: list[Step] = []
        self.returns: list[tuple[Stack, object]] = []
        self.raised: tuple[BaseException, Stack] | None = None
        self.closed: set[Variable] | None = None
        """The variables that held just the states of CLOSED, whenever that was shown."""
        self._recorder = recorder
        self._sources = sources
        self._states: set[Hashable] = {recorder.source.start}
        self._questions = 0
        self._contents: dict[Variable, list[tuple[Held, object]]] = {}
        self._frames: list[FrameType] = []
        self._work = 0
        self._is_lost = False
        recorder.early = MOST_WORK

    @contextmanager
    def following(self) -> Iterator[None]:
        sys.settrace(self._on_event)
        try:
            yield
        finally:
            sys.settrace(None)
            if self._is_lost:
                self.steps.clear()

    def _on_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        if frame.f_code.co_filename not in self._sources or self._is_lost:
            return None
        if event == "call" and self._is_importing(frame):
            return None
        if self._work > MOST_WORK:
            raise OutOfSteps
        try:
            self._note(frame, event, argument)
        except Exception:  # from the student's own __hash__ or __getattr__, or too deep a stack
            self._is_lost = True
        return self._on_event

    def _is_importing(self, frame: FrameType) -> bool:
        """A module that the search imports as it runs is no part of it, and may be long."""
        return any(each.f_code.co_name == "<module>" for each in self._own_frames(frame)[1:])

    def _note(self, frame: FrameType, event: str, argument: Any) -> None:
        frames = self._own_frames(frame)
        stack = tuple((each.f_code, each.f_lineno) for each in frames)
        callers = (self._sources.at(code.co_filename, line) for code, line in stack[:-1])
        if any(called(node) == "sort" for nodes in callers for node in nodes):
            self._work += 1
            return  # a list looks empty to the key that it is being sorted by
        self._end_step(frames)
        position = len(self._recorder.events)
        events = range(position, position)
        if event == "line":
            named = {n: state_of(value, self._states) for n, value in frame.f_locals.items()}
            self.steps.append(
                Step(stack, {n: s for n, s in named.items() if s is not None}, events)
            )
        elif event == "return":
            self.returns.append((stack, argument))
            if stack[:-1]:
                self.steps.append(Step(stack[:-1], None, events))
        elif event == "exception" and not (self.raised and self.raised[0] is argument[1]):
            self.raised = (argument[1], stack)

    def _own_frames(self, innermost: FrameType) -> list[FrameType]:
        frames: list[FrameType] = []
        frame: FrameType | None = innermost
        while frame:
            frames += [frame] * (frame.f_code.co_filename in self._sources)
            frame = frame.f_back
        return frames[::-1]

    def _end_step(self, frames: list[FrameType]) -> None:
        asked, events = self._recorder.expansions, self._recorder.events
        self._states.update(move[0] for _, moves, _ in asked[self._questions :] for move in moves)
        self._questions = len(asked)
        now = {
            (frame, name): list(held_in(collection, self._states))
            for frame in frames
            for name, collection in collections_in(frame)
        }
        self._work += len(frames) + len(now) + sum(map(len, now.values()))
        if self.steps:
            step = self.steps[-1]
            for tables in events[step.events.stop :]:
                if isinstance(tables, dict) and "closed" in tables:
                    self._match_closed(now, set(tables["closed"]))
            step.events = range(step.events.start, len(events))
            for variable, entries in now.items():
                # A new frame's arguments were filled elsewhere.
                if variable[0] in self._frames:
                    old = Counter(held for held, _ in self._contents.get(variable, ()))
                    new = Counter(held for held, _ in entries)
                    step.added += [(variable, held) for held in (new - old).elements()]
                    step.removed += [(variable, held) for held in (old - new).elements()]
        self._contents, self._frames = now, frames

    def _match_closed(
        self, now: dict[Variable, list[tuple[Held, object]]], shown: set[str]
    ) -> None:
        equal = {v for v, entries in now.items() if {held.state for held, _ in entries} == shown}
        self.closed = equal if self.closed is None else self.closed & equal
