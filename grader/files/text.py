"""The one place where bytes become text."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Sequence

from grader.errors import Refusal

# What a user states is kept in the environment, which worker processes inherit on every system.
STATED_ENCODING = "STEPGRADE_ENCODING"
STATED_DELIMITER = "STEPGRADE_DELIMITER"


def decode(data: bytes) -> str:
    """A whole file's text. Unicode stays Unicode whatever is stated, since a class sends both."""
    found = _detect(data)
    encoding = found if found.startswith("utf") else os.environ.get(STATED_ENCODING, found)
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise Refusal("files:not-in-encoding", encoding=encoding) from None
    if "\0" in text:
        raise Refusal("files:not-text")
    return text


def decode_names(names: Sequence[bytes]) -> list[str]:
    """All the names in an archive or a folder: one alone is too short to tell its encoding."""
    # A folder's name counts once, however many files it holds.
    parts = dict.fromkeys(part for name in names for part in name.split(b"/"))
    encoding = os.environ.get(STATED_ENCODING) or _detect(b"\n".join(parts))
    return [unicodedata.normalize("NFC", n.decode(encoding, "backslashreplace")) for n in names]


def _detect(data: bytes) -> str:
    # Only lines that bring a new byte are shown. Among much ASCII, or the same few marks over and
    # over, chardet takes Chinese for Western text.
    seen, telling = set(range(128)), []
    for line in data.split(b"\n"):
        if not (line.isascii() or seen.issuperset(line)):
            seen.update(line)
            telling.append(line)
    if not telling:
        return "ascii"
    import chardet

    found = chardet.detect(b"\n".join(telling), prefer_superset=True)
    return (found["encoding"] or "ascii").lower()
