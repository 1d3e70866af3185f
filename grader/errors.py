"""The one error that users are meant to see, with its place and its hint."""

from __future__ import annotations

# This is imported before the worker starts, so it imports nothing that the runner does not.
from contextlib import contextmanager

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator


class Refusal(Exception):
    """The input cannot be used. The message names the place and the cause; commands exit 2."""


@contextmanager
def at(place: object) -> Iterator[None]:
    """Put a place in front of any refusal raised inside."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from None


def choices(given: object, valid: Iterable[object]) -> str:
    from difflib import get_close_matches

    names = [str(name) for name in valid]
    near = get_close_matches(str(given).lower(), names, n=1)
    if near == [given]:
        return "leave out the quotes"
    return f"did you mean {near[0]!r}?" if near else f"use one of: {', '.join(names)}"
