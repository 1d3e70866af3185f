"""Compiles once the large files that a whole class hands in, such as a course's util.py.

Python's compiler is not safe against hostile source, so a confined child does it. That child gets
the one file and runs none of it. The grader only passes the bytecode on, to children whose own file
is the same to the byte.
"""

from __future__ import annotations

from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache

from grader.harness.request import Request
from grader.sandbox.channel import Channel, Lost, ProcessFactory
from grader.sandbox.requests import ProblemSet

SIZES = range(8 << 10, 256 << 10)
"""A smaller file compiles in less time than a child takes to start."""
USES = 10
"""A file that only one student has is seldom sent so often."""
MOST_FILES = 128
SECONDS = 2
MOST_BYTES = 2 << 20


@dataclass
class _File:
    uses: int = 0
    bytecode: bytes = b""


class Compiler:
    def __init__(self, factory: ProcessFactory) -> None:
        self._factory = factory
        self._file = lru_cache(MOST_FILES)(lambda path, source: _File())

    def with_bytecode(self, request: Request) -> Request:
        bytecode = {}
        for path, source in request.sources.items():
            if len(source) in SIZES and path.endswith(".py"):
                file = self._file(path, source)
                file.uses += 1
                if file.uses == USES:
                    file.bytecode = self._compiled(request, path)
                bytecode[path] = file.bytecode
        return request._replace(bytecode=bytecode)

    def _compiled(self, request: Request, path: str) -> bytes:
        """Empty if it fails. The student's own child will then say what is wrong."""
        alone = request._replace(
            sources={path: request.sources[path]},
            file=path,
            tasks=[],
            notebooks={},
            packages=(),
            preloaded=(),
            only_compiles=True,
        )
        with closing(Channel(self._factory.take(ProblemSet((), False)), alone)) as channel:
            channel.await_start()
            try:
                return bytes.fromhex(channel.line(SECONDS, MOST_BYTES).decode())
            except Lost:
                return b""
