"""How a student's function is called, and how its answer is read."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from exercises.problems.base import label
from exercises.recorder import Recorder


class BadAnswer(Exception):
    """The function returned something that is no answer. `kind` is the fault to report."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind


class Interface(NamedTuple):
    arguments: Callable[[Recorder, int | None], dict[str, object]]
    """The arguments, by the names in the stub; they are passed by position."""
    answer: Callable[[Any], dict[str, object]]
    """The fields of the run record that carry the returned value."""


def _kit_arguments(recorder: Recorder, limit: int | None) -> dict[str, object]:
    arguments: dict[str, object] = {"problem": recorder.problem, "trace": recorder.trace}
    return arguments if limit is None else {**arguments, "limit": limit}


def _path_of(node: Any) -> dict[str, object]:
    if node is None:
        return {"path": None}
    if not _is_node(node):
        raise BadAnswer(
            "returned",
            f"returned a value of type {type(node).__name__}; return the goal node, or None",
        )
    # The nodes are kept, so that no id is used twice where `parent` builds a new object.
    chain: dict[int, Any] = {}
    while node is not None:
        if id(node) in chain:
            raise BadAnswer(
                "loop", f"the returned node's parents go round in a loop at {label(node.state)}"
            )
        if not _is_node(node):
            raise BadAnswer(
                "returned", f"a node's parent is of type {type(node).__name__}, not a node"
            )
        chain[id(node)] = node
        node = node.parent
    return {"path": [label(node.state) for node in reversed(chain.values())]}


def _is_node(value: object) -> bool:
    return hasattr(value, "state") and hasattr(value, "parent")


INTERFACES = {"kit": Interface(_kit_arguments, _path_of)}
