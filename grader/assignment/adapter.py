"""An assignment's `adapter` table. Its code is only read here: it runs where student code does."""

from __future__ import annotations

import json
from collections.abc import Mapping
from pathlib import Path, PurePath
from typing import Any

from exercises.interfaces import INTERFACES
from grader.errors import Refusal, at
from grader.files.sheets import read_bytes
from grader.files.text import decode


def read_adapter(document: Mapping[str, Any], base: Path) -> str:
    """The name by which `interface_of` knows it."""
    if "interface" in document:
        raise Refusal("adapter:and-interface")
    settings = dict(document["adapter"])
    if "starter" in settings and "\n" not in settings["starter"]:
        settings.setdefault("file", PurePath(settings["starter"]).name)
    for key in settings.keys() & {"code", "starter"}:
        settings[key] = _text(settings[key], base)
    if isinstance(modules := settings.get("modules"), list):
        settings["modules"] = {PurePath(file).name: _text(file, base) for file in modules}
    return json.dumps(settings)


def interface_table(name: str) -> dict[str, Any]:
    """The keys that choose this interface, with no need of other files."""
    return {"interface": name} if name in INTERFACES else {"adapter": json.loads(name)}


def _text(value: str, base: Path) -> str:
    """A value of several lines is the text itself. Any other names a file."""
    if "\n" in value:
        return value
    with at(f"adapter: {value}"):
        if not value.endswith(".py"):
            raise Refusal("adapter:not-python")
        return decode(read_bytes(base / value)).rstrip() + "\n"
