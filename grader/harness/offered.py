"""What the problem has offered to a run, so that a value can be known for what it is."""

from __future__ import annotations

from collections.abc import Sequence
from types import FrameType

from exercises.containers import is_among
from exercises.faults import Fault, Slip
from exercises.problems.actions import named
from exercises.recorder import Recorder

PLAIN = (str, int, float)


class Offered:
    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self._moves = [move for _, moves, _ in recorder.expansions for move in moves]

    def is_state(self, value: object) -> bool:
        return is_among(value, self._recorder.states.labels)

    def is_action(self, value: object) -> bool:
        """By either of its names: an interface that answers in actions makes them distinct."""
        expansions = self._recorder.expansions
        renamed = [move for state, moves, _ in expansions for move in named(state, moves)]
        return type(value) is str and any(value == move[1] for move in self._moves + renamed)

    def is_triple(self, value: object) -> bool:
        if type(value) is not tuple or len(value) != 3 or self.is_state(value):
            return False
        return self.is_state(value[0]) and self.is_action(value[1])

    def misuse(self, value: object) -> Fault | None:
        """Finds the slip in asking the problem about a value that is no state."""
        if self.is_state(value):
            return None
        if self.is_triple(value):
            return Slip.TRIPLE_AS_STATE.fault()
        is_cost = type(value) in PLAIN and any(value == move[2] for move in self._moves)
        if is_cost or self.is_action(value):
            return Slip.TRIPLE_ORDER.fault()
        # A state that the student made, or wrote down, is of the same type as the start.
        if isinstance(value, type(self._recorder.source.start)) or hasattr(value, "state"):
            return None
        return Slip.NO_STATE.fault(type=type(value).__name__)

    def misuse_in(self, frames: Sequence[FrameType]) -> Fault | None:
        """For an exception that came from inside the problem."""
        methods = (Recorder.successors.__code__, Recorder.is_goal.__code__)
        for frame in frames:
            if frame.f_code in methods and len(self._recorder.events) < self._recorder.early:
                return self.misuse(frame.f_locals["state"])
        return None
