"""Writing a file so that it appears whole or not at all."""

from __future__ import annotations

import os
import shutil
from contextlib import suppress
from pathlib import Path


def write_atomically(path: Path, data: bytes, drafts: Path | None = None) -> None:
    """Replaces the file, or the one that it links to, and keeps its permissions.

    A process that is killed leaves its draft behind: beside the file, or in `drafts`, which must
    be on the same disk.
    """
    exists = os.path.lexists(path)
    target = os.path.realpath(path) if exists else os.fspath(path)
    draft = os.path.join(drafts or os.path.dirname(target), f".{os.urandom(6).hex()}.draft")
    try:
        Path(draft).write_bytes(data)
        if exists:
            with suppress(OSError):  # Its disk may have no permissions.
                shutil.copymode(target, draft)
        os.replace(draft, target)
    except BaseException:
        Path(draft).unlink(missing_ok=True)
        raise
