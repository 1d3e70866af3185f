"""Clocks and scales for whole processes."""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter

ROOT = Path(__file__).resolve().parent.parent
GRADE = str(Path(sys.executable).with_name("grade"))

PYTHON = sys.executable

Command = Sequence[str | Path]
Row = tuple[str, str, str, str, str]


def execute(command: Command, cwd: Path | None = None, statuses: Sequence[int] = (0,)) -> float:
    """Runs it, and returns the peak megabytes of its largest process."""
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, cwd=cwd, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in statuses:
        raise subprocess.CalledProcessError(process.returncode, command)
    return usage.ru_maxrss / 1024


def race(rounds: int, *contenders: Callable[[], object]) -> list[float]:
    """The median seconds of each. They take turns, so that they share any noise."""
    times: list[list[float]] = [[] for _ in contenders]
    for _ in range(rounds):
        for contender, seconds in zip(contenders, times, strict=True):
            began = perf_counter()
            contender()
            seconds.append(perf_counter() - began)
    return [median(seconds) for seconds in times]


def versus(work: str, ours: float, other: str, theirs: float) -> Row:
    return work, _time(ours), other, _time(theirs), f"{ours / theirs:.2f}"


def _time(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.2f} s"


def job(
    command: Command, cwd: Path | None = None, statuses: tuple[int, ...] = (0,)
) -> Callable[[], float]:
    return partial(execute, command, cwd, statuses)
