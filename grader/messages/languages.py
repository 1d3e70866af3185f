"""Which language is spoken: the one asked for, else the assignment's, else the system's."""

from __future__ import annotations

import locale
import os
import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

LANGUAGES = tuple(sorted(path.stem for path in Path(__file__).parent.glob("*.mo")))
# Choices are kept in the environment, which worker processes inherit on every system.
ASKED, ASSIGNMENTS = "STEPGRADE_LANG", "STEPGRADE_ASSIGNMENT_LANG"


@cache
def language() -> str:
    names = (os.environ.get(ASKED), os.environ.get(ASSIGNMENTS), _of_system())
    return next((name for name in names if name in LANGUAGES), "en")


def choose(variable: str, name: object) -> None:
    """Sets what was ASKED for, or what the ASSIGNMENTS file says."""
    os.environ[variable] = str(name) if name in LANGUAGES else ""
    language.cache_clear()


def heed_option(arguments: Sequence[str]) -> None:
    """Finds --lang before the command line is parsed, since the parser's own help needs it."""
    choose(ASSIGNMENTS, None)  # That of a program which started this one does not count.
    words = [part for argument in arguments for part in argument.split("=", 1)]
    for option, name in pairwise(words):
        if option == "--lang":
            choose(ASKED, name)


def _of_system() -> str:
    variables = ("LC_ALL", "LC_MESSAGES", "LANG")
    # Windows sets none of these, and names its locales in words.
    name = next(filter(None, map(os.environ.get, variables)), None) or locale.setlocale(
        locale.LC_CTYPE
    )
    return re.split(r"[^a-z]", name.lower().replace("chinese", "zh"))[0]
