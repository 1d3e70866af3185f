"""Makes users' text safe to show: no character in it can act."""

from __future__ import annotations

import re


def printable(text: str) -> str:
    """Control characters are spelled out, and what CI logs obey as commands is broken up."""
    if not text.isprintable():
        text = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
    return re.sub(r"(?<=:)(?=:)|(?<=##)(?=\[)", " ", text)
