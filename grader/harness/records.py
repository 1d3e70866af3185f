"""Writes a run's record as one line of JSON."""

from __future__ import annotations

import json
import re
from dataclasses import replace

from exercises.faults import Fault
from exercises.message import Message

Record = dict[str, object]
"""It is as run.schema.json has it, and holds plain values only."""
LONGEST = {"message": 400, "error": 100, "file": 300}


def as_json(record: Record) -> bytes:
    """Half a surrogate pair, which no report could hold, becomes a question mark."""
    return json.dumps(record, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


def plain(value: Fault | Message) -> dict[str, object]:
    """Makes it short, and the same in every process."""
    if isinstance(value, Message):
        return {"code": value.code, **{k: _short(str(v), 400) for k, v in value.arguments}}
    fields = {key: field for key, field in vars(value).items() if field}
    for key, field in fields.items():
        if isinstance(field, str):
            fields[key] = _short(str(field), LONGEST.get(key, 100))
        elif isinstance(field, Message):
            fields[key] = plain(field)
    return fields


def without_run(fault: Fault, file: str) -> Record:
    """Gives the record of a call of which nothing is known but its fault."""
    return {"events": [], "tested": False, "fault": plain(replace(fault, file=file))}


def _short(text: str, length: int) -> str:
    return re.sub(r" at 0x[0-9a-fA-F]+", "", text[: 4 * length])[:length]
