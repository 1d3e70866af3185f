"""The interfaces, by the name that an assignment gives."""

import json
from functools import cache
from importlib import import_module

from exercises.interfaces.model import Interface

INTERFACES = {
    "kit": "kit.Kit",
    "cs188": "cs188.CS188",
    "cs50-degrees": "cs50.Degrees",
    "aima": "aima.Aima",
}
"""The module and class of each. Only the one in use is imported."""


@cache
def interface_of(name: str) -> Interface:
    """A built-in one, or else an instructor's adapter: its name is its settings, as JSON."""
    module, member = INTERFACES.get(name, "custom.Custom").split(".")
    kind = getattr(import_module(f"{__name__}.{module}"), member)
    return kind() if name in INTERFACES else kind(json.loads(name))  # type: ignore[no-any-return]
