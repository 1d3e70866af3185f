"""Problems that a few numbers define: queens, subset sum, water jugs, the river crossing."""

from __future__ import annotations

from grader.errors import Refusal
from grader.problems import values
from grader.problems.values import Fields, Spec


def queens(fields: Fields) -> Spec:
    return {
        "kind": "queens",
        "size": values.whole(values.required(fields, "size"), "quantity:size", 1, 30),
    }


def subsets(fields: Fields) -> Spec:
    numbers = _numbers(fields, "numbers", "quantity:number", most=100)
    target = values.whole(values.only_goal(fields), "quantity:target")
    return {"kind": "subsets", "numbers": numbers, "target": target}


def jugs(fields: Fields) -> Spec:
    capacities = _numbers(fields, "capacities", "quantity:capacity", most=10)
    target = values.whole(values.only_goal(fields), "quantity:target")
    return {"kind": "jugs", "capacities": capacities, "target": target}


def missionaries(fields: Fields) -> Spec:
    return {
        "kind": "missionaries",
        "pairs": values.whole(fields.get("pairs", 3), "quantity:number-of-pairs", 1, 1000),
        "seats": values.whole(fields.get("seats", 2), "quantity:number-of-seats", 1, 20),
    }


def _numbers(fields: Fields, key: str, what: str, most: int) -> list[int]:
    numbers = values.items(values.required(fields, key), key)
    if not 1 <= len(numbers) <= most:
        raise Refusal("problem:how-many", most=most, field=key, found=len(numbers))
    return [values.whole(number, what, 1) for number in numbers]
