"""A class of 200, beside a peer that gives each student a process."""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from os import cpu_count
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.material import make_class, mixed_class, peer_suite, small_graphs
from benchmarks.timing import GRADE, PYTHON, Row, execute, race, versus

SIZE = 200


def batch(submissions: Path, *options: str | Path) -> float:
    with TemporaryDirectory() as out:
        return execute([GRADE, "batch", submissions, "--out", out, *options])


def _peer(script: Path, submissions: Path) -> None:
    with ThreadPoolExecutor(cpu_count()) as pool:
        each = partial(execute, [PYTHON, "-B", script], statuses=(0, 1))
        list(pool.map(each, submissions.iterdir()))


def whole_class(scratch: Path) -> Iterator[Row]:
    submissions = make_class(scratch / "class", SIZE)
    for work, assignment, peer, script in (
        ("the default assignment", "blind-search", "gradescope-utils", "with_gradescope.py"),
        ("45 small graphs", small_graphs(scratch), "unittest", "with_unittest.py"),
    ):
        peers = peer_suite(scratch / peer, assignment)
        ours = partial(batch, submissions, "--assignment", assignment)
        scores, feedback, theirs = race(
            3, partial(ours, "--no-feedback"), ours, partial(_peer, peers / script, submissions)
        )
        yield versus(f"Class of {SIZE} on {work}, `--no-feedback`", scores, peer, theirs)
        yield versus("The same with every feedback page", feedback, peer, theirs)


def wrong_classes(scratch: Path) -> Iterator[Row]:
    classes = (
        make_class(scratch / "right", SIZE, wrong_share=0),
        make_class(scratch / "wrong", SIZE, wrong_share=1),
        mixed_class(scratch / "mixed", SIZE),
    )
    right, wrong, mixed = race(1, *(partial(batch, folder) for folder in classes))
    yield versus(f"Class of {SIZE}, everyone wrong", wrong, "everyone right", right)
    yield versus(f"Class of {SIZE}, mixed", mixed, "everyone right", right)
