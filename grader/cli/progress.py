"""A progress bar on standard error, where that is a terminal."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from threading import Lock, Timer
from time import monotonic

import typer

from grader.messages import say


@contextmanager
def progress(code: str, length: int, due: float = 0) -> Iterator[Callable[[], object]]:
    """Gives what to call after each step. The bar appears once `monotonic()` has reached `due`."""
    screen = sys.stderr if sys.stderr.isatty() else io.StringIO()
    bar = typer.progressbar(length=length, label=say(code), show_pos=True, file=screen)
    lock, shown, steps = Lock(), ExitStack(), 0
    is_shown = False

    def advance(count: int = 1, shows: bool = False) -> None:
        nonlocal steps, is_shown
        with lock:
            steps += count
            if shows:
                is_shown = shown.enter_context(bar) is not None
            if is_shown:
                bar.update(steps)
                steps = 0

    timer = Timer(due - monotonic(), advance, (0, True))
    with shown:
        timer.start()
        try:
            yield advance
        finally:
            timer.cancel()
            timer.join()
