"""Worker processes. One that dies costs only the task it held, and none outlives its parent.

The pool is pebble's, because the standard ones fail every waiting task when a worker is killed.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, as_completed, wait
from contextlib import AbstractContextManager, ExitStack, suppress
from dataclasses import dataclass
from typing import Any, NoReturn, TypeVar

from pebble import CONSTS, ProcessExpired, ProcessPool

from grader.messages import Message

Tag = TypeVar("Tag")
Task = TypeVar("Task")
Answer = TypeVar("Answer")
Setup = Callable[[], AbstractContextManager[Callable[[Task], Answer]]]
"""Called in each worker, for the function that does the tasks."""


@dataclass(frozen=True)
class Failure:
    cause: Message


_KILLED = Failure(Message("batch:killed"))


def available_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_all(
    setup: Setup[Task, Answer], tasks: Iterable[tuple[Tag, Task]], workers: int
) -> Generator[tuple[Tag, Answer | Failure], None, None]:
    """Answers in the order they come. Few tasks are drawn ahead of need, so memory stays flat."""
    CONSTS.sleep_unit = 0.02  # How often the pool looks up, and so how long it takes to stop.
    context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    pool = ProcessPool(workers, initializer=_Worker.start, initargs=[setup], context=context)
    running: dict[Future[Any], Tag] = {}
    try:
        for tag, task in tasks:
            if not pool.active:  # A worker was killed between tasks, which breaks the pool.
                yield tag, _KILLED
                continue
            running[pool.schedule(_Worker.do, [task])] = tag
            if len(running) >= 2 * workers:
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    yield running.pop(future), _answer(future)
        for future in as_completed(running):
            yield running[future], _answer(future)
    finally:
        pool.stop()  # type: ignore[no-untyped-call]
        pool.join()


def _answer(future: Future[Any]) -> Any:
    try:
        return future.result()
    except (ProcessExpired, BrokenExecutor):
        return _KILLED


class _Worker:
    """The state of the worker process in which this runs."""

    setup: Setup[Any, Any]
    work: Callable[[Any], Any] | None = None
    held = ExitStack()

    @classmethod
    def start(cls, setup: Setup[Any, Any]) -> None:
        cls.setup = setup
        # Ctrl-C is for the parent. Children would inherit SIG_IGN, but not a handler.
        signal.signal(signal.SIGINT, lambda *_: None)
        signal.signal(signal.SIGTERM, cls.end)
        threading.Thread(target=_end_with_parent, daemon=True).start()

    @classmethod
    def do(cls, task: object) -> object:
        try:
            # The task is unwound first, so that it stops the processes that it started.
            signal.signal(signal.SIGTERM, lambda *_: sys.exit())
            cls.work = cls.work or cls.held.enter_context(cls.setup())
            return cls.work(task)
        except SystemExit:
            return cls.end()
        except Exception as error:
            cls.work = None  # Its state is in doubt, so the next task sets up afresh.
            with suppress(Exception):  # The first error is the one to tell.
                cls.held.close()
            return Failure(Message("batch:failed", error=type(error).__name__, cause=str(error)))
        finally:
            signal.signal(signal.SIGTERM, cls.end)

    @classmethod
    def end(cls, *_: object) -> NoReturn:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        try:
            cls.held.close()
        finally:
            os._exit(1)  # With 0, the pool would wait for the task for ever.


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
