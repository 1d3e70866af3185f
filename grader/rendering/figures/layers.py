"""A layered layout. Each edge has a slot in every row it crosses, so nothing is drawn over.

Even rows hold nodes; odd rows hold the labels of edges. *Across* runs within a row, *along* from
one row to the next.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, combinations, pairwise

GAP = 20
CLEARANCE = 17
SWEEPS = 6
SETTLINGS = 30


@dataclass(eq=False)
class Slot:
    row: int
    before: float = 0
    after: float = 0
    """The room it takes across, on each side of its centre."""
    depth: float = 0
    across: float = 0
    along: float = 0
    above: list[Slot] = field(default_factory=list)
    below: list[Slot] = field(default_factory=list)


def route(source: Slot, target: Slot) -> list[Slot]:
    """Join two slots through new ones, and return them all, from source to target."""
    step = 1 if source.row < target.row else -1
    slots = [source, *map(Slot, range(source.row + step, target.row, step)), target]
    for upper, lower in pairwise(slots[::step]):
        upper.below.append(lower)
        lower.above.append(upper)
    return slots


def arrange(slots: Sequence[Slot]) -> None:
    rows: list[list[Slot]] = [[] for _ in range(max(slot.row for slot in slots) + 1)]
    for slot in slots:
        rows[slot.row].append(slot)
    rows = _untangled(rows)
    for turn in range(SETTLINGS):
        for row in rows[:: -1 if turn % 2 else 1]:
            _settle(row)
    for upper, lower in pairwise(rows):
        along = upper[0].along + _distance(upper, lower)
        for slot in lower:
            slot.along = along


def _untangled(rows: list[list[Slot]]) -> list[list[Slot]]:
    """Sort each row by its neighbours' places, down and up, and keep the best order seen."""
    place = {slot: n - len(row) / 2 for row in rows for n, slot in enumerate(row)}
    tries = []
    for sweep in range(SWEEPS):
        is_down = sweep % 2 == 0
        for row in rows[:: 1 if is_down else -1]:
            pulls = {slot: (slot.above if is_down else slot.below) or [slot] for slot in row}
            means = {slot: sum(map(place.__getitem__, by)) / len(by) for slot, by in pulls.items()}
            # Turning ties round now and then gets out of a rut.
            turned = row[:: -1 if sweep in (2, 3) else 1]
            row[:] = sorted(turned, key=means.__getitem__)
            place.update((slot, n - len(row) / 2) for n, slot in enumerate(row))
        crossings = sum(_crossings(row, place) for row in rows)
        tries.append((crossings, sweep, [row[:] for row in rows]))
        if not crossings:
            break
    return min(tries)[2]


def _crossings(row: list[Slot], place: dict[Slot, float]) -> int:
    lines = [(place[slot], place[lower]) for slot in row for lower in slot.below]
    return sum((a - c) * (b - d) < 0 for (a, b), (c, d) in combinations(lines, 2))


def _settle(row: list[Slot]) -> None:
    """Move each slot as near to its neighbours as order and room allow (isotonic regression)."""
    offsets = [0, *accumulate(a.after + GAP + b.before for a, b in pairwise(row))]
    blocks: list[tuple[float, int, int]] = []
    for slot, offset in zip(row, offsets, strict=True):
        pulls = slot.above + slot.below or [slot]
        total, weight, count = sum(other.across - offset for other in pulls), len(pulls), 1
        while blocks and blocks[-1][0] / blocks[-1][1] > total / weight:
            last = blocks.pop()
            total, weight, count = total + last[0], weight + last[1], count + last[2]
        blocks.append((total, weight, count))
    shifts = [total / weight for total, weight, count in blocks for _ in range(count)]
    for slot, offset, shift in zip(row, offsets, shifts, strict=True):
        slot.across = offset + shift


def _distance(upper: list[Slot], lower: list[Slot]) -> float:
    """Far enough that a slanting edge has left its row before it reaches the slot beside it."""
    high, low = (max(slot.depth for slot in row) / 2 for row in (upper, lower))
    needs = [high + low + CLEARANCE]
    for slot in upper:
        for other in slot.below:
            run = abs(slot.across - other.across)
            needs.append(run * 0.3)
            needs += [_clearing(slot, other, upper), _clearing(other, slot, lower)]
    return max(needs)


def _clearing(slot: Slot, other: Slot, row: list[Slot]) -> float:
    run = other.across - slot.across
    needs = [0.0]
    for beside in row:
        apart = beside.across - slot.across
        if beside.depth and apart * run > 0:
            free = abs(apart) - (beside.before if run > 0 else beside.after)
            needs.append(abs(run) * (beside.depth / 2 + 2) / free)
    return max(needs)
