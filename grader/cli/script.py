"""What the last lines of a stub call, so that `python ucs.py` replays it."""

from __future__ import annotations

import sys
from pathlib import Path

from grader.cli import main


def replay(file: str, *exercises: str, problem: str, limit: int | None = None) -> None:
    """As `grade run FILE EXERCISE... --debug --case PROBLEM`, by the assignment beside it."""
    folder = Path(file).resolve().parent
    # A student's own queue.py must not be what the grader imports.
    sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() != folder]
    from grader.assignment import DEFAULT, FILE

    assignment = str(folder / FILE) if (folder / FILE).is_file() else DEFAULT
    sys.argv[1:] = ["run", file, *exercises, "--debug", "--case", problem, "-a", assignment]
    sys.argv += [] if limit is None else ["--limit", str(limit)]
    main()
