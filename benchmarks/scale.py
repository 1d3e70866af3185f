"""Large inputs: one long search, and ten times the students, edges or cases."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.classes import batch
from benchmarks.material import make_class, model_submission
from benchmarks.sweeps import GOAL, START
from benchmarks.timing import GRADE, PYTHON, ROOT, Row, job, race, versus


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
    for size in (200, 2000):
        submissions, peaks = make_class(scratch / str(size), size), list[float]()
        (seconds,) = race(1, lambda s=submissions, p=peaks: p.append(batch(s)))  # type: ignore[misc]
        measured[size] = (f"{size:,} students ({peaks[0]:.0f} MB)", seconds)
    yield versus(*measured[2000], *measured[200])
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
