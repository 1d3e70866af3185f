"""Lines between shapes, as SVG paths. A point is a complex number."""

from __future__ import annotations

from collections.abc import Sequence

from grader.rendering.figures.figure import Shape, Stroke

HEAD = 9
BEND = 14


def spot(point: complex) -> str:
    return f"{point.real:.1f} {point.imag:.1f}"


def centre(shape: Shape) -> complex:
    return complex(shape.box.x, shape.box.y)


def rim(shape: Shape, towards: complex) -> complex:
    """Where a line from the centre leaves the shape."""
    ring = 4 * shape.is_goal
    box, radius = shape.box.grown(ring), shape.radius + ring
    way = _unit(towards - centre(shape))
    inside, outside = 0.0, box.width + box.height
    while outside - inside > 0.1:
        point = way * (middle := (inside + outside) / 2)
        x = max(0, abs(point.real) - box.width / 2 + radius)
        y = max(0, abs(point.imag) - box.height / 2 + radius)
        inside, outside = (middle, outside) if abs(complex(x, y)) <= radius else (inside, middle)
    return centre(shape) + way * outside


def line(points: Sequence[complex], is_arrow: bool) -> tuple[Stroke, ...]:
    """Through the points, with the corners rounded."""
    *rest, tip = points
    way = _unit(tip - rest[-1])
    points = [*rest, tip - way * (HEAD - 2) * is_arrow]
    path = f"M{spot(points[0])}"
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        reach = min(BEND, abs(before - corner) / 2, abs(after - corner) / 2)
        enter, leave = (corner + _unit(end - corner) * reach for end in (before, after))
        path += f"L{spot(enter)}Q{spot(corner)} {spot(leave)}"
    stroke = Stroke("line", f"{path}L{spot(points[-1])}")
    if not is_arrow:
        return (stroke,)
    left, right = (tip - way * HEAD * (1 + side) for side in (0.42j, -0.42j))
    return stroke, Stroke("head", f"M{spot(tip)}L{spot(left)}L{spot(right)}z")


def _unit(vector: complex) -> complex:
    return vector / abs(vector)
