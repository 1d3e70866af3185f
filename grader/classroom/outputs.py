"""The results folder. Files appear whole or not at all, and only our own are replaced or removed.

A log lists each file, with its digest, before the file is put in place, and each student's marks
after their files are. So whenever a run is stopped, the next one knows what it may trust.
"""

from __future__ import annotations

import hashlib
import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO

from grader.errors import Refusal

STATE = ".grade-batch"


def is_results_folder(folder: str) -> bool:
    """Whether the folder's log was begun here. One that came in with a submission was not."""
    with suppress(OSError):
        return Path(folder, STATE, "home").read_bytes() == os.fsencode(os.path.realpath(folder))
    return False


@contextmanager
def open_outputs(folder: Path) -> Iterator[Outputs]:
    state = folder / STATE
    with _writing(folder), ExitStack() as stack:
        state.mkdir(parents=True, exist_ok=True)
        # Unbuffered: a forked worker must not inherit half a line to flush.
        log = stack.enter_context(open(state / "log", "a+b", buffering=0))
        _lock(stack.enter_context(open(state / "lock", "wb")), folder)
        (state / "home").write_bytes(os.fsencode(folder.resolve()))
        outputs = Outputs(folder, log)
        files = stack.pop_all()
    with files:
        yield outputs


class Outputs:
    def __init__(self, folder: Path, log: BinaryIO) -> None:
        self.folder = folder
        self.set_aside: list[str] = []
        """New names of files that stood in the way and were not as we had written them."""
        self._log = log
        self._digests: dict[str, tuple[str, ...]] = {}
        self._memos: dict[str, int] = {}  # Offsets in the log: the values stay on disk.
        self._current: dict[str, str] = {}
        self._live_memos: list[int] = []
        self._read_log()

    def write(self, name: str, data: bytes) -> None:
        path, digest = self.folder / name, _digest(data)
        with _writing(path):
            before = self._on_disk(name)
            if digest not in self._digests.get(name, ()):
                self._append({"file": name, "digest": digest})
                self._digests[name] = (*self._digests.get(name, ()), digest)
            if before != digest:
                if before is not None and before not in self._digests[name]:
                    self._move_aside(path)
                path.parent.mkdir(exist_ok=True)
                self._put(path, [data])
        self._current[name] = digest

    def remember(self, key: str, value: Any, names: Iterable[str]) -> None:
        """Records that the work called `key` gave this value and these files, just written."""
        files = {name: self._current[name] for name in names}
        with _writing(self.folder):
            self._live_memos.append(self._append({"key": key, "value": value, "files": files}))

    def recall(self, key: str) -> Any:
        """The value remembered by an earlier run, or None unless its files are still intact."""
        if key not in self._memos:
            return None
        with _writing(self.folder):
            memo = json.loads(self._line_at(self._memos[key]))
            if any(self._on_disk(name) != digest for name, digest in memo["files"].items()):
                return None
        self._current.update(memo["files"])
        self._live_memos.append(self._memos[key])
        return memo["value"]

    def finish(self) -> None:
        """Removes what earlier runs wrote and this one did not, and forgets it."""
        stale = self._digests.keys() - self._current.keys()
        with _writing(self.folder):
            for name in stale:
                if self._on_disk(name) in self._digests[name]:
                    (self.folder / name).unlink()
                    with suppress(OSError):
                        (self.folder / name).parent.rmdir()
            if self._memos or stale:
                self._put(self.folder / STATE / "log", self._compact_log())

    def _compact_log(self) -> Iterator[bytes]:
        for name, digest in self._current.items():
            yield _line({"file": name, "digest": digest})
        yield from map(self._line_at, self._live_memos)
        self._log.close()  # Windows cannot replace a file that is open.

    def _read_log(self) -> None:
        offset = 0
        with open(self._log.name, "rb") as lines:
            for line in lines:
                with suppress(ValueError, KeyError, TypeError):
                    self._take(json.loads(line), offset)
                offset += len(line)
        if offset:
            self._log.write(b"\n")  # The last line may have been cut short.

    def _take(self, record: dict[str, Any], offset: int) -> None:
        if "key" in record:
            self._memos[record["key"]] = offset
        elif not (Path(record["file"]).anchor or ".." in Path(record["file"]).parts):
            name = record["file"]
            self._digests[name] = (*self._digests.get(name, ()), record["digest"])

    def _append(self, record: dict[str, Any]) -> int:
        offset = self._log.seek(0, os.SEEK_END)
        line = _line(record)
        while line:
            line = line[self._log.write(line) :]
        return offset

    def _line_at(self, offset: int) -> bytes:
        with open(self._log.name, "rb") as lines:
            lines.seek(offset)
            return lines.readline().rstrip() + b"\n"

    def _on_disk(self, name: str) -> str | None:
        try:
            return _digest((self.folder / name).read_bytes())
        except FileNotFoundError:
            return None

    def _put(self, path: Path, chunks: Iterable[bytes]) -> None:
        draft = self.folder / STATE / "draft"
        try:
            with open(draft, "wb") as stream:
                stream.writelines(chunks)
            draft.replace(path)
        except OSError:
            draft.unlink(missing_ok=True)
            raise

    def _move_aside(self, path: Path) -> None:
        names = (path.with_name(f"{path.stem}.yours-{n}{path.suffix}") for n in count(1))
        spare = path.rename(next(name for name in names if not os.path.lexists(name)))
        self.set_aside.append(spare.relative_to(self.folder).as_posix())


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


def _line(record: dict[str, Any]) -> bytes:
    return json.dumps(record).encode() + b"\n"


def _lock(stream: BinaryIO, folder: Path) -> None:
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.lockf(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise Refusal(f"{folder}: another `grade batch` is writing here") from None


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(
            f"cannot write {path}: {error.strerror}. "
            "Put that right and run the same command again; it goes on where it stopped."
        ) from error
