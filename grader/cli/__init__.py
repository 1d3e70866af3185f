"""The `grade` command. Only the command that is asked for is imported."""

from __future__ import annotations

import gc
import sys

from grader.sandbox.runner import Runner, RunnerBroken

# Each is the function of that name in the module of that name, under grader.cli.
COMMANDS = (
    "start",
    "run",
    "trace",
    "verify",
    "explain",
    "new",
    "check",
    "handout",
    "bundle",
    "batch",
    "worksheet",
    "doctor",
)


def main() -> None:
    # A search makes many nodes and no garbage, so frequent collections would only cost time.
    gc.set_threshold(200_000, 10, 10)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    asked = sys.argv[1] if sys.argv[1:] else None
    # Started first, the worker warms up on another core while the rest is imported.
    runner = Runner() if asked == "run" else None
    from grader.errors import Refusal

    try:
        from grader.cli.app import build_app

        build_app([asked] if asked in COMMANDS else COMMANDS)(prog_name="grade", obj=runner)
    except (Refusal, RunnerBroken, OSError) as error:
        _refuse(error)
    finally:
        if runner is not None:
            runner.close()
        gc.freeze()  # spares the collection at exit


def _refuse(error: Exception) -> None:
    from grader.files.controls import printable

    message = str(error)
    if isinstance(error, OSError) and error.filename:
        message = f"{error.filename}: {error.strerror}"
    print("grade:", "\n".join(map(printable, message.split("\n"))), file=sys.stderr)
    sys.exit(2)
