"""Every sentence that a user reads, from one gettext catalogue for each language.

The catalogue's source is `LANGUAGE/AREA.po`, where each msgid is a code such as `roster:no-header`.
"""

from __future__ import annotations

from functools import cache, reduce
from gettext import GNUTranslations
from pathlib import Path
from typing import Any

from exercises.message import Message
from grader.messages.languages import language

__all__ = ["Message", "language"]


Text = Message | str
"""A str is the same in every language, or is in words already."""
LONGEST = 600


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


def joined(*sentences: Text | None) -> Text:
    """Makes one paragraph of sentences. Not every language puts a space between them."""
    first, *others = [sentence for sentence in sentences if sentence] or [""]
    return reduce(lambda a, b: Message("general:together", first=a, second=b), others, first)


def together(*sentences: Text | None) -> str:
    return worded(joined(*sentences))


def clipped(value: Any) -> Any:
    """Cuts short each text in a message. A student's process may have written it."""
    if isinstance(value, Message):
        return Message(value.code, **{name: clipped(each) for name, each in value.arguments})
    if isinstance(value, tuple):
        return tuple(map(clipped, value))
    return f"{value[:LONGEST]}..." if isinstance(value, str) and value[LONGEST:] else value


def has_words(message: Message) -> bool:
    """Whether the catalogue has this code, and the message has the arguments that it needs."""
    try:
        return worded(message) != message.code
    except (KeyError, ValueError):
        return False


def titled(title: str) -> str:
    """An assignment's title, translated if it is one of ours. Records keep it as it is written."""
    return translated(f"title:{title.lower().replace(',', '').replace(' ', '-')}", title)


def translated(code: str, text: str) -> str:
    """Text from an assignment, which has a translation only if it is that code's English."""
    return say(code) if _catalogue("en").gettext(code) == text else text


def codes(area: str) -> list[str]:
    """The names in an area, without the area's own."""
    keys = vars(_catalogue("en"))["_catalog"]
    return [key.partition(":")[2] for key in keys if str(key).startswith(f"{area}:")]


@cache
def _catalogue(name: str) -> GNUTranslations:
    with Path(__file__).with_name(f"{name}.mo").open("rb") as file:
        catalogue = GNUTranslations(file)
    if name != "en":  # so that a language can be tried while it is being translated
        catalogue.add_fallback(_catalogue("en"))
    return catalogue
