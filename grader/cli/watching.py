"""The loop behind `grade run --watch`."""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from typing import NoReturn

import typer
from watchfiles import PythonFilter, watch

from grader.errors import Refusal
from grader.messages import say
from grader.terminal import paragraph


def keep_showing(folder: Path, show: Callable[[], int]) -> NoReturn:
    """Exits, on Ctrl-C, with the status of the last result."""
    status = None
    # The first timeout gives the first result, once the watch is set, so no save is missed.
    sources = PythonFilter(extra_extensions=[".ipynb", ".pyw", ".py.txt"])
    saves = watch(folder, watch_filter=sources, step=5, rust_timeout=50, yield_on_timeout=True)
    with suppress(KeyboardInterrupt):
        for changes in saves:
            if changes or status is None:
                status = _show_once(show)
    raise typer.Exit(status or 0)


def _show_once(show: Callable[[], int]) -> int:
    began = perf_counter()
    if sys.stdout.isatty():
        print("\x1b[2J\x1b[H", end="")
    try:
        status = show()
    except Refusal as refusal:
        print(paragraph(str(refusal)), file=sys.stderr)
        status = 2
    spent = (perf_counter() - began) * 1000
    print("\n" + say("command:watching", milliseconds=spent), file=sys.stderr, flush=True)
    return status
