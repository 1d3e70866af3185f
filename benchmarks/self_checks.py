"""One student at the terminal."""

from __future__ import annotations

import shutil
import subprocess
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from statistics import median

from benchmarks.material import model_submission, peer_suite
from benchmarks.timing import GRADE, PYTHON, ROOT, Row, Time, execute, job, race, versus


def self_check(scratch: Path) -> Iterator[Row]:
    work, peers = model_submission(scratch / "work"), peer_suite(scratch / "peers")
    wrong = model_submission(scratch / "wrong")
    shutil.copy(ROOT / "examples" / "submission" / "ucs.py", wrong)
    execute([GRADE, "new", scratch / "new"])
    ours, diagnosed, generated, floor, pytest, gradescope = race(
        15,
        job([GRADE, "run"], work),
        job([GRADE, "run"], wrong, (1,)),
        job([GRADE, "run", "--assignment", scratch / "new"], work),
        job([PYTHON, "-c", "import typer, tabulate"]),
        job([PYTHON, "-m", "pytest", "-q", peers / "with_pytest.py"], work),
        job([PYTHON, peers / "with_gradescope.py"], work),
    )
    yield versus("Cold `grade run`", ours, "importing typer and tabulate", floor)
    yield versus("Cold `grade run`", ours, "pytest", pytest)
    yield versus("Cold `grade run`", ours, "gradescope-utils", gradescope)
    yield versus("The same with a diagnosis", diagnosed, "without one", ours)
    yield versus("The same by a `grade new` assignment", generated, "the built-in one", ours)


def authoring(scratch: Path) -> Iterator[Row]:
    """Each round has a new seed."""
    folders = [scratch / str(number) for number in range(3)]
    for folder in folders:
        execute([GRADE, "new", folder])
    turns = cycle(folders)
    (fresh,), (again,) = (race(3, lambda: execute([GRADE, "check", next(turns)])) for _ in "12")
    yield versus("`grade check` on a fresh `grade new`", fresh, "its second run", again)


def watching(scratch: Path) -> Iterator[Row]:
    work, peers = model_submission(scratch / "work"), peer_suite(scratch / "peers")
    command = [GRADE, "run", "--watch"]
    with subprocess.Popen(
        command, cwd=work, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    ) as watcher:
        assert watcher.stderr
        timings = (int(line.split()[2]) for line in watcher.stderr if line.startswith(b"Graded"))
        next(timings)
        spent = []
        for save in range(15):
            with open(work / "bfs.py", "a") as file:
                file.write(f"SAVE = {save}\n")
            spent.append(next(timings) / 1000)
        watcher.terminate()
    (theirs,) = race(15, job([PYTHON, peers / "with_gradescope.py"], work))
    yield versus(
        "`--watch`, save noticed to result", Time(median(spent)), "gradescope-utils", theirs
    )
