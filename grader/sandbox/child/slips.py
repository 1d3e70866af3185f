"""Beginners' slips that end in an exception. Each is certain, or Python's own words stand.

A slip is a fault with the code `faults:slip-NAME`. Its lesson is `slips:NAME.title`,
`.explanation` and `.question`.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Mapping
from traceback import walk_tb
from types import FrameType, FunctionType

from exercises.faults import Fault, slip
from exercises.message import Message
from exercises.node import Node
from exercises.recorder import GivenProblem, Recorder
from grader.sandbox.child.handed import Handed
from grader.sandbox.child.syntax import Sources, is_expansion

NUMBER_PLUS_TEXT = re.compile(r"unsupported operand type\(s\) for \+=?: '(int|float)' and 'str'")
GOAL = re.compile(r"(get)?_?(goal|end|target)s?_?(state|node|pos|position)?s?", re.IGNORECASE)


def misnamed(namespace: Mapping[str, object], function: str) -> Fault | None:
    """For a function that is there, but for its capitals and underscores."""
    for name, value in namespace.items():
        if type(value) is FunctionType and name != function and _bare(name) == _bare(function):
            message = Message("faults:slip-function-name", function=function, name=name)
            return Fault("missing", message, None, *_definition(value))
    return None


def stub_left(fault: Fault, recorder: Recorder, sources: Sources) -> Fault:
    """For a placeholder that was reached. The stub has nothing else but its docstring."""
    nodes = sources.at(fault.file, fault.line)
    bodies = [node.body for node in nodes if isinstance(node, ast.FunctionDef)]
    statements = [statement for body in bodies for statement in body if not _is_text(statement)]
    if statements[1:] or (statements and recorder.asked):
        return slip(Message("faults:slip-stub-left"), fault.error, fault.file, fault.line)
    return fault


def behind(error: BaseException, fault: Fault, recorder: Recorder, sources: Sources) -> Fault:
    """The slip that caused an exception in a search of triples, or else its `fault`."""
    frames = [frame for frame, _ in walk_tb(error.__traceback__)]
    theirs = [frame for frame in frames if frame.f_code.co_filename == fault.file]
    if not theirs or fault.kind != "exception":
        return fault
    handed, nodes = Handed(recorder), sources.at(fault.file, fault.line)
    message = None
    if misuse := handed.misuse_in(frames):
        message = misuse
    elif type(error) is AttributeError:
        message = _attribute(error, frames[-1], handed)
    elif type(error) is ValueError and "values to unpack" in fault.text:
        message = _triple_size(nodes, fault.line)
    elif type(error) is TypeError and NUMBER_PLUS_TEXT.search(fault.text):
        message = _action_added(nodes, theirs[-1], handed, sources.tree(fault.file))
    elif type(error) is TypeError and fault.text.endswith("object is not callable"):
        message = _start_called(nodes, theirs[-1])
    return slip(message, fault.error, fault.file, fault.line) if message else fault


def _bare(name: str) -> str:
    return name.replace("_", "").casefold()


def _definition(function: FunctionType) -> tuple[str, int]:
    return function.__code__.co_filename, function.__code__.co_firstlineno


def _is_text(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _attribute(error: AttributeError, frame: FrameType, handed: Handed) -> Message | None:
    owner, name = error.obj, error.name or ""
    if frame.f_code is Node.__init__.__code__ and name == "depth":
        if handed.is_state(owner):
            return Message("faults:slip-state-as-parent")
        return Message("faults:slip-parent-no-node", type=type(owner).__name__)
    if isinstance(owner, GivenProblem):
        if GOAL.fullmatch(name):
            return Message("faults:slip-problem-goal", name=name, test=owner.members[1])
        return Message("faults:slip-problem-member", name=name, members=", ".join(owner.members))
    if type(owner) is Node:
        return Message("faults:slip-node-member", name=name)
    if name in ("state", "parent", "g", "depth", "path"):
        if handed.is_triple(owner):
            return Message("faults:slip-triple-as-node", name=name)
        if handed.is_state(owner):
            return Message("faults:slip-state-as-node", name=name)
    return None


def _triple_size(nodes: list[ast.AST], line: int | None) -> Message | None:
    for node in nodes:
        match node:
            case ast.For(ast.Tuple(names), moves) | ast.comprehension(ast.Tuple(names), moves):
                is_fixed = not any(isinstance(name, ast.Starred) for name in names)
                is_here = bool(names) and names[0].lineno == line
                if is_here and is_expansion(moves) and is_fixed and len(names) != 3:
                    return Message("faults:slip-triple-size", number=len(names))
    return None


def _action_added(
    nodes: list[ast.AST], frame: FrameType, handed: Handed, tree: ast.AST
) -> Message | None:
    """A number is added to the first or the second of three names that were unpacked."""
    unpacked = {
        name.id
        for node in ast.walk(tree)
        if isinstance(node, ast.Tuple) and isinstance(node.ctx, ast.Store) and len(node.elts) == 3
        for name in node.elts[:2]
        if isinstance(name, ast.Name)
    }
    if any(isinstance(node, ast.Constant) and isinstance(node.value, str) for node in nodes):
        return None  # it may be that text which was added
    for node in nodes:
        match node:
            case ast.BinOp(_, ast.Add(), added) | ast.AugAssign(_, ast.Add(), added):
                name = added.id if isinstance(added, ast.Name) else ""
                if name in unpacked and handed.is_action(frame.f_locals.get(name)):
                    return Message("faults:slip-triple-order")
    return None


def _start_called(nodes: list[ast.AST], frame: FrameType) -> Message | None:
    for node in nodes:
        match node:
            case ast.Call(ast.Attribute(ast.Name(name), "start")):
                if isinstance(frame.f_locals.get(name), GivenProblem):
                    return Message("faults:slip-start-called")
    return None
