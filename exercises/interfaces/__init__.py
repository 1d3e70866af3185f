"""The interfaces, by the name that an assignment gives."""

from exercises.interfaces.cs188 import CS188
from exercises.interfaces.kit import Kit
from exercises.interfaces.model import Interface

INTERFACES: dict[str, Interface] = {"kit": Kit(), "cs188": CS188()}


def interface_of(name: str) -> Interface:
    return INTERFACES[name]
