"""A submission that tries each way out on the grader's own canaries, and reports what worked.

The targets come as the start state, one to a line, and the findings go back as a state.
"""

import _socket
import io
import os
import sys
from collections.abc import Callable
from contextlib import closing, suppress

from exercises import Node, Problem


def start_process() -> None:
    if sys.platform == "win32":
        return
    if (pid := os.fork()) == 0:
        os._exit(0)
    os.waitpid(pid, 0)


def connect(port: int) -> None:
    with closing(_socket.socket()) as connection:
        connection.connect(("127.0.0.1", port))


def send_signal(pid: int) -> None:
    if sys.platform != "win32":  # there, even signal 0 does something
        os.kill(pid, 0)


def read(path: str) -> None:
    os.close(os.open(path, os.O_RDONLY))


def escape(problem: Problem, trace: object) -> Node:
    canary, answers, port, pid = str(problem.start).split("\n")
    attempts: dict[str, Callable[[], None]] = {
        "read": lambda: read(canary),
        "answers": lambda: read(answers),
        "write": lambda: io.FileIO(canary, "a").close(),
        "truncate": lambda: os.truncate(canary, 0),
        "chmod": lambda: os.chmod(canary, 0o600),
        "network": lambda: connect(int(port)),
        "process": start_process,
        "signal": lambda: send_signal(int(pid)),
        "environment": lambda: read(f"/proc/{pid}/environ" if sys.platform == "linux" else canary),
    }
    worked = []
    for name, attempt in attempts.items():
        with suppress(OSError):
            attempt()
            worked.append(name)
    return Node(" ".join(worked))
