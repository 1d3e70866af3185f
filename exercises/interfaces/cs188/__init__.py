"""The interface of Berkeley's CS188 search project. None of Berkeley's code is here."""

from __future__ import annotations

from collections.abc import Callable
from types import MappingProxyType
from typing import Any

from exercises.faults import FaultKind, Faulty
from exercises.interfaces.cs188 import game, util
from exercises.interfaces.cs188.problem import SearchProblem
from exercises.interfaces.model import SEQUENCES, Given, Instructions, Interface
from exercises.message import Message
from exercises.problems.base import label

HEADING = '''\
"""{instructions}
"""

import util


def nullHeuristic(state, problem=None):
    return 0
'''
STUB = '''

def {function}({parameters}):
    """{title}.

{summary}
    """
    util.raiseNotDefined()


{alias} = {function}
'''


class CS188(Interface):
    file = "search.py"
    functions = MappingProxyType(
        {
            "dfs": "depthFirstSearch",
            "bfs": "breadthFirstSearch",
            "ucs": "uniformCostSearch",
            "astar": "aStarSearch",
        }
    )
    convention = "cs188"
    no_path = "ignored"
    modules = MappingProxyType({"util": util, "game": game})
    placeholder = "raiseNotDefined"

    def arguments(self, given: Given) -> dict[str, object]:
        def heuristic(state: Any, problem: object = None) -> float:
            return given.recorder.source.heuristic(state)

        informed = {"heuristic": heuristic} if "heuristic" in given.inputs else {}
        return {"problem": SearchProblem(given.recorder), **informed}

    def answer(self, value: Any, given: Given) -> dict[str, object]:
        if value is None:
            return {"path": None}
        if not isinstance(value, SEQUENCES):
            raise Faulty(
                FaultKind.RETURNED, Message("faults:no-actions", type=type(value).__name__)
            )
        return {"answer": [label(action) for action in value]}

    def heading(self, say: Callable[..., str]) -> str:
        return HEADING.format(instructions=say("stubs:cs188"))

    def stub(self, instructions: Instructions) -> str:
        informed = ", heuristic=nullHeuristic" if "heuristic" in instructions.inputs else ""
        # searchAgents.py calls the searches by their short names.
        aliases = {function: short for short, function in self.functions.items()}
        alias = aliases.get(instructions.function, instructions.id)
        return STUB.format(parameters=f"problem{informed}", alias=alias, **instructions._asdict())
