"""Problems and searches as pictures: a layout makes a Figure, and a Figure becomes SVG."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from grader.rendering.figures.graphs import graph_figure

__all__ = ["graph_svg"]


def graph_svg(spec: Mapping[str, Any]) -> str:
    """A graph or family spec as an <svg> element. A large one is cut to the part near the start."""
    return graph_figure(spec).svg()
