"""Family trees. The goal is a lifespan in years."""

from __future__ import annotations

from typing import Any

from grader.errors import Refusal, at, hint
from grader.messages import Message, Text
from grader.problems import values
from grader.problems.values import Fields, Spec, shown


def check(fields: Fields) -> Spec:
    people: dict[str, list[Any]] = {}
    for number, entry in enumerate(values.items(values.required(fields, "people"), "people"), 1):
        with at(Message("problem:family.person", number=number)):
            person = _person(entry)
            if people.setdefault(person[0], person) is not person:
                raise Refusal("problem:family.listed-twice", name=shown(person[0]))
    if not people:
        raise Refusal("problem:family.empty")
    start = values.name(fields.get("start", next(iter(people))))
    parents = [("quantity:parent", person[1]) for person in people.values() if person[1]]
    for role, name in [("quantity:start", start), *parents]:
        if name not in people:
            raise Refusal(
                "problem:family.stranger",
                what=Message(role),
                name=shown(name),
                hint=hint(name, people),
            )
    lifespan = values.whole(values.only_goal(fields), "quantity:lifespan")
    return {"kind": "family", "people": [*people.values()], "start": start, "lifespan": lifespan}


def _person(entry: object) -> list[Any]:
    if not isinstance(entry, list | tuple) or len(entry) != 4:
        raise Refusal("problem:family.bad-person", value=shown(entry))
    name, parent, born, died = entry
    born = values.whole(born, "quantity:year-of-birth", 0, 9999)
    died = values.whole(died, "quantity:year-of-death", born, 9999)
    return [values.name(name), None if parent in (None, "") else values.name(parent), born, died]


def describe(spec: Spec) -> Text:
    return Message(
        "problem:describe.family",
        people=len(spec["people"]),
        start=spec["start"],
        lifespan=spec["lifespan"],
    )
