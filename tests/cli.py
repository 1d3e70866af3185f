"""Runs the real command line."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOLUTIONS = ROOT / "reference" / "solutions"
GRADE = Path(sysconfig.get_path("scripts"), "grade.exe" if sys.platform == "win32" else "grade")


def grade(*arguments, cwd=None, env=None, input=""):
    return subprocess.run(
        [GRADE, *map(str, arguments)],
        cwd=cwd,
        env={**os.environ, **(env or {})},
        input=input,
        capture_output=True,
        encoding="utf-8",
        timeout=180,
    )
