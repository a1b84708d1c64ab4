"""Slots, and what fits them: a tree for one weapon, and a table for several."""

from collections.abc import Mapping, Sequence
from itertools import accumulate

from lu_lang.english import capitalised, counted
from lu_lang.graphs import furniture as page
from lu_lang.graphs import style
from lu_lang.graphs.canvas import Canvas, Point
from lu_lang.graphs.lettering import short, width_of, wrapped
from lu_lang.model.items import Base, Socket, Weapon
from lu_lang.model.pack import Pack
from lu_lang.model.spelling import spell
from lu_lang.rules.builds import GearPart
from lu_lang.wording.palette import span

_MOST_BASES = 30
_MOST_PARTS = 20
_EITHER = "#e69f00"
_LINE = 15
Fitting = Mapping[str, Sequence[GearPart]]


def weapons_picture(pack: Pack, bases: Sequence[Base], slots: Sequence[str] = ()) -> Canvas:
    """`slots` narrows the table to those rows."""
    fitting: dict[str, list[GearPart]] = {slot.name: [] for slot in pack.slots}
    parts: list[GearPart] = [*pack.attachments, *pack.weapons]
    for part in sorted(parts, key=lambda each: each.darkness.low if each.darkness else 1000):
        if part.slot:
            fitting[part.slot].append(part)
    canvas = Canvas("weapon")
    if len(bases) == 1 and not slots:
        width = _tree(canvas, bases[0], fitting)
    else:
        width = _table(canvas, pack, bases, {slot: fitting[slot] for slot in slots or fitting})
    keys = [
        (lambda at: _socket(canvas, at, style.TARGET), "slot"),
        (lambda at: _socket(canvas, at, _EITHER), "one slot that takes either, where joined"),
        (lambda at: _socket(canvas, at, _EITHER, dependent=True), "only with another slot"),
        (lambda at: canvas.text(at, "3–9", 9, style.MUTED, "centre"), "Darkness where it is found"),
    ]
    page.legend(canvas, keys, width)
    return canvas


def _socket(canvas: Canvas, at: Point, colour: str, dependent: bool = False) -> str:
    if dependent:
        return canvas.shape("diamond", at, (16, 16), style.PAPER, edge=colour, pen=2.5)
    return canvas.disc(at, 6.5, colour)


def _stats(base: Base) -> list[str]:
    if not isinstance(base, Weapon):
        return [base.keyword]
    attack = [short(spell(base.attack))] if base.attack else []
    return [*attack, f"range {base.range}", counted(base.hands, "hand")]


def _part_lines(parts: Sequence[GearPart]) -> list[tuple[GearPart | None, str, str]]:
    """Each one, its name, and the Darkness where it is found."""
    shown, more = parts[:_MOST_PARTS], len(parts) - _MOST_PARTS
    lines = [(it, short(it.name), span(it.darkness) if it.darkness else "") for it in shown]
    return [*lines, *[(None, f"and {more:,} more", "")] * (more > 0)]


def _tree(canvas: Canvas, base: Base, fitting: Fitting) -> float:
    summary = capitalised(f"{', '.join(_stats(base))}. {counted(len(base.slots), 'slot')}.")
    top = page.title(canvas, f"Slots: {short(base.name)}", summary, 700) + 6
    sockets = [(mount, socket) for mount in base.slots for socket in mount.sockets]
    parts = [[part for part in fitting[s.slot] if part is not base] for _, s in sockets]
    heights = [max(2, min(len(each), _MOST_PARTS + 1)) * (_LINE + 3) + 10 for each in parts]
    edges = list(accumulate(heights, initial=top))
    size = (width_of(short(base.name), 14, True) + 28, 40)
    middle = max(top + 20, (top + edges[-1]) / 2)
    root = canvas.shape(
        "box", (size[0] / 2, middle), size, style.INK, label=short(base.name), text_size=14,
        bold=True,
    )  # fmt: skip
    fork = size[0] + 100
    listing = fork + 130 + page.widest([spell(socket) for _, socket in sockets], 12, 50)
    row = 0
    for mount in base.slots:
        rows = range(row, row := row + len(mount.sockets))
        y = (edges[rows[0]] + edges[rows[-1] + 1]) / 2
        either = len(rows) > 1
        start, node = (size[0], middle), root
        if either:
            node = canvas.disc((fork, y), 11, _EITHER, "or")
            _branch(canvas, start, (fork - 11, y), style.INK, 2.5, (root, node))
            start = (fork + 11, y)
        for at in rows:
            socket, y = sockets[at][1], (edges[at] + edges[at + 1]) / 2
            end = (fork + 60, y)
            stop = _socket(canvas, end, _EITHER if either else style.TARGET, bool(socket.beside))
            _branch(
                canvas, start, (end[0] - 7, y), _EITHER if either else style.INK, 2.5, (node, stop)
            )
            _fitting_parts(canvas, socket, parts[at], stop, end, listing)
    return max(canvas.right, 700)


def _branch(
    canvas: Canvas, start: Point, end: Point, colour: str, pen: float, link: tuple[str, str]
) -> None:
    bend = (start[0] + end[0]) / 2
    curve = [start, (bend, start[1]), (bend, end[1]), end]
    canvas.line(curve, colour, pen, curved=True, link=link)


def _fitting_parts(
    canvas: Canvas, socket: Socket, parts: Sequence[GearPart], stop: str, at: Point, left: float
) -> None:
    x, y = at
    end = x + 20 + canvas.text((x + 13, y), short(spell(socket)), 12, bold=True)
    if not parts:
        canvas.text((left + 8, y), "nothing fits", 11, style.ALARM, bold=True)
    lines = _part_lines(parts)
    for index, (part, name, darkness) in enumerate(lines):
        row = y + (index - (len(lines) - 1) / 2) * (_LINE + 3)
        leaf = canvas.disc((left, row), 2.5, style.MUTED)
        _branch(canvas, (end, y), (left - 2, row), style.RULE, 1.2, (stop, leaf))
        canvas.text((left + 34, row + 0.5), darkness, 9, style.MUTED, "right")
        with canvas.about(part):
            canvas.text((left + 41, row), name, 11)


def _table(canvas: Canvas, pack: Pack, bases: Sequence[Base], fitting: Fitting) -> float:
    bases, more = page.at_most(bases, _MOST_BASES, "weapon", "--weapon")
    left = page.widest(list(fitting), 12, 50, bold=True) + 10
    names = [wrapped(short(base.name), 10.5, 62, bold=True) for base in bases]
    widths = [
        max(page.widest(lines, 10.5, 54, True), 14 * sum(len(m.sockets) > 1 for m in base.slots))
        + 8
        for lines, base in zip(names, bases, strict=True)
    ]
    edges = list(accumulate(widths, initial=left))
    width = edges[-1] + 400
    name = f"Slots: {short(pack.name)}" if pack.name else "Slots"
    top = page.title(canvas, name, f"What each weapon and armour takes.{more}", width)
    top += 13 * max(map(len, names))
    canvas.text((edges[-1] + 16, top - 10), "What fits", 10.5, bold=True)
    rows, y = {}, top
    for index, (slot, parts) in enumerate(fitting.items()):
        height = max(36, _LINE * -(-min(len(parts), _MOST_PARTS + 1) // 2) + 12)
        canvas.box((-6, y), (width + 12, height), style.PAPER if index % 2 else style.WASH)
        rows[slot] = y + height / 2
        canvas.text((0, rows[slot]), short(slot), 12, bold=True)
        _part_columns(canvas, parts, (edges[-1] + 16, rows[slot]))
        y += height
    for base, lines, start, room in zip(bases, names, edges, widths, strict=False):
        x = start + room / 2
        canvas.line([(x, top), (x, y)], style.RULE, 0.6)
        with canvas.about(base):
            for at, line in enumerate(reversed(lines)):
                canvas.text((x, top - 10 - 13 * at), line, 10.5, align="centre", bold=True)
        _column(canvas, base, x, rows)
    return width


def _part_columns(canvas: Canvas, parts: Sequence[GearPart], at: Point) -> None:
    if not parts:
        canvas.text(at, "nothing fits", 10.5, style.ALARM, bold=True)
    lines = _part_lines(parts)
    down = -(-len(lines) // 2)
    across = page.widest([name for _, name, _ in lines[:down]], 10.5, 150) + 42
    for index, (part, name, darkness) in enumerate(lines):
        x, y = at[0] + index // down * across, at[1] + (index % down - (down - 1) / 2) * _LINE
        canvas.text((x + 26, y + 0.5), darkness, 9, style.MUTED, "right")
        with canvas.about(part):
            canvas.text((x + 32, y), name, 10.5)


def _column(canvas: Canvas, base: Base, x: float, rows: Mapping[str, float]) -> None:
    """Mounts whose marks would touch stand side by side."""
    lanes: list[list[range]] = []
    placed = []
    for mount in base.slots:
        sockets = sorted((s for s in mount.sockets if s.slot in rows), key=lambda s: rows[s.slot])
        if sockets:
            reach = range(int(rows[sockets[0].slot]), int(rows[sockets[-1].slot]) + 1)
            free = (
                at
                for at, lane in enumerate(lanes)
                if all(other.stop <= reach.start or reach.stop <= other.start for other in lane)
            )
            lane = next(free, len(lanes))
            lanes += [[]] * (lane == len(lanes))
            lanes[lane].append(reach)
            placed.append((lane, sockets, len(mount.sockets) > 1))
    notes = []
    for lane, sockets, either in placed:
        across = x + (lane - (len(lanes) - 1) / 2) * 15
        if len(sockets) > 1:
            ends = [(across, rows[sockets[0].slot]), (across, rows[sockets[-1].slot])]
            canvas.line(ends, _EITHER, 2.5)
        for socket in sockets:
            at = (across, rows[socket.slot])
            _socket(canvas, at, _EITHER if either else style.TARGET, bool(socket.beside))
            notes += [((x, at[1] + 15), f"with {short(socket.beside)}")] if socket.beside else []
    for at, words in notes:
        canvas.shape("box", at, (width_of(words, 8) + 4, 10), style.PAPER, label=words, text_size=8)
