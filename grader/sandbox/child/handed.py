"""What the problem handed out early in a run, so that a value can be known for what it is."""

from __future__ import annotations

from collections.abc import Sequence
from types import FrameType

from exercises.message import Message
from exercises.problems.actions import named
from exercises.recorder import Asked, Recorder

PLAIN = (str, int, float)


class Handed:
    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self._moves = [move for asked in recorder.asked for move in asked.moves]
        self._states = {recorder.source.start, *(move[0] for move in self._moves)}

    def is_state(self, value: object) -> bool:
        try:
            return value in self._states
        except Exception:  # unhashable, or the student's own __hash__
            return False

    def is_action(self, value: object) -> bool:
        """By either of its names: an interface that answers in actions makes them distinct."""
        asked = self._recorder.asked
        renamed = [move for each in asked for move in named(each.value, each.moves)]
        return type(value) is str and any(value == move[1] for move in self._moves + renamed)

    def is_triple(self, value: object) -> bool:
        if type(value) is not tuple or len(value) != 3 or self.is_state(value):
            return False
        return self.is_state(value[0]) and self.is_action(value[1])

    def misuse(self, asked: Asked) -> Message | None:
        """The slip in a question to the problem that is about no state."""
        value = asked.value
        if self.is_state(value):
            return None
        if self.is_triple(value):
            return Message("faults:slip-triple-as-state")
        is_cost = type(value) in PLAIN and any(value == move[2] for move in self._moves)
        if is_cost or self.is_action(value):
            return Message("faults:slip-triple-order")
        # A state that the student made, or wrote down, is of the same type as the start.
        if isinstance(value, type(self._recorder.source.start)) or hasattr(value, "state"):
            return None
        return Message("faults:slip-no-state", type=type(value).__name__)

    def misuse_in(self, frames: Sequence[FrameType]) -> Message | None:
        """For an exception that came from inside the problem."""
        methods = (Recorder.successors.__code__, Recorder.is_goal.__code__)
        for frame in frames:
            if frame.f_code in methods and self._recorder.is_early:
                return self.misuse(Asked(frame.f_locals["state"], "", 0))
        return None
