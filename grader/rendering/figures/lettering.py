"""How much room words take. No font is at hand, so the widths err on the wide side."""

from __future__ import annotations

from unicodedata import east_asian_width

from wcwidth import wrap

from grader.files.controls import visible

SIZE = 15
SMALL = 13
LINE = 18
COLUMNS = 16
MOST_LINES = 3


def width_of(words: str, size: float = SIZE) -> float:
    return size * sum(map(_ems, words))


def _ems(letter: str) -> float:
    if not letter.isascii():
        return 1.25 if east_asian_width(letter) == "W" and not letter.isalpha() else 1.02
    if letter in "MWmw@%":
        return 1.02
    if letter in " .,:;'!()[]/ijlftrI":
        return 0.36
    return 0.78 if letter.isupper() or letter == "&" else 0.6


def folded(name: str, most: int = MOST_LINES) -> list[str]:
    """A name on a few short lines. One that is longer still loses its middle."""
    if len(name) > 2 * COLUMNS * most:
        name = f"{name[: COLUMNS * most]} {name[-COLUMNS:]}"
    name = visible(name)
    lines = ([name] if 2 * len(name) <= COLUMNS else wrap(name, COLUMNS)) or [""]
    if most == 1 < len(lines):
        return [f"{lines[0]}…"]
    return lines if len(lines) <= most else [*lines[: most - 1], f"…{lines[-1]}"]
