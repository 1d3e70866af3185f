"""What IPython puts within reach of a notebook, and so of a script exported from one."""

from __future__ import annotations

import ast
import re
import sys
from types import FrameType, ModuleType
from typing import Any

from grader.submissions.notebooks import COLAB, python_of

EXPORTED = re.compile(
    r"get_ipython\(\)\.(?:run_(?:line|cell)_magic|magic|system|getoutput)\("
    rf"|(?:from|import) IPython\b|{COLAB}"
)
"""What nbconvert makes of magics and shell commands, the use of IPython itself, or Colab."""
MODULES = ("IPython", "IPython.display", "IPython.core", "IPython.core.display")
RUNS_ITS_CODE = ("time", "capture", "prun")


class Shell:
    """It does nothing, but run the Python that a magic only times or keeps quiet."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self._namespace = namespace

    def run_line_magic(self, name: str, line: str) -> object:
        return self._run(line.strip(), sys._getframe(1)) if name == "time" else None

    def run_cell_magic(self, name: str, line: str, cell: str) -> object:
        return self._run(cell, sys._getframe(1)) if name in RUNS_ITS_CODE else None

    def _run(self, cell: str, caller: FrameType) -> object:
        """As part of the caller's line, so that its imports are treated as the student's own."""
        file, value, errors = caller.f_code.co_filename, None, []
        for statement in ast.parse(python_of(cell)).body:
            for node in ast.walk(statement):
                vars(node).update(lineno=caller.f_lineno, end_lineno=caller.f_lineno)
                vars(node).update(col_offset=0, end_col_offset=0)
            if isinstance(statement, ast.Expr):
                code = compile(ast.Expression(statement.value), file, "eval", dont_inherit=True)
            else:
                code = compile(ast.Module([statement], []), file, "exec", dont_inherit=True)
            try:
                value = eval(code, self._namespace)
            except Exception as error:  # a plot must not cost the definitions after it
                errors.append(error)
        if errors:
            raise errors[0]
        return value

    def getoutput(self, command: str) -> list[str]:
        return []

    def system(self, command: str) -> None:
        pass

    magic = system


class Inert(ModuleType):
    """Stands for IPython's means of display, and for all that they return."""

    __all__ = ("HTML", "Image", "Markdown", "clear_output", "display")

    def __getattr__(self, name: str) -> Inert:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: object, **named: object) -> Inert:
        return self


def add_ipython(namespace: dict[str, Any]) -> None:
    inert = Inert("IPython")
    namespace.update(get_ipython=lambda: Shell(namespace), display=inert)
    if "IPython" not in sys.modules:
        sys.modules.update(dict.fromkeys(MODULES, inert))
