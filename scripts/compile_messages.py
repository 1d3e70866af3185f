"""Compiles each language's .po files into the one catalogue that the grader reads."""

import io
from datetime import datetime, timezone
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

MESSAGES = Path(__file__).resolve().parent.parent / "grader" / "messages"
DATE = datetime(2000, 1, 1, tzinfo=timezone.utc)
"""Fixed, so that the same sentences give the same bytes."""


def languages() -> list[str]:
    return sorted({path.parent.name for path in MESSAGES.glob("*/*.po")})


def catalogue(language: str) -> Catalog:
    whole = Catalog(language, creation_date=DATE, revision_date=DATE, fuzzy=False)
    for path in sorted((MESSAGES / language).glob("*.po")):
        with path.open("rb") as file:
            for entry in read_po(file, language, charset="utf-8", abort_invalid=True):
                if entry.id:
                    whole.add(entry.id, entry.string)
    return whole


def compiled(language: str) -> bytes:
    data = io.BytesIO()
    write_mo(data, catalogue(language))
    return data.getvalue()


if __name__ == "__main__":
    for each in languages():
        (MESSAGES / f"{each}.mo").write_bytes(compiled(each))
