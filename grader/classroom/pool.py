"""Worker processes. One that dies costs only the task it held, and none outlives its parent.

The standard pools fail every waiting task, or hang, when a worker is killed.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterable
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

Tag = TypeVar("Tag")
Task = TypeVar("Task")
Answer = TypeVar("Answer")
Setup = Callable[[], AbstractContextManager[Callable[[Task], Answer]]]
"""Called once in each worker, for the function that does the tasks."""

_GRACE_SECONDS = 2


@dataclass(frozen=True)
class Failure:
    cause: str


def available_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_all(
    setup: Setup[Task, Answer], tasks: Iterable[tuple[Tag, Task]], workers: int
) -> Generator[tuple[Tag, Answer | Failure], None, None]:
    """Answers in the order they come. Tasks are drawn one ahead of need, so memory stays flat."""
    pending = iter(tasks)
    upcoming = next(pending, None)
    idle: list[_Worker] = []
    busy: dict[Any, tuple[_Worker, Tag]] = {}
    answered: list[tuple[Tag, Answer | Failure]] = []
    try:
        while True:
            # Workers are fed before answers are handed on, so that they do not wait for the disk.
            while upcoming and len(busy) < workers:
                worker = idle.pop() if idle else _Worker(setup)
                busy[worker.pipe] = (worker, upcoming[0])
                worker.send(upcoming[1])
                upcoming = next(pending, None)
            yield from answered
            if not busy:
                return
            answered = []
            for pipe in wait(list(busy)):
                worker, tag = busy[pipe]
                answer = worker.receive()
                del busy[pipe]
                answered.append((tag, answer))
                if isinstance(answer, Failure):
                    _stop([worker])  # Its state is in doubt, and the next student gets a new one.
                else:
                    idle.append(worker)
    finally:
        _stop([*idle, *(worker for worker, _ in busy.values())])


class _Worker:
    def __init__(self, setup: Setup[Any, Any]) -> None:
        context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(setup, theirs), daemon=True)
        self.process.start()
        theirs.close()

    def send(self, task: object) -> None:
        with suppress(OSError):  # A dead worker shows when its answer is due.
            self.pipe.send(task)

    def receive(self) -> Any:
        try:
            return self.pipe.recv()
        except (EOFError, OSError):
            return Failure("the grading process was killed")


def _stop(workers: list[_Worker]) -> None:
    for worker in workers:
        worker.process.terminate()
    for worker in workers:
        worker.process.join(_GRACE_SECONDS)
        worker.process.kill()
        worker.process.join()
        worker.pipe.close()


def _serve(setup: Setup[Any, Any], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the parent.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        with setup() as work:
            while True:
                pipe.send(work(pipe.recv()))
    except Exception as error:
        with suppress(OSError):
            pipe.send(Failure(f"{type(error).__name__}: {error}"))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
