"""Compiles each language's .po files into the one catalogue that the grader reads."""

import io
from datetime import datetime, timezone
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import escape, read_po

MESSAGES = Path(__file__).resolve().parent.parent / "grader" / "messages"
DATE = datetime(2000, 1, 1, tzinfo=timezone.utc)
"""Fixed, so that the same sentences give the same bytes."""


def languages() -> list[str]:
    return sorted(p.name for p in MESSAGES.iterdir() if p.is_dir() and p.name[0].isalpha())


def read_entries(*paths: Path) -> dict[str, Message]:
    """By code."""
    entries = {}
    for path in paths:
        with path.open("rb") as file:
            area = read_po(file, path.parent.name, charset="utf-8", abort_invalid=True)
        entries |= {e.id[0] if e.pluralizable else e.id: e for e in area if e.id}
    return entries


def entries_of(language: str) -> dict[str, Message]:
    return read_entries(*sorted((MESSAGES / language).glob("*.po")))


def forms(entry: Message) -> tuple[str, ...]:
    """One, or one for each plural."""
    return tuple(entry.string) if entry.pluralizable else (entry.string,)


def quotation(english: Message) -> list[str]:
    """The comment by which a translation records what it was made from."""
    return [" ".join(map(escape, forms(english)))]


def is_current(entry: Message, english: Message) -> bool:
    is_same = entry.id == english.id and entry.auto_comments == quotation(english)
    return is_same and all(forms(entry)) and not entry.fuzzy


def catalogue(language: str) -> Catalog:
    """Without what is missing or stale, for which the grader falls back on English."""
    whole = Catalog(language, creation_date=DATE, revision_date=DATE, fuzzy=False)
    english = entries_of("en")
    for code, entry in entries_of(language).items():
        if language == "en" or (code in english and is_current(entry, english[code])):
            whole.add(entry.id, entry.string)
    return whole


def compiled(language: str) -> bytes:
    data = io.BytesIO()
    write_mo(data, catalogue(language))
    return data.getvalue()


if __name__ == "__main__":
    for each in languages():
        (MESSAGES / f"{each}.mo").write_bytes(compiled(each))
