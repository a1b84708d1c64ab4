"""The tiles on the table."""

from collections.abc import Mapping, Sequence

from lu_lang.engine.state.dungeon import PlacedRoom
from lu_lang.english import counted
from lu_lang.graphs import furniture as page
from lu_lang.graphs import style
from lu_lang.graphs.canvas import Canvas, Point
from lu_lang.graphs.lettering import short, width_of, wrapped
from lu_lang.graphs.tiles import INNER, around, exit_badge, one_way_door, tile_keys
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.rules.hexes import distance
from lu_lang.wording.palette import ink_on, signed, trait_colours

_MOST_TILES = 400
_RADIUS = 62
_PITCH = 2 * _RADIUS * INNER + 24
_WAY = "#009e73"
_TUNNEL = "#cc79a7"


def map_picture(
    pack: Pack, mission: Mission, rooms: Sequence[PlacedRoom], party: PlacedRoom | None, note: str
) -> Canvas:
    """`party` is where the party of a played game stands."""
    canvas = Canvas("map")
    rooms, more = page.at_most(rooms, _MOST_TILES, "tile", "--tiles")
    centres = {room: _centre(room) for room in rooms}
    xs, ys = zip(*centres.values(), strict=True)
    span = max(xs) - min(xs) + 2 * _RADIUS + 16
    width = max(720, span)
    summary = f"The entrance and {counted(len(rooms) - 1, 'tile')}. {note}{more}"
    top = page.title(canvas, f"Map: {short(mission.name)}", summary, width)
    colours = trait_colours(pack)
    with canvas.moved((width - max(xs) - min(xs)) / 2, top - min(ys) + _RADIUS + 4):
        for room in rooms:
            if room.parent and _is_tunnel(room):
                canvas.line([centres[room.parent], centres[room]], _TUNNEL, 3)
        nodes, order = {}, {room: at for at, room in enumerate(rooms)}
        for room in rooms:
            fill = style.darkness_colour(room.darkness, mission.darkness_scale)
            edge, pen = (style.ALARM, 5) if room is party else (style.INK, 1.2)
            with canvas.about(room.script.card):
                nodes[room] = canvas.hexagon(centres[room], _RADIUS, fill, edge, pen)
                _face(canvas, room, centres[room], ink_on(fill), colours, order)
        for room in rooms:
            _exits(canvas, room, centres, nodes)
    keys = [
        (page.swatch(canvas, style.darkness_colour(at, mission.darkness_scale), str(at)), words)
        for at, words in (
            (mission.darkness_scale.low, ""),
            (mission.darkness_scale.high, "Darkness"),
        )
    ]
    page.legend(
        canvas,
        [
            *keys,
            *tile_keys(canvas),
            (page.stroke(canvas, _WAY, 3, arrow=True), "exit taken"),
            (page.stroke(canvas, _TUNNEL, 3, arrow=True), "tunnel, from the tile named"),
            (lambda at: canvas.text(at, "#3", 9, align="centre"), "order laid"),
            *[(page.swatch(canvas, style.PAPER, edge=style.ALARM), "the party")] * bool(party),
        ],
        width,
    )
    return canvas


def _centre(room: PlacedRoom) -> Point:
    """Turned so that straight on from the entrance is up."""
    return around(around((0, 0), 0, room.hex[0] * _PITCH), 1, room.hex[1] * _PITCH)


def _face(
    canvas: Canvas,
    room: PlacedRoom,
    centre: Point,
    ink: str,
    colours: Mapping[str, str],
    order: Mapping[PlacedRoom, int],
) -> None:
    x, y = centre
    canvas.text((x, y - 26), str(room.darkness), 19, ink, "centre", bold=True)
    lines = wrapped(short(room.name), 10, 84, bold=True)
    size = min(10, 24 / len(lines), *(960 / max(1, width_of(line, 10, True)) for line in lines))
    for at, line in enumerate(lines):
        level = y - 3 + (at - (len(lines) - 1) / 2) * size * 1.15
        canvas.text((x, level), line, size, ink, "centre", bold=True)
    traits = sorted(room.labels)
    size = min(8, 8 * 62 / max(1, width_of(" ".join(traits), 8)))
    widths = [width_of(trait, size) + 6 for trait in traits]
    left = x - sum(widths) / 2
    for trait, width in zip(traits, widths, strict=True):
        pill = (left + width / 2, y + 17)
        canvas.shape("box", pill, (width, 12), colours[trait], label=trait, text_size=size)
        left += width
    shift = getattr(room.tile, "shift", 0)
    notes = [f"#{order[room]}" if room.parent else "entrance, #0"]
    notes += [f"from #{order[room.parent]}"] if room.parent and _is_tunnel(room) else []
    canvas.text((x, y + 29), " ".join(notes), 8, ink, "centre")
    canvas.text((x, y + 38), f"shift {signed(shift)}" if shift else "", 8, ink, "centre")


def _is_tunnel(room: PlacedRoom) -> bool:
    return room.parent is not None and distance(room.hex, room.parent.hex) > 1


def _exits(
    canvas: Canvas,
    room: PlacedRoom,
    centres: Mapping[PlacedRoom, Point],
    nodes: Mapping[PlacedRoom, str],
) -> None:
    edge = _RADIUS * INNER
    for way in room.exits:
        if way.leads_to and way.leads_to in centres:
            beyond, back = centres[way.leads_to], way.direction + 3
            ends = [around(beyond, back, _PITCH - edge), around(beyond, back, edge - 1)]
            colour = _TUNNEL if _is_tunnel(way.leads_to) else _WAY
            canvas.line(ends, colour, 3, arrow=True, link=(nodes[room], nodes[way.leads_to]))
            if getattr(way.leads_to.tile, "one_way", False):
                one_way_door(canvas, around(beyond, back + 0.32, edge + 3))
        exit_badge(canvas, around(centres[room], way.direction, edge - 2), way.number, 9)
