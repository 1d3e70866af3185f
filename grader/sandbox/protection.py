"""Finds out what confinement is in force by trying it, rather than by trusting the system."""

from __future__ import annotations

import _socket
import json
import os
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from tempfile import TemporaryDirectory

from grader.broken import RunnerBroken
from grader.jobs import Call, Job, Limits
from grader.messages import Message
from grader.sandbox.launch import ROOT
from grader.submissions.model import Submission

ESCAPES = {
    name: Message(f"doctor:escape.{name}")
    for name in (
        *("read", "answers", "write", "truncate", "chmod"),
        *("network", "process", "signal", "environment"),
    )
}
FILE_ESCAPES = frozenset(["read", "answers", "write", "truncate"])


@dataclass(frozen=True)
class Protection:
    escapes: tuple[str, ...]
    """The keys of ESCAPES that worked."""

    @property
    def confined(self) -> bool:
        """Whether files are confined."""
        return FILE_ESCAPES.isdisjoint(self.escapes)

    @property
    def summary(self) -> Message:
        if not self.confined:
            return Message("doctor:not-confined")
        if self.escapes:
            return Message("doctor:files-confined", escapes=tuple(map(ESCAPES.get, self.escapes)))
        return Message("doctor:confined")


def probe(run: Callable[[Job], list[bytes]]) -> Protection:
    try:
        with TemporaryDirectory() as folder, closing(_socket.socket()) as listener:
            with open(canary := os.path.join(folder, "canary"), "w"):
                pass
            listener.bind(("127.0.0.1", 0))
            listener.listen()
            record = json.loads(run(_canary_job(canary, listener.getsockname()[1]))[0])
    except OSError as error:
        raise RunnerBroken("doctor:not-probed", cause=str(error)) from error
    if "fault" in record:
        raise RunnerBroken(
            "doctor:not-probed", cause=str(record["fault"].get("message", record["fault"]))
        )
    return Protection(tuple(record["path"][0].split()))


def _canary_job(canary: str, port: int) -> Job:
    with open(os.path.join(os.path.dirname(__file__), "child", "canary.py"), "rb") as file:
        submission = Submission({"canary.py": file.read()})
    answers = os.path.join(ROOT, "reference", "__init__.py")
    targets = f"{canary}\n{answers}\n{port}\n{os.getpid()}"
    task = Call({"kind": "graph", "edges": [], "start": targets, "goals": []}, None, 1, 10)
    return Job(submission, "canary.py", "escape", "kit", False, [task], Limits(packages=()))
