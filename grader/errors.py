"""The one error that users are meant to see, with its place and its hint."""

from __future__ import annotations

import errno
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from grader.messages import Message, worded

MOST_LISTED = 12
MOST_COMPARED = 20_000
COMMON_ERRORS = (
    "EACCES", "EEXIST", "EISDIR", "ELOOP", "EMFILE", "ENAMETOOLONG", "ENOENT", "ENOSPC", "ENOTDIR",
    "EPERM", "EROFS",
)  # fmt: skip


class Refusal(Exception):
    """The input cannot be used. The message names the place and the cause; commands exit 2."""

    def __init__(self, code: str | Message, /, **arguments: object) -> None:
        self.message = code if isinstance(code, Message) else Message(code, **arguments)
        super().__init__(self.message)

    def __str__(self) -> str:
        return worded(self.message)


@contextmanager
def at(place: object) -> Iterator[None]:
    """Puts a place, such as a path or a message, in front of any refusal raised inside."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal("general:at", place=place, cause=refusal.message) from None


def cause_of(error: OSError) -> Message | str:
    """Why the system refused. Python words that only in English."""
    name = errno.errorcode.get(error.errno or 0)
    if name in COMMON_ERRORS and not getattr(error, "winerror", None):  # Windows words its own
        return Message(f"system:{name.lower()}")
    return error.strerror or str(error)


def hint(given: object, valid: Iterable[object]) -> Message:
    """The valid value that was probably meant, or else some of them."""
    from difflib import get_close_matches

    names = {str(name).casefold(): str(name) for name in valid}
    near = get_close_matches(str(given).casefold()[:100], list(names)[:MOST_COMPARED], n=1)
    if near and names[near[0]] == given:  # "1" was written where 1 is valid
        return Message("general:no-quotes")
    if near:
        return Message("general:did-you-mean", name=names[near[0]])
    if not names:
        return Message("general:none-to-choose")
    listed = list(names.values())
    more = ["..."] if listed[MOST_LISTED:] else []
    return Message("general:one-of", names=(*listed[:MOST_LISTED], *more))
