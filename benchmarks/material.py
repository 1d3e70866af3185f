"""What is graded: submissions from the test corpus, and the same cases for the peers."""

from __future__ import annotations

import json
import shutil
from pathlib import Path
from random import Random

from benchmarks.timing import ROOT
from grader.authoring.loading import load_assignment
from reference.algorithms import procedures
from reference.search.engine import Search

NAMES = ("bfs", "dfs", "ucs")
WRONG_SHARE = 0.3


def model_submission(folder: Path) -> Path:
    folder.mkdir()
    for name in NAMES:
        shutil.copy(ROOT / "reference" / "solutions" / f"{name}.py", folder)
    return folder


def make_class(folder: Path, size: int) -> Path:
    """Every file is distinct. A wrong student has one mistake; numpy users are left out."""
    random = Random(size)
    sources = {
        (kind, name): [
            text
            for path in sorted((ROOT / "tests" / "corpus" / kind / name).glob("*.py"))
            if "numpy" not in (text := path.read_text(encoding="utf-8"))
        ]
        for kind in ("right", "wrong")
        for name in NAMES
    }
    for number in range(size):
        home = folder / f"student-{number:04}"
        home.mkdir(parents=True)
        spoiled = random.choice(NAMES) if number % 10 < 10 * WRONG_SHARE else None
        for name in NAMES:
            text = random.choice(sources["wrong" if name == spoiled else "right", name])
            (home / f"{name}.py").write_text(f"{text}\nAUTHOR = {number}\n", encoding="utf-8")
    return folder


def peer_suite(folder: Path) -> Path:
    """The peers' tests, with the default assignment's cases and their canonical answers."""
    shutil.copytree(Path(__file__).with_name("peers"), folder)
    cases = []
    for exercise in load_assignment().exercises:
        canonical = procedures(exercise.algorithm, exercise.rules)[0]
        for case, task in exercise.budgets.items():
            search = Search(canonical, case.task).run()
            cases.append(
                {
                    "exercise": exercise.id,
                    "name": case.name,
                    "problem": case.problem,
                    "limit": case.limit,
                    "steps": task.steps,
                    "order": [node.state for node in search.taken if node.expanded],
                    "path": search.goals[0].path() if search.goals else None,
                }
            )
    (folder / "cases.json").write_text(json.dumps(cases))
    return folder
