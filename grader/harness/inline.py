"""A module whose code the student wrote into the graded file, as a handout's notebook has it."""

from __future__ import annotations

from types import ModuleType
from typing import Any


class InlineModule(ModuleType):
    """Its attributes are that file's globals."""

    def __init__(self, name: str, namespace: dict[str, Any]) -> None:
        super().__init__(name)
        self._namespace = namespace
        self._displaced: Any = namespace.get(name)

    def __getattr__(self, name: str) -> Any:
        if name not in self._namespace:
            raise AttributeError(name)
        return self._namespace[name]

    def __call__(self, *arguments: object, **named: object) -> Any:
        """`import search` takes the name from any helper called `search`, which must still work."""
        return self._displaced(*arguments, **named)
