"""Every sentence that a user reads, from one gettext catalogue for each language.

The catalogue's source is `LANGUAGE/AREA.po`, where each msgid is a code such as `roster:no-header`.
"""

from __future__ import annotations

from functools import cache
from gettext import GNUTranslations
from pathlib import Path

from exercises.message import Message
from grader.messages.languages import language

__all__ = ["Message", "language", "say", "worded"]


def say(code: str, /, **arguments: object) -> str:
    """The sentence for a code. An argument named `count` chooses among its plural forms."""
    catalogue, count = _catalogue(language()), arguments.get("count")
    text = catalogue.ngettext(code, code, count) if type(count) is int else catalogue.gettext(code)
    if not arguments:
        return text
    return text.format_map(
        {
            name: worded(value) if isinstance(value, Message | tuple) else value
            for name, value in arguments.items()
        }
    )


def worded(value: object) -> str:
    """A message as its sentence, a tuple as a list in a sentence, and text as it is."""
    if isinstance(value, Message):
        return say(value.code, **dict(value.arguments))
    if isinstance(value, tuple):
        return say("general:comma").join(map(worded, value))
    return str(value)


@cache
def _catalogue(name: str) -> GNUTranslations:
    with Path(__file__).with_name(f"{name}.mo").open("rb") as file:
        return GNUTranslations(file)
