"""A plain function: one call, and what it returned."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence, Set
from copy import deepcopy
from functools import partial
from itertools import count, islice
from typing import Any

from exercises.faults import FaultKind, Faulty
from exercises.interfaces.kinds.model import ValueInterface, invoke_as, shown
from exercises.interfaces.model import Given
from exercises.message import Message

MOST_ITEMS = 100_000
DEEPEST = 30


def encoded(value: Any, items: Iterator[int] | None = None, depth: int = 0) -> object:
    """As JSON. Lists, tuples, arrays and generators are all sequences."""
    items = items or count()
    if next(items) > MOST_ITEMS or depth > DEEPEST:
        raise Faulty(FaultKind.RETURNED, Message("faults:value-too-large"))
    inner = partial(encoded, items=items, depth=depth + 1)
    if hasattr(value, "tolist"):
        value = value.tolist()
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, int):
        return {"int": hex(value)}
    if isinstance(value, Mapping):
        return {"dict": [[inner(key), inner(item)] for key, item in value.items()]}
    if isinstance(value, Set):
        return {"set": list(map(inner, value))}
    if isinstance(value, Sequence | Iterator | type({}.values())):
        return list(map(inner, value))
    if hasattr(value, "__float__"):
        return {"float": repr(float(value))}
    return {"other": type(value).__name__}


class Function(ValueInterface):
    def value(
        self, function: Any, given: Given, arguments: Mapping[str, Any], named: Mapping[str, Any]
    ) -> object:
        call = partial(function, **deepcopy(named))
        name = getattr(function, "__name__", "f")
        returned = invoke_as(call, deepcopy(arguments), name, [*arguments, *named])
        if isinstance(returned, Iterator):
            returned = list(islice(returned, MOST_ITEMS + 1))
        return {"returned": encoded(returned), "text": shown(returned)}
