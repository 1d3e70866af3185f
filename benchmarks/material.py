"""What is graded: submissions from the test corpus, and the same cases for the peers."""

from __future__ import annotations

import json
import shutil
from importlib import import_module
from pathlib import Path
from random import Random

from benchmarks.timing import ROOT
from exercises.problems import build
from exercises.problems.base import label
from exercises.recorder import Recorder
from exercises.states import KnownStates
from grader.authoring.loading import load_assignment

CORPUS = ROOT / "tests" / "corpus"
NAMES = ("bfs", "dfs", "ucs")
RUNAWAY = "no-repeat-check__solver_class"
"""It takes the peers seconds to stop, which would flatter stepgrade."""
CRASH = "def {0}(problem, trace, *limit):\n    return problem.start.parent\n"
ENDLESS = "def {0}(problem, trace, *limit):\n    while True:\n        pass\n"


def model_submission(folder: Path) -> Path:
    folder.mkdir()
    for name in NAMES:
        shutil.copy(ROOT / "reference" / "solutions" / f"{name}.py", folder)
    return folder


def make_class(folder: Path, size: int, wrong_share: float = 0.3) -> Path:
    """Every file is distinct. A wrong student has one mistake."""
    random = Random(size)
    sources = {
        (kind, name): [
            text
            for path in sorted((CORPUS / kind / name).glob("*.py"))
            if "numpy" not in (text := path.read_text(encoding="utf-8"))
            if path.stem != RUNAWAY
        ]
        for kind in ("right", "wrong")
        for name in NAMES
    }
    for number in range(size):
        home = folder / f"student-{number:04}"
        home.mkdir(parents=True)
        spoiled = random.choice(NAMES) if number % 10 < 10 * wrong_share else None
        for name in NAMES:
            text = random.choice(sources["wrong" if name == spoiled else "right", name])
            (home / f"{name}.py").write_text(f"{text}\nAUTHOR = {number}\n", encoding="utf-8")
    return folder


def mixed_class(folder: Path, size: int) -> Path:
    """Of every 50, five have two mistakes, five send a notebook, two crash and one never ends."""
    random = Random(size)
    for number, home in enumerate(sorted(make_class(folder, size).iterdir())):
        file = home / f"{(name := random.choice(NAMES))}.py"
        if number % 10 == 3:
            shutil.copy(random.choice(sorted((CORPUS / "double" / name).glob("*.py"))), file)
        elif number % 10 == 4:
            cell = {"cell_type": "code", "source": file.read_text(encoding="utf-8")}
            (home / "work.ipynb").write_text(json.dumps({"cells": [cell]}))
            file.unlink()
        elif text := {5: CRASH, 15: CRASH, 25: ENDLESS}.get(number % 50):
            file.write_text(text.format(name))
    return folder


def small_graphs(folder: Path) -> Path:
    """An assignment of 15 random graphs of 12 states, for each of the three searches."""
    random, text = Random(45), "".join(f"[exercises.{name}]\n" for name in NAMES)
    for number in range(15):
        pairs = {("S", "A"): 0} | {tuple(random.sample("SABCDEFGHIJK", 2)): 0 for _ in range(24)}
        edges = ", ".join(f"{a}-{b} {random.randint(1, 9)}" for a, b in [*pairs, ("Z", "G")])
        text += f'[[cases]]\nname = "g{number}"\nproblem = "graph:{edges}"\nlimit = 4\n'
    (path := folder / "small.toml").write_text(text)
    return path


def peer_suite(folder: Path, assignment: str | Path = "blind-search") -> Path:
    """The peers' tests, with the assignment's cases and the model solutions' answers."""
    shutil.copytree(Path(__file__).with_name("peers"), folder)
    cases = []
    for exercise in load_assignment(assignment).exercises:
        solution = getattr(import_module(f"reference.solutions.{exercise.id}"), exercise.id)
        for case, task in exercise.budgets.items():
            recorder = Recorder(KnownStates(build(case.problem)), task.steps, costs=False)
            limit = [] if case.limit is None else [case.limit]
            goal = solution(recorder.problem, lambda open, closed: None, *limit)
            cases.append(
                {
                    "exercise": exercise.id,
                    "name": case.name,
                    "problem": case.problem,
                    "limit": case.limit,
                    "steps": task.steps,
                    "order": recorder.events,
                    "path": goal and [*map(label, goal.path())],
                }
            )
    (folder / "cases.json").write_text(json.dumps(cases))
    return folder
