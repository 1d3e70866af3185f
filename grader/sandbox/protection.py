"""Finds out what confinement is in force by trying it, rather than by trusting the system."""

from __future__ import annotations

import _socket
import json
import os
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from tempfile import TemporaryDirectory

from grader.assignment.limits import Call, Limits
from grader.sandbox.job import Job
from grader.sandbox.launch import ROOT, RunnerBroken
from grader.submissions.placing import Submission

ESCAPES = {
    "read": "read files",
    "answers": "read the answers",
    "write": "write files",
    "truncate": "empty files",
    "chmod": "change permissions",
    "network": "use the network",
    "process": "start processes",
    "signal": "signal processes",
    "environment": "see the grader's environment",
}
FILE_ESCAPES = frozenset(["read", "answers", "write", "truncate"])


@dataclass(frozen=True)
class Protection:
    confined: bool
    """Whether files are confined."""
    summary: str
    escapes: tuple[str, ...] = ()
    """The keys of ESCAPES that worked."""


def probe(run: Callable[[Job], list[bytes]]) -> Protection:
    try:
        with TemporaryDirectory() as folder, closing(_socket.socket()) as listener:
            with open(canary := os.path.join(folder, "canary"), "w"):
                pass
            listener.bind(("127.0.0.1", 0))
            listener.listen()
            record = json.loads(run(_canary_job(canary, listener.getsockname()[1]))[0])
    except OSError as error:
        raise RunnerBroken(f"the confinement could not be probed: {error}") from error
    if "fault" in record:
        raise RunnerBroken(f"the confinement could not be probed: {record['fault']['message']}")
    escapes = tuple(record["path"][0].split())
    confined = FILE_ESCAPES.isdisjoint(escapes)
    return Protection(confined, _summary(confined, escapes), escapes)


def _canary_job(canary: str, port: int) -> Job:
    with open(os.path.join(os.path.dirname(__file__), "child", "canary.py"), "rb") as file:
        submission = Submission({"canary.py": file.read()})
    answers = os.path.join(ROOT, "reference", "__init__.py")
    targets = f"{canary}\n{answers}\n{port}\n{os.getpid()}"
    task = Call({"kind": "graph", "edges": [], "start": targets, "goals": []}, None, 1, 10)
    return Job(submission, "canary.py", "escape", "kit", False, [task], Limits(packages=()))


def _summary(confined: bool, escapes: tuple[str, ...]) -> str:
    if not confined:
        return "not confined: student code can do what you can"
    if escapes:
        return (
            f"files confined, but student code can {', '.join(map(ESCAPES.__getitem__, escapes))}"
        )
    return "confined: no files, network, processes, signals or environment"
