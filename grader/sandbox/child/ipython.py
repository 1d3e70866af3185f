"""What IPython puts within reach of a notebook, and so of a script exported from one."""

from __future__ import annotations

import re
from typing import Any

EXPORTED = re.compile(r"get_ipython\(\)\.(?:run_(?:line|cell)_magic|magic|system|getoutput)\(")
"""What nbconvert makes of magics and shell commands."""
RUNS_ITS_CODE = ("time", "capture", "prun")


class Shell:
    """It does nothing, but run the Python that a magic only times or keeps quiet."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self._namespace = namespace

    def run_line_magic(self, name: str, line: str) -> object:
        if name != "time":
            return None
        try:
            code = compile(line.strip(), "<magic>", "eval", dont_inherit=True)
        except SyntaxError:
            return self.run_cell_magic(name, "", line.strip())
        return eval(code, self._namespace)

    def run_cell_magic(self, name: str, line: str, cell: str) -> object:
        if name in RUNS_ITS_CODE:
            exec(compile(cell, "<magic>", "exec", dont_inherit=True), self._namespace)
        return None

    def getoutput(self, command: str) -> list[str]:
        return []

    def system(self, command: str) -> None:
        pass

    magic = system


def add_ipython(namespace: dict[str, Any]) -> None:
    namespace.update(get_ipython=lambda: Shell(namespace), display=lambda *_, **__: None)
