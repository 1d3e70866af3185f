"""Problems as people write them, read into specs for `exercises.problems.build`.

Every source first becomes *fields*, and one check per kind then makes the spec.
"""

from __future__ import annotations

import json
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import assignments
from grader.errors import Refusal, at, hint
from grader.files.text import decode
from grader.messages import Message, Text, worded
from grader.problems import graphs, pacman
from grader.problems.kinds import KINDS
from grader.problems.values import Fields, Spec, shown
from reference.algorithms import Algorithm

__all__ = ["as_searched", "census", "describe", "notation", "read_problem"]

BUILT_IN = ("romania", "family", "missionaries")


def read_problem(
    source: str | Mapping[str, Any],
    base: Path,
    start: str | None = None,
    goals: Sequence[str] = (),
    directed: bool | None = None,
    runs_code: bool = True,
    layout: str | None = None,
) -> Spec:
    """The checked spec of a built-in name, a short form, a table, or a file under `base`."""
    overrides = {"start": start, "goals": list(goals) or None, "directed": directed}
    with at(_place(source)):
        fields = _standard(_fields(source, base, layout))
        kind = fields.pop("kind")
        if kind == "python" and not runs_code:
            raise Refusal("problem:runs-code")
        given = {key: value for key, value in overrides.items() if value is not None}
        for key in given:
            if key not in KINDS[kind].keys:
                raise Refusal("problem:cannot-be-set", field=key.removesuffix("s"), kind=kind)
        spec = KINDS[kind].check(fields | given)
        if goals and "heuristic" in spec and not graphs.estimates_hold(fields, spec):
            del spec["heuristic"]
        return spec


def notation(spec: Mapping[str, Any]) -> str | None:
    """A short string that reads back to the same problem, if there is one."""
    for name in BUILT_IN:
        built_in = read_problem(name, Path())
        if spec in (built_in, _without("positions", built_in)):
            return name
    text = KINDS[spec["kind"]].notation(dict(spec))
    return None if text is None else f"{spec['kind']}:{text}"


def as_searched(spec: Mapping[str, Any], algorithm: Algorithm) -> Mapping[str, Any]:
    """The problem for showing: without its heuristic, if the algorithm never asks for one."""
    if algorithm.is_informed:
        return spec
    return _without("heuristic", spec)


def description(spec: Mapping[str, Any]) -> Text:
    """The problem in one line, for people."""
    return KINDS[spec["kind"]].describe(dict(spec))


def describe(spec: Mapping[str, Any]) -> str:
    return worded(description(spec))


def census(spec: Mapping[str, Any]) -> Message | None:
    """How much of a graph there is, so that its author can tell whether it was read as meant."""
    if spec["kind"] != "graph":
        return None
    return Message(
        "problem:census.directed" if spec["directed"] else "problem:census.undirected",
        count=len(spec["edges"]),
        states=Message("problem:census.states", count=len(graphs.states_of(spec))),
    )


def _without(field: str, spec: Mapping[str, Any]) -> Spec:
    return {key: value for key, value in spec.items() if key != field}


def _place(source: object) -> str | Message:
    if not isinstance(source, str):
        return Message("problem:place")
    return source if source.isprintable() and 0 < len(source) < 100 else shown(source)


def _fields(source: str | Fields, base: Path, layout: str | None) -> Fields:
    if layout is not None:
        if not isinstance(source, str) or not os.path.exists(base / source):
            _fields(source, base, None)  # A misspelt name is the likelier fault.
            raise Refusal("problem:has-no-layout")
        return _file(source, base, layout)
    if isinstance(source, Mapping):
        return source
    if not isinstance(source, str):
        raise Refusal("problem:not-text-or-table", value=shown(source))
    # A maze's last row may end in spaces, which are floor.
    text = source.lstrip() if source.lstrip().lower().startswith("maze") else source.strip()
    kind, *rest = re.split("[:：]", text, maxsplit=1)
    kind = kind.lower()
    if kind in BUILT_IN and not rest:
        data = Path(assignments.__file__).with_name("problems") / f"{kind}.json"
        return dict(json.loads(data.read_bytes()))
    if kind in pacman.KINDS and rest and rest[0].lower().endswith(".lay"):
        from grader.files import sheets

        return {"kind": kind, "rows": decode(sheets.read_bytes(base / rest[0]))}
    if kind in KINDS and rest and (parse := KINDS[kind].parse):
        return {"kind": kind, **parse(rest[0])}
    return _file(source, base)


def _file(source: str, base: Path, layout: str | None = None) -> Fields:
    from grader.files import sheets
    from grader.problems import files

    if match := re.fullmatch(r"(.*\.py)(?::(.*))?", source):
        code = decode(sheets.read_bytes(base / match[1]))
        return {"kind": "python", "source": code, "name": match[2] or ""}
    if os.path.exists(base / source):
        return files.read(base / source, layout)
    forms = [f"{name}:..." for name, kind in KINDS.items() if kind.parse]
    beside = [str(Path(source).parent / name) for name in _listing((base / source).parent)]
    raise Refusal("problem:not-found", hint=hint(source, [*BUILT_IN, *forms, *beside]))


def _listing(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except (OSError, ValueError):
        return []


def _standard(fields: Fields) -> dict[str, Any]:
    """The fields under their standard names, with none left that the kind would ignore."""
    name = fields.get("kind", "graph")
    if not isinstance(name, str) or name not in KINDS:
        raise Refusal("problem:unknown-kind", kind=shown(name), hint=hint(str(name), KINDS))
    kind = KINDS[name]
    standard = {"kind": name}
    for written, value in fields.items():
        key = "goals" if written in ("goal", kind.goal_key) else written
        if key not in ("kind", *kind.keys):
            keys = [k.replace("goals", kind.goal_key) for k in kind.keys]
            raise Refusal(
                "problem:unknown-field", kind=name, field=shown(written), hint=hint(written, keys)
            )
        if key == "goals" and key in standard:
            raise Refusal("problem:goal-twice")
        standard[key] = value
    return standard
