"""Brings each translation into step with the English, and lists what is left to translate."""

from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import write_po

from scripts.compile_messages import (
    MESSAGES,
    forms,
    is_current,
    languages,
    quotation,
    read_entries,
)


def update(folder: Path, english: Path) -> list[str]:
    """Adds new entries, drops unused ones and marks changed ones fuzzy. Returns those to do."""
    old, to_do = read_entries(*folder.glob("*.po")), []
    for path in folder.glob("*.po"):
        if not (english / path.name).exists():
            path.unlink()
    for path in sorted(english.glob("*.po")):
        area = Catalog(folder.name)
        for code, source in read_entries(path).items():
            area[source.id] = entry = _carried_over(old.get(code), source, area.num_plurals)
            if not is_current(entry, source):
                to_do.append(code)
        with (folder / path.name).open("wb") as file:
            write_po(file, area, width=10_000, omit_header=True)
    return to_do


def _carried_over(old: Message | None, source: Message, plurals: int) -> Message:
    texts = forms(old) if old else ("",)
    entry = Message(
        source.id,
        (texts * plurals)[:plurals] if source.pluralizable else texts[0],
        auto_comments=quotation(source),
        user_comments=old.user_comments if old else (),
    )
    entry.flags = {"fuzzy"} if old and any(texts) and not is_current(old, source) else set()
    return entry


if __name__ == "__main__":
    for language in languages():
        if language != "en":
            for each in update(MESSAGES / language, MESSAGES / "en"):
                print(f"{language}: translate {each}")
