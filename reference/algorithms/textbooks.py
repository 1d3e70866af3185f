"""The textbooks and courses. Each sets the algorithms in its own way."""

from __future__ import annotations

from collections.abc import Mapping

from reference.algorithms import ALGORITHMS, Algorithm
from reference.algorithms.cs188 import CS188

CONVENTIONS: Mapping[str | None, Mapping[str, Algorithm]] = {None: ALGORITHMS, "cs188": CS188}
"""The algorithms of each, by exercise id."""
