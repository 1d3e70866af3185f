"""Family trees. The goal is a lifespan in years."""

from __future__ import annotations

from typing import Any

from grader.errors import Refusal, at
from grader.problems import values
from grader.problems.values import Fields, Spec, shown


def check(fields: Fields) -> Spec:
    people: dict[str, list[Any]] = {}
    for number, entry in enumerate(values.items(values.required(fields, "people"), "people"), 1):
        with at(f"person {number}"):
            person = _person(entry)
            if people.setdefault(person[0], person) is not person:
                raise Refusal(f"{shown(person[0])} is listed twice")
    if not people:
        raise Refusal("the family has no people")
    start = values.name(fields.get("start", next(iter(people))))
    parents = [("parent", person[1]) for person in people.values() if person[1]]
    for role, name in [("start", start), *parents]:
        if name not in people:
            hint = values.nearest(name, people)
            raise Refusal(f"the {role} {shown(name)} is not in the family{hint}")
    lifespan = values.whole(values.only_goal(fields), "lifespan")
    return {"kind": "family", "people": [*people.values()], "start": start, "lifespan": lifespan}


def _person(entry: object) -> list[Any]:
    if not isinstance(entry, list | tuple) or len(entry) != 4:
        raise Refusal(f"expected [name, parent, born, died], not {shown(entry)}")
    name, parent, born, died = entry
    born = values.whole(born, "year of birth", 0, 9999)
    died = values.whole(died, "year of death", born, 9999)
    return [values.name(name), None if parent in (None, "") else values.name(parent), born, died]


def describe(spec: Spec) -> str:
    return (
        f"family tree of {len(spec['people'])} from {spec['start']}, "
        f"for someone who lived {spec['lifespan']} years"
    )
