"""What the interfaces share that send back a value, and not a search."""

from __future__ import annotations

import re
import reprlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, cast

from exercises.faults import FaultKind, Faulty
from exercises.interfaces.model import Given, Interface, invoke
from exercises.message import Message
from exercises.problems.data import Data

LONGEST = 120
_SHORT = reprlib.Repr()
vars(_SHORT).update(maxtuple=16, maxlist=16, maxset=16, maxdict=8, maxstring=60, maxother=60)


class ValueInterface(Interface):
    def call(self, function: Any, given: Given) -> dict[str, object]:
        fields = cast(Data, given.recorder.source).fields
        return {"value": self.value(function, given, **fields)}

    value: Callable[..., object]
    """Takes the function, what is given, and the case's data by name. Returns plain JSON."""


@contextmanager
def noting(given: Given, place: Callable[[], object]) -> Iterator[None]:
    """If the student's code raises, the record's one event says how far it had got."""
    given.recorder.place = place
    try:
        yield
    except Exception:
        given.recorder.events.append(str(place()))
        raise
    finally:
        given.recorder.place = given.recorder.events.__len__


def invoke_as(
    function: Any, arguments: Mapping[str, object], name: str, parameters: Sequence[str]
) -> Any:
    """Like `invoke`, where what the student must write is more than the arguments tell."""
    try:
        return invoke(function, arguments)
    except Faulty as error:
        if error.fault.kind is not FaultKind.SIGNATURE:
            raise
        message = Message("faults:signature", signature=f"def {name}({', '.join(parameters)})")
        raise Faulty(FaultKind.SIGNATURE, message, "TypeError") from None


def shown(value: object) -> str:
    return re.sub(r" at 0x[0-9a-fA-F]+", "", _SHORT.repr(value))[:LONGEST]


def number(value: Any, code: str) -> float | str:
    """For JSON, which has no infinity. `code` says what was wanted, if it is no number."""
    if type(value) is int and abs(value) < 2**53:
        return value
    if not hasattr(value, "__float__") or value != value:
        raise Faulty(FaultKind.RETURNED, Message(code, value=shown(value)))
    return float(value) if abs(value) < 1e308 else "inf" if value > 0 else "-inf"
