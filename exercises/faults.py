"""Why student code gave no answer, or a remark on how it ran."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum

from exercises.message import Message


class FaultKind(str, Enum):
    MISSING = "missing"
    SYNTAX = "syntax"
    PYTHON2 = "python2"
    SIGNATURE = "signature"
    UNWRITTEN = "unwritten"
    FORBIDDEN = "forbidden"
    EXCEPTION = "exception"
    SLIP = "slip"
    EXIT = "exit"
    INPUT = "input"
    RETURNED = "returned"
    """The function returned something that is no answer."""
    LOOP = "loop"
    """The parents of the node that it returned go round in a loop."""
    TABLES = "tables"
    """What it gave to `trace` cannot be read."""
    CHANGED = "changed"
    """It took items out of a list of successors."""
    STEPS = "steps"
    TIME = "time"
    MEMORY = "memory"
    RECURSION = "recursion"
    OUTPUT = "output"
    DIED = "died"
    INVALID = "invalid"
    """The record is not one that our own code would have written."""
    PROBLEM = "problem"
    """The instructor's code failed."""

    __str__ = str.__str__


LOOPS = frozenset({FaultKind.STEPS, FaultKind.TIME, FaultKind.MEMORY, FaultKind.RECURSION})
"""The kinds of fault that stop a loop at whichever of its lines happens to be running."""
RUNAWAYS = LOOPS | {FaultKind.OUTPUT}
"""The kinds of fault that cut a run short, rather than end it."""


class Slip(str, Enum):
    """A beginner's slip in using the kit. Its lesson is in slips.po."""

    FUNCTION_NAME = "function-name"
    STUB_LEFT = "stub-left"
    NODE_AS_STATE = "node-as-state"
    STATE_AS_NODE = "state-as-node"
    STATE_AS_PARENT = "state-as-parent"
    PARENT_NO_NODE = "parent-no-node"
    NODE_MEMBER = "node-member"
    NO_G = "no-g"
    PROBLEM_GOAL = "problem-goal"
    PROBLEM_MEMBER = "problem-member"
    START_CALLED = "start-called"
    NO_STATE = "no-state"
    TRIPLE_AS_STATE = "triple-as-state"
    TRIPLE_AS_NODE = "triple-as-node"
    TRIPLE_ORDER = "triple-order"
    TRIPLE_SIZE = "triple-size"
    TRACE_LATE = "trace-late"
    PRINTED_EXPANSION = "printed-expansion"

    __str__ = str.__str__

    def fault(self, **arguments: object) -> Fault:
        return Fault(FaultKind.SLIP, Message(f"faults:slip-{self}", **arguments), slip=self)


@dataclass(frozen=True)
class Fault:
    kind: FaultKind
    message: Message | str
    """Text is Python's own for an exception."""
    error: str | None = None
    """The exception's class."""
    file: str | None = None
    line: int | None = None
    slip: Slip | None = None
    is_python2: bool = False
    """Whether only code that was written for Python 2 fails in this way."""

    @property
    def text(self) -> str:
        """Python's own words, if those are the message."""
        return self.message if isinstance(self.message, str) else ""


class Faulty(Exception):
    """Ends a run with a fault of ours in place of Python's words."""

    def __init__(
        self,
        kind: FaultKind,
        message: Message | str,
        error: str | None = None,
        slip: Slip | None = None,
    ) -> None:
        self.fault = Fault(kind, message, error, slip=slip)

    def __str__(self) -> str:
        return self.fault.error or self.fault.kind.value  # for code that catches it, and prints it
