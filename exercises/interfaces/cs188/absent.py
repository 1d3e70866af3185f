"""What the stand-in modules do about the project's names that a search has no need of."""

from __future__ import annotations

from collections.abc import Callable
from typing import NoReturn

from exercises.faults import FaultKind, Faulty
from exercises.message import Message


class NotSupplied(Faulty, AttributeError):
    """To `hasattr` and to an import, the name is simply not there."""


def absent_from(module: str) -> Callable[[str], NoReturn]:
    """A module's `__getattr__`."""

    def find(name: str) -> NoReturn:
        raise NotSupplied(
            FaultKind.EXCEPTION, Message("faults:not-supplied", module=module, name=name)
        )

    return find
