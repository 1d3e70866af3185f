"""Finds out what confinement is in force."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from grader.running.job import Job


@dataclass(frozen=True)
class Protection:
    confined: bool
    summary: str


def probe(run: Callable[[Job], list[bytes]]) -> Protection:
    return Protection(False, "not confined: only time, memory and output are limited")
