"""Without Landlock a child can open no file, so what its code will import is loaded first."""

from __future__ import annotations

import ast
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module

from grader.harness.request import Request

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


def preload(request: Request) -> None:
    sources = list(request.sources.values())
    sources += [cell.text for cells in request.notebooks.values() for cell in cells]
    nodes = [node for source in sources for node in _nodes(source)]
    names = [name for node in nodes for name in _imported(node)]
    names += [
        name
        for word, late in LATE_IMPORTS.items()
        if word in request.preloaded or request.mentions(word)
        for name in late
    ]
    attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    attributes |= {node.name for node in nodes if isinstance(node, ast.alias)}
    for name in dict.fromkeys(names):
        parts = name.split(".")
        is_allowed = parts[0] in sys.stdlib_module_names or parts[0] in request.packages
        if is_allowed and ACTIVE.isdisjoint(parts):
            with suppress(Exception):  # the student's own import will say what is wrong
                module = import_module(name)
                # Some modules, like numpy.random, are loaded when they are first named.
                for attribute in attributes.intersection(dir(module)):
                    getattr(module, attribute)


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
