"""One row per kind of problem: its fields, its check, and how it is written down."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from grader.errors import Refusal
from grader.messages import Message, Text
from grader.problems import (
    andor,
    classes,
    classics,
    families,
    graphs,
    inline,
    mazes,
    pacman,
    puzzles,
    shapes,
    typed,
)
from grader.problems.abridging import abridged
from grader.problems.values import Fields, Spec


@dataclass(frozen=True)
class Kind:
    check: Callable[[Fields], Spec]
    describe: Callable[[Spec], Text]
    keys: tuple[str, ...]
    """The fields that `check` reads."""
    parse: Callable[[str], Fields] | None = None
    """Reads the short form: what follows `kind:`."""
    notation: Callable[[Spec], str | None] = lambda spec: None
    """Writes it."""
    goal_key: str = "goal"
    """Another name for the field `goals`."""


def _parts(example: str, *keys: str) -> Callable[[str], Fields]:
    def parse(text: str) -> Fields:
        parts = re.split("[:：]", text) if text.strip() else []
        if len(parts) > len(keys):
            raise Refusal("problem:too-many-parts", example=example)
        return dict(zip(keys, parts, strict=False))

    return parse


def _filled(template: str) -> Callable[[Spec], str]:
    return lambda spec: template.format_map(_texts(spec))


def _described(code: str) -> Callable[[Spec], Text]:
    return lambda spec: Message(code, **_texts(spec))


def _texts(spec: Spec) -> Spec:
    return {key: ",".join(map(str, v)) if isinstance(v, list) else v for key, v in spec.items()}


KINDS = {
    "graph": Kind(
        lambda fields: graphs.check(shapes.with_edges(fields)),
        inline.describe,
        (*shapes.SHAPES, *graphs.SETTINGS),
        inline.parse,
        inline.notation,
    ),
    "typed": Kind(typed.check, typed.describe, typed.KEYS, inline.parse, inline.notation),
    "puzzle": Kind(
        puzzles.check,
        puzzles.describe,
        ("start", "goals", "width"),
        _parts("puzzle:283104765:123804765", "start", "goals", "width"),
        puzzles.notation,
    ),
    "maze": Kind(
        mazes.check, mazes.describe, ("rows", "start", "goals"), mazes.parse, mazes.notation
    ),
    "weighted-maze": Kind(
        pacman.check_weighted,
        pacman.describe_weighted,
        ("rows", "start", "goals", "base", "axis"),
    ),
    **{
        name: Kind(
            partial(pacman.check, name), pacman.describe, ("rows",), mazes.parse, pacman.notation
        )
        for name in pacman.KINDS
    },
    "and-or": Kind(
        andor.check,
        partial(abridged, andor.notation),
        ("edges", "adjacency", "start", "goals", "ands", "typed"),
        andor.parse,
        andor.notation,
        goal_key="terminals",
    ),
    "python": Kind(classes.check, _described("problem:describe.python"), ("source", "name")),
    "family": Kind(
        families.check, families.describe, ("people", "start", "goals"), goal_key="lifespan"
    ),
    "queens": Kind(
        classics.queens,
        _described("problem:describe.queens"),
        ("size",),
        _parts("queens:4", "size"),
        _filled("{size}"),
    ),
    "subsets": Kind(
        classics.subsets,
        _described("problem:describe.subsets"),
        ("numbers", "goals"),
        _parts("subsets:3,5,6:8", "numbers", "goals"),
        _filled("{numbers}:{target}"),
        goal_key="target",
    ),
    "jugs": Kind(
        classics.jugs,
        _described("problem:describe.jugs"),
        ("capacities", "goals"),
        _parts("jugs:4,3:2", "capacities", "goals"),
        _filled("{capacities}:{target}"),
        goal_key="target",
    ),
    "missionaries": Kind(
        classics.missionaries,
        _described("problem:describe.missionaries"),
        ("pairs", "seats"),
        _parts("missionaries:3:2", "pairs", "seats"),
        _filled("{pairs}:{seats}"),
    ),
}
