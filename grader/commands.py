"""The command that replays an example, written so that it can be pasted."""

from __future__ import annotations

import os
import re
import shlex
import sys
from dataclasses import replace
from pathlib import Path

from grader.report import ExerciseReport, Report
from reference.algorithms import ALGORITHMS

RUN = "grade run"


def quoted(word: str) -> str:
    """For a POSIX shell, cmd and PowerShell alike if that can be; else for this system's."""
    if re.fullmatch(r"[\w./:-]+", word):
        return word
    if not re.search(r'[$`"\\!%“”„]', word):
        return f'"{word}"'
    if sys.platform != "win32":
        return shlex.quote(word)
    from subprocess import list2cmdline

    return list2cmdline([word])


def run_from_here(report: Report, work: Path, assignment: str | None) -> Report:
    """Its commands are for the folder of the work, with no `--assignment`. These name both."""

    def moved(exercise: ExerciseReport) -> ExerciseReport:
        if not (exercise.example and exercise.example.replay):
            return exercise
        words = [RUN, exercise.example.replay.removeprefix(f"{RUN} ")]
        if work != Path() or os.path.lexists(exercise.id):
            words.insert(1, quoted(_unmistakable(work)))
        if assignment is not None:
            words += ["--assignment", quoted(assignment.replace(os.sep, "/"))]
        return replace(exercise, example=replace(exercise.example, replay=" ".join(words)))

    return replace(report, exercises=tuple(map(moved, report.exercises)))


def _unmistakable(path: Path) -> str:
    """So that it is taken neither for an option, nor for an exercise."""
    text = path.as_posix()
    return f"./{text}" if text in ALGORITHMS or text.startswith("-") else text
