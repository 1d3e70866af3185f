"""Makes users' text safe to show: no character in it can act."""

from __future__ import annotations

import re

# What a terminal obeys, XML forbids, UTF-8 cannot hold, or what hides or turns the text round it.
# Wide spaces, and the joiners that some scripts are spelled with, belong in names.
_CONTROL = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f"
    r"\ud800-\udfff\ufeff\ufff9-\ufffb\ufffe\uffff\U000e0000-\U000e007f]"
)


def visible(text: str, keep: str = "") -> str:
    """Spells out control characters, except those to keep, such as a whole page's line ends."""
    return _CONTROL.sub(lambda found: found[0] if found[0] in keep else ascii(found[0])[1:-1], text)


def printable(text: str) -> str:
    """One line for a terminal: visible, and with what CI logs obey as commands broken up."""
    # The colons of a slice such as [::-1] start no command.
    return re.sub(r"(?<=:)(?=:(?!-?\d*\]))|(?<=##)(?=\[)", " ", visible(text))
