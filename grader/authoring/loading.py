"""Loads an assignment whole: with the cases that are generated from its seed."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from grader.assignment import BUILT_IN, Assignment, Case, locate
from grader.assignment.reading import read_assignment
from grader.assignment.search import Recipe, SearchExercise


def load_assignment(
    name_or_path: str | Path | None = None, folder: Path | None = None
) -> Assignment:
    """A built-in assignment by name, or one from a TOML file or the folder that holds it."""
    path = locate(name_or_path, folder)
    # A problem class runs with the user's rights, so one that was merely found is never loaded.
    assignment = read_assignment(path, _generated, runs_code=name_or_path is not None)
    is_built_in = path.parent.parent == BUILT_IN
    if is_built_in:
        return replace(assignment, option=path.parent.name, source=path.parent.name)
    return replace(
        assignment, option=None if name_or_path is None else str(path), source=str(path.resolve())
    )


def _generated(exercise: SearchExercise, recipe: Recipe) -> list[Case]:
    from grader.authoring.generation import generated_cases

    return generated_cases(exercise, recipe)
