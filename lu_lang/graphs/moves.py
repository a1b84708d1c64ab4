"""The scale as a line of stations, with where one exit and one shift can lead."""

from collections import Counter
from collections.abc import Sequence

from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.graphs import style
from lu_lang.graphs.axis import Axis
from lu_lang.graphs.canvas import Canvas
from lu_lang.graphs.furniture import heading
from lu_lang.rules.exploration import clamp
from lu_lang.wording.palette import signed

_STATION = 13
_LABELS = 27
"""How far the rows of labels are from the line."""


def moves(canvas: Canvas, dungeons: Sequence[Dungeon], axis: Axis, y: float) -> float:
    exits: Counter[int] = Counter()
    shifts: Counter[int] = Counter()
    for room in {room.name: room for dungeon in dungeons for room in dungeon.rooms}.values():
        exits.update(room.exit_numbers * room.copies)
        shifts[room.shift] += room.copies
    scale = axis.scale
    middle = (scale.low + scale.high) // 2
    note = f"Shown from Darkness {middle}, with how many of each the room deck has."
    y = heading(canvas, y, "One turn's move", note, axis.right)
    y += _LABELS + 8 + _rise(max(map(abs, exits), default=0))
    canvas.line([(axis.x(scale.low), y), (axis.x(scale.high), y)], style.INK, 5)
    for at in scale.numbers():
        canvas.disc((axis.x(at), y), _STATION, style.darkness_colour(at, scale), str(at), style.INK)
    canvas.text((0, y - _LABELS), "First the exit's number", 11, style.MUTED)
    canvas.text((0, y), "Darkness", 11, bold=True)
    canvas.text((0, y + _LABELS), "Then the room's shift", 11, style.MUTED)
    most = max([1, *exits.values(), *shifts.values()])
    taken = _fan(canvas, exits, axis, middle, y - _LABELS, -1, most)
    _fan(canvas, shifts, axis, middle, y + _LABELS, 1, most)
    for start in sorted({dungeon.start for dungeon in dungeons}):
        at_label = (axis.x(start), y - 20 - 22 * (start in taken))
        canvas.text(at_label, "start", 9, align="centre", bold=True)
    return canvas.bottom + _rise(max(map(abs, shifts), default=0)) + 12


def _rise(change: int) -> float:
    return min(90, 12 + 10 * abs(change))


def _fan(
    canvas: Canvas, changes: Counter[int], axis: Axis, start: int, y: float, side: int, most: int
) -> set[int]:
    """Changes that run off the scale share a label at its end. Returns where the labels are."""
    landing: dict[int, list[int]] = {start: []}
    for change in sorted(changes, key=lambda change: (abs(change), change)):
        landing.setdefault(clamp(start + change, axis.scale), []).append(change)
    labels = {}
    for end, group in landing.items():
        least, count = group[0] if group else 0, sum(changes[change] for change in group)
        words = f"{signed(least)}{'…' * (len(group) > 1)} ×{count}" if count else "from"
        labels[end] = canvas.shape(
            "box",
            (axis.x(end), y),
            (axis.step - 3, 15),
            style.change_colour(least),
            edge=style.INK,
            pen=0.7,
            label=words,
            text_size=min(9, 1.75 * axis.step / len(words)),
        )
        if end != start:
            base = y + side * 8
            left = axis.x(start) + (end - start) / abs(end - start) * 12 / abs(end - start)
            top = base + side * _rise(end - start) * 4 / 3
            arc = [(left, base), (left, top), (axis.x(end), top), (axis.x(end), base)]
            colour, pen = style.INK if least > 0 else "#b87d00", 0.7 + 2.6 * count / most
            link = (labels[start], labels[end])
            canvas.line(arc, colour, pen, curved=True, arrow=True, link=link)
    return set(landing)
