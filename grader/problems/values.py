"""Names and numbers as people type them, and refusals that say where they stand."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

from grader.errors import Refusal

Spec = dict[str, Any]
Fields = Mapping[str, Any]
"""What a spec is made from: the same keys, not yet checked."""

MAX_NAME = 100
MAX_COST = 10**12
NUMBER = re.compile(r"[+-]?(?:\d{1,30}(?:\.\d{0,30})?|\.\d{1,30})(?:[eE][+-]?\d{1,3})?")
COMMAS = re.compile(r"[\s,，、]+")


def shown(value: object) -> str:
    """A value, short and without control characters, to quote in a message."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def nearest(word: str, choices: Iterable[str]) -> str:
    """The end of a message: the choice that was probably meant, or else some of them."""
    from difflib import get_close_matches

    folded = {choice.casefold(): choice for choice in choices}
    names = list(folded)
    close = [word.casefold()] if word.casefold() in folded else []
    close = close or get_close_matches(word.casefold()[:MAX_NAME], names[:20_000], 1)
    if close:
        return f"; did you mean {shown(folded[close[0]])}?"
    some = ", ".join(folded[name] for name in names[:10])
    return f"; choose from {some}{', ...' if len(names) > 10 else ''}" if some else ""


def name(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise Refusal(f"{shown(value)} is not a name")
    text = unicodedata.normalize("NFC", " ".join(str(value).split()))
    if not text:
        raise Refusal("a name is missing")
    if len(text) > MAX_NAME:
        raise Refusal(f"the name {shown(text)} is longer than {MAX_NAME} characters")
    if not text.isprintable():
        raise Refusal(f"the name {shown(text)} holds a control or invisible character")
    return text


def cost(value: object, what: str = "cost") -> float:
    """A number that is zero or more. Whole numbers come back as ints."""
    number = value
    if isinstance(value, str):
        text = unicodedata.normalize("NFKC", value).strip().replace("−", "-")
        number = float(text) if NUMBER.fullmatch(text) else None
    if isinstance(number, bool) or not isinstance(number, int | float) or number != number:
        raise Refusal(f"the {what} {shown(value)} is not a number")
    if number < 0:
        raise Refusal(f"the {what} {shown(value)} is negative; it must be zero or more")
    if number > MAX_COST:
        raise Refusal(f"the {what} {shown(value)} is above the limit of {MAX_COST:,}")
    return int(number) if number == int(number) else float(number)


def whole(value: object, what: str, least: int = 0, most: int = MAX_COST) -> int:
    number = cost(value, what)
    if not isinstance(number, int) or not least <= number <= most:
        raise Refusal(f"the {what} {shown(value)} must be a whole number from {least} to {most:,}")
    return number


def items(value: object, what: str) -> list[Any]:
    """A list, or text that holds one between commas or spaces."""
    if isinstance(value, str):
        return [item for item in COMMAS.split(value) if item]
    if not isinstance(value, list | tuple):
        raise Refusal(f"{what} must be a list, not {shown(value)}")
    return list(value)


def goals_of(fields: Fields) -> list[Any]:
    goals = fields.get("goals", [])
    return list(goals) if isinstance(goals, list | tuple) else [goals]


def only_goal(fields: Fields) -> Any:
    goals = goals_of(fields)
    if len(goals) != 1:
        raise Refusal(f"this problem takes one goal, and has {len(goals)}")
    return goals[0]


def required(fields: Fields, key: str) -> Any:
    if key not in fields:
        raise Refusal(f"{key!r} is missing")
    return fields[key]
