"""How a student's function is called, and how its answer is read."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any, NamedTuple

from exercises.cs188 import game, util
from exercises.cs188.problem import SEQUENCES, SearchProblem
from exercises.evaluation import evaluate
from exercises.problems.andor import arc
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
    modules: Mapping[str, ModuleType] = {}
    """What can be imported, unless the submission has a module of that name."""
    placeholder: str | None = None
    """The name of a function that is called in place of code not written yet."""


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
                "loop", f"returned a node whose parents go round in a loop at {label(node.state)}"
            )
        if not _is_node(node):
            raise BadAnswer(
                "returned",
                f"returned a node whose parent is of type {type(node).__name__}, not a node",
            )
        chain[id(node)] = node
        node = node.parent
    return {"path": [label(node.state) for node in reversed(chain.values())]}


def _is_node(value: object) -> bool:
    return hasattr(value, "state") and hasattr(value, "parent")


def _evaluated_arguments(recorder: Recorder, limit: int | None) -> dict[str, object]:
    def f(node: Any) -> float:
        if not hasattr(node, "g"):
            raise TypeError(f"f takes a node, with .state and .g, not a {type(node).__name__}")
        return evaluate(node.g, recorder.source.heuristic(node.state))

    return {**_kit_arguments(recorder, limit), "f": f}


def _arcs_of(tree: Any) -> dict[str, object]:
    if tree is None:
        return {"path": None}
    lists = (*SEQUENCES, set, frozenset)
    if not isinstance(tree, Mapping) or not all(isinstance(v, lists) for v in tree.values()):
        wanted = "return a dict from each state of the tree to a list of its children, or None"
        raise BadAnswer("returned", f"returned a {type(tree).__name__} that is no tree; {wanted}")

    def name(item: object) -> str:
        return label(getattr(item, "state", item))

    return {"answer": sorted(arc(name(key), name(child)) for key in tree for child in tree[key])}


def _cs188_arguments(recorder: Recorder, limit: int | None) -> dict[str, object]:
    return {"problem": SearchProblem(recorder)}


def _cs188_informed_arguments(recorder: Recorder, limit: int | None) -> dict[str, object]:
    def heuristic(state: Any, problem: object = None) -> float:
        return recorder.source.heuristic(state)

    return {**_cs188_arguments(recorder, limit), "heuristic": heuristic}


def _actions_of(actions: Any) -> dict[str, object]:
    if actions is None:
        return {"path": None}
    if not isinstance(actions, SEQUENCES):
        kind = type(actions).__name__
        raise BadAnswer("returned", f"returned a value of type {kind}; return a list of actions")
    return {"answer": [label(action) for action in actions]}


_KIT = Interface(_kit_arguments, _path_of)
_CS188 = Interface(_cs188_arguments, _actions_of, {"util": util, "game": game}, "raiseNotDefined")

INTERFACES = {
    "kit": _KIT,
    "informed": _KIT,
    "evaluated": _KIT._replace(arguments=_evaluated_arguments),
    "and-or": _KIT._replace(answer=_arcs_of),
    "cs188": _CS188,
    "cs188-informed": _CS188._replace(arguments=_cs188_informed_arguments),
}
