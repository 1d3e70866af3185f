"""The function kind of exercise: calls, and the values that they should return."""

from __future__ import annotations

import ast
from collections.abc import Mapping
from dataclasses import dataclass
from math import inf
from typing import Any, ClassVar

from exercises.faults import Faulty
from exercises.interfaces.kinds.function import encoded
from grader.errors import Refusal
from grader.jobs import Call
from grader.kinds.model import Case, called
from grader.kinds.values import FUNCTION_STUB, StandIn, StandIns, Stub, ValueExercise
from grader.messages import say
from reference.check.flaws import Flaw, Judgement, Malformed
from reference.check.values import Comparison, decoded, judge_value

NO_LITERAL = (SyntaxError, ValueError, TypeError, MemoryError, RecursionError, Faulty)


Returned = tuple[object, str]
"""The value, and its text."""


@dataclass(frozen=True, eq=False, kw_only=True)
class FunctionExercise(ValueExercise[Returned]):
    kind: ClassVar[str] = "function"
    parts: ClassVar[Mapping[str, float]] = {"result": 1}
    keys: ClassVar[tuple[str, ...]] = ("parameters", "tolerance", "any_order")
    case_keys: ClassVar[tuple[str, ...]] = ("call", "expected")

    parameters: list[str] | None = None
    tolerance: float = Comparison().tolerance
    any_order: bool = False

    @property
    def comparison(self) -> Comparison:
        return Comparison(self.tolerance, self.any_order)

    def describe(self, case: Case) -> str:
        return str(case.terms["call"])

    def check(self, case: Case) -> None:
        if "call" not in case.terms:
            raise Refusal("kinds:needs-call")
        self.arguments(case)
        if (name := called(case.terms["call"])) != self.function:
            raise Refusal("kinds:other-function", name=name, function=self.function)
        expected(case)

    def arguments(self, case: Case) -> tuple[dict[str, Any], dict[str, Any]]:
        """Those given by position, under the stub's names for them, and those given by name."""
        try:
            match _parsed(case.terms["call"]):
                case ast.Call(ast.Name(), given, named) if all(each.arg for each in named):
                    values = [ast.literal_eval(each) for each in given]
                    by_name = {str(each.arg): ast.literal_eval(each.value) for each in named}
                case _:
                    raise ValueError
        except NO_LITERAL:
            raise Refusal("kinds:bad-call", call=case.terms["call"][:100]) from None
        names = self.parameters or [f"x{number}" for number in range(1, len(values) + 1)]
        if len(names) < len(values):
            raise Refusal("kinds:too-many-arguments", parameters=tuple(names))
        return dict(zip(names, values, strict=False)), by_name

    def budget(self, case: Case) -> Call:
        arguments, named = self.arguments(case)
        return self.call(case, 0, 0, arguments=arguments, named=named)

    def decode(self, case: Case, value: object) -> Returned:
        match value:
            case {"returned": returned, "text": str(text)}:
                return decoded(returned), text
        raise Malformed

    def judge(self, values: Mapping[Case, Returned]) -> dict[Case, Judgement]:
        return {
            case: judge_value(*returned, expected(case), written(case), self.comparison)
            for case, returned in values.items()
        }

    def stand_ins(self) -> StandIns:
        first = expected(self.cases[0])
        wrong: dict[Flaw, StandIn] = {
            Flaw.NO_VALUE: lambda case: (None, ""),
            Flaw.WRONG_VALUE: lambda case: (first, ""),  # it returns the stub's example every time
        }
        return StandIns([lambda case: (expected(case), "")], wrong)

    def stub_parts(self) -> Stub:
        case = self.cases[0]
        example = say("kinds:stub.function", call=self.describe(case), value=written(case))
        return Stub(FUNCTION_STUB, self._parameters(), [example])

    def _parameters(self) -> list[str]:
        """One that some call leaves out gets a default."""
        calls = [{**given, **named} for given, named in map(self.arguments, self.cases)]
        names = dict.fromkeys([*(self.parameters or ()), *(n for call in calls for n in call)])
        parameters, is_optional = [], False
        for name in names:
            is_optional |= any(name not in call for call in calls)
            parameters.append(f"{name}=None" if is_optional else name)
        return parameters


def written(case: Case) -> str:
    """The expected value as Python. Text is that already."""
    value = case.terms["expected"]
    return value.strip() if isinstance(value, str) else repr(value)


def expected(case: Case) -> object:
    text = written(case)
    try:
        return decoded(encoded(ast.literal_eval(_parsed(text))))
    except NO_LITERAL:
        raise Refusal("kinds:bad-expected", text=text[:100]) from None


class _WithInfinity(ast.NodeTransformer):
    """Python prints inf, but has no literal for it."""

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.Constant(inf) if node.id == "inf" else node


def _parsed(text: str) -> ast.expr:
    expression: ast.expr = _WithInfinity().visit(ast.parse(text.strip(), mode="eval").body)
    return expression
