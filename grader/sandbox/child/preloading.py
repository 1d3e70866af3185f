"""Without Landlock a child can open no file, so what its code will import is loaded first."""

from __future__ import annotations

import ast
import builtins
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from typing import Any

from grader.sandbox.child.wire import Order
from grader.submissions.exports import exported_cells, is_export

# What the standard library and numpy import in the middle of a call.
LATE_IMPORTS = {
    "encoding": ("encodings.ascii", "encodings.gbk", "encodings.latin_1", "encodings.utf_8_sig"),
    "\\N{": ("unicodedata",),
    "numpy": ("numpy.ma", "numpy.rec", "numpy._core._methods", "numpy._core.arrayprint"),
    "strptime": ("_strptime",),
    "traceback": ("unicodedata",),
}
# Importing these does something: opens a browser, a window, or Python's own tests.
ACTIVE = frozenset(["antigravity", "idlelib", "test", "turtledemo", "__main__"])


def preload(order: Order) -> None:
    sources = list(order.sources.values())
    sources += [
        cell.text for each in filter(is_export, sources) for cell in exported_cells("", each)
    ]
    nodes = [node for source in sources for node in _nodes(source)]
    names = [name for node in nodes for name in _imported(node)]
    names += [name for word, late in LATE_IMPORTS.items() if order.mentions(word) for name in late]
    attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    attributes |= {node.name for node in nodes if isinstance(node, ast.alias)}
    for name in dict.fromkeys(names):
        parts = name.split(".")
        is_allowed = parts[0] in sys.stdlib_module_names or parts[0] in order.packages
        if is_allowed and ACTIVE.isdisjoint(parts):
            with suppress(Exception):  # the student's own import will say what is wrong
                module = import_module(name)
                # Some modules, like numpy.random, are loaded when they are first named.
                for attribute in attributes.intersection(dir(module)):
                    getattr(module, attribute)
    _keep_devnull()


def _nodes(source: bytes | str) -> list[ast.AST]:
    try:
        return list(ast.walk(ast.parse(source, "")))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def _imported(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Import(names):
            yield from (alias.name for alias in names)
        case ast.ImportFrom(str(module), names, 0):
            yield from (module, *(f"{module}.{alias.name}" for alias in names))
        case ast.Call(
            ast.Name("__import__" | "import_module") | ast.Attribute(_, "import_module"),
            [ast.Constant(str(name)), *_],
        ):
            yield name


def _keep_devnull() -> None:
    """Code silences its prints by opening os.devnull, which is where descriptor 1 leads."""
    real_open = builtins.open

    def open(file: Any, *rest: Any, **named: Any) -> Any:
        return real_open(os.dup(1) if file == os.devnull else file, *rest, **named)

    builtins.open = open
