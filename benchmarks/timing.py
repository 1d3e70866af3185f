"""Clocks and scales for whole processes."""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import partial
from operator import sub
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
GRADE = str(Path(sys.executable).with_name("grade"))

PYTHON = sys.executable

Command = Sequence[str | Path]
Row = tuple[str, str, str, str, str, str]


class Time(NamedTuple):
    wall: float
    processor: float = 0
    """The seconds of this process and of all its descendants that have ended."""


def execute(command: Command, cwd: Path | None = None, statuses: Sequence[int] = (0,)) -> float:
    """Runs it, and returns the peak megabytes of its largest process."""
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, cwd=cwd, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in statuses:
        raise subprocess.CalledProcessError(process.returncode, command)
    return usage.ru_maxrss / 1024


def race(rounds: int, *contenders: Callable[[], object]) -> list[Time]:
    """The median time of each. They take turns, so that they share any noise."""
    times: list[list[Time]] = [[] for _ in contenders]
    for _ in range(rounds):
        for contender, taken in zip(contenders, times, strict=True):
            began = _clocks()
            contender()
            taken.append(Time(*map(sub, _clocks(), began)))
    return [Time(*map(median, zip(*taken, strict=True))) for taken in times]


def _clocks() -> Time:
    return Time(perf_counter(), sum(os.times()[:4]))


def versus(work: str, ours: Time, other: str, theirs: Time) -> Row:
    wall, processor = (f"{a / b:.2f}" if a else "" for a, b in zip(ours, theirs, strict=True))
    return work, _time(ours.wall), other, _time(theirs.wall), wall, processor


def _time(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.2f} s"


def job(
    command: Command, cwd: Path | None = None, statuses: tuple[int, ...] = (0,)
) -> Callable[[], float]:
    return partial(execute, command, cwd, statuses)
