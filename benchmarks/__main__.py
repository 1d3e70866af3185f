"""Prints one table. Name sections to run only those: check, watch, class, sweep, scale."""

from __future__ import annotations

import platform
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from os import cpu_count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tabulate import tabulate

from benchmarks.material import make_class, model_submission, peer_suite
from benchmarks.sweeps import GOAL, START
from benchmarks.timing import GRADE, ROOT, Command, execute, race

Row = tuple[str, str, str, str, str]
PYTHON = sys.executable


def versus(work: str, ours: float, other: str, theirs: float) -> Row:
    return work, _time(ours), other, _time(theirs), f"{ours / theirs:.2f}"


def _time(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.2f} s"


def job(
    command: Command, cwd: Path | None = None, statuses: tuple[int, ...] = (0,)
) -> Callable[[], float]:
    return partial(execute, command, cwd, statuses)


def self_check(scratch: Path) -> Iterator[Row]:
    work, peers = model_submission(scratch / "work"), peer_suite(scratch / "peers")
    wrong = model_submission(scratch / "wrong")
    shutil.copy(ROOT / "examples" / "submission" / "ucs.py", wrong)
    ours, diagnosed, floor, pytest, gradescope = race(
        15,
        job([GRADE, "run"], work),
        job([GRADE, "run"], wrong, (1,)),
        job([PYTHON, "-c", "import typer, tabulate"]),
        job([PYTHON, "-m", "pytest", "-q", peers / "with_pytest.py"], work),
        job([PYTHON, peers / "with_gradescope.py"], work),
    )
    yield versus("Cold `grade run`", ours, "importing typer and tabulate", floor)
    yield versus("Cold `grade run`", ours, "pytest", pytest)
    yield versus("Cold `grade run`", ours, "gradescope-utils", gradescope)
    yield versus("The same with a diagnosis", diagnosed, "without one", ours)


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
    yield versus("`--watch`, save noticed to result", median(spent), "gradescope-utils", theirs)


def _batch(submissions: Path, *options: str) -> float:
    with TemporaryDirectory() as out:
        return execute([GRADE, "batch", submissions, "--out", out, *options])


def whole_class(scratch: Path) -> Iterator[Row]:
    submissions, peers = make_class(scratch / "class", 200), peer_suite(scratch / "peers")

    def gradescope() -> None:
        with ThreadPoolExecutor(cpu_count()) as pool:
            each = partial(execute, [PYTHON, "-B", peers / "with_gradescope.py"])
            list(pool.map(each, submissions.iterdir()))

    scores, feedback, theirs = race(
        3, partial(_batch, submissions, "--no-feedback"), partial(_batch, submissions), gradescope
    )
    yield versus("Class of 200, `--no-feedback`", scores, "gradescope-utils", theirs)
    yield versus("Class of 200, every feedback page", feedback, "gradescope-utils", theirs)


def _sweep(name: str, *passes: str) -> Callable[[], float]:
    return job([PYTHON, "-m", "benchmarks.sweeps", name, *passes], ROOT)


def sweep(scratch: Path) -> Iterator[Row]:
    work = model_submission(scratch / "work")
    grading = job([GRADE, "run", "bfs", "--case", f"puzzle:{START}:{GOAL}"], work)
    ours, plain, graded, alone = race(
        5, _sweep("reference"), _sweep("plain"), grading, _sweep("solution")
    )
    megabytes = _sweep("reference")()
    yield versus(f"Trace of 181,440 states ({megabytes:.0f} MB)", ours, "a plain deque loop", plain)
    yield versus("Grading a run of that sweep", graded, "the solution alone", alone)
    ours, theirs = race(1, _sweep("reference", "5000"), _sweep("simpleai", "5000"))
    yield versus("Trace of its first 5,000 passes", ours, "simpleai", theirs)


def scale(scratch: Path) -> Iterator[Row]:
    measured = {}
    for size in (50, 500, 5000):
        submissions, peaks = make_class(scratch / str(size), size), list[float]()
        (seconds,) = race(1, lambda s=submissions, p=peaks: p.append(_batch(s, "--no-feedback")))  # type: ignore[misc]
        measured[size] = (f"{size:,} students ({peaks[0]:.0f} MB)", seconds)
    yield versus(*measured[500], *measured[50])
    yield versus(*measured[5000], *measured[500])
    work = model_submission(scratch / "work")
    for unit, small, write in (
        ("edges and passes", 10_000, _long_graph),
        ("cases", 200, _many_cases),
    ):
        runs = [job([GRADE, "run", "-a", write(scratch, n)], work) for n in (10 * small, small)]
        large_time, small_time = race(3, *runs)
        yield versus(f"{10 * small:,} {unit}", large_time, f"{small:,}", small_time)


def _long_graph(scratch: Path, size: int) -> Path:
    rows = "".join(f"n{i // 2},n{i + 1},{1 + i % 7}\n" for i in range(size))
    (scratch / f"{size}.csv").write_text(f"from,to,cost\n{rows}")
    case = f'name = "long"\nproblem = "{size}.csv"\nstart = "n0"\ngoal = "n{size}"'
    (path := scratch / f"{size}.toml").write_text(f"[exercises.ucs]\n[[cases]]\n{case}")
    return path


def _many_cases(scratch: Path, size: int) -> Path:
    case = '[[cases]]\nname = "c{0}"\nproblem = "graph:S-A {0}, S-B 9, A-B, B-G"\n'
    cases = "".join(map(case.format, range(size)))
    (path := scratch / f"cases-{size}.toml").write_text(f"[exercises.ucs]\n{cases}")
    return path


SECTIONS = {
    "check": self_check,
    "watch": watching,
    "class": whole_class,
    "sweep": sweep,
    "scale": scale,
}


def main(names: list[str]) -> None:
    rows: list[Row] = []
    for name in names or SECTIONS:
        with TemporaryDirectory() as scratch:
            rows += SECTIONS[name](Path(scratch))
    print(f"{cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}\n")
    headers = ["Work", "Time", "Against", "Its time", "Ratio"]
    print(tabulate(rows, headers, "github", disable_numparse=True))


main(sys.argv[1:])
