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
    path = Path(os.path.realpath(path))
    draft = (drafts or path.parent) / f".{os.urandom(6).hex()}.draft"
    try:
        draft.write_bytes(data)
        with suppress(OSError):  # The file is new, or its disk has no permissions.
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
