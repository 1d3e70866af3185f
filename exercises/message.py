"""Something to tell a user, as a code and its arguments. `grader.messages` has the words."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NoReturn


@dataclass(frozen=True, init=False)
class Message:
    """An argument is text, a number, another message, or a tuple of these, which is listed."""

    code: str
    arguments: tuple[tuple[str, object], ...]

    def __init__(self, code: str, /, **arguments: object) -> None:
        vars(self).update(code=code, arguments=tuple(arguments.items()))

    def __str__(self) -> NoReturn:
        raise TypeError(f"{self.code} has no words until it is given to `worded`")
