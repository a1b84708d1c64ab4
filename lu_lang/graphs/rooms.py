"""The room deck as a line map: a line for each trait, and a station for each tile."""

from collections.abc import Sequence
from typing import NamedTuple

from lu_lang.english import counted
from lu_lang.graphs import furniture as page
from lu_lang.graphs import style
from lu_lang.graphs.canvas import Canvas, Point
from lu_lang.graphs.lettering import short, width_of
from lu_lang.graphs.tiles import INNER, around, colours_of, exit_badge, one_way_door, tile_keys
from lu_lang.model.exits import SIDES
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.model.rooms import Entrance, Room, Tile
from lu_lang.rules.exploration import actual_traits, boss_traits
from lu_lang.rules.hexes import exit_sides
from lu_lang.wording.palette import blend, signed, trait_colours

_MOST_ROOMS = 300
_RADIUS = 33
_ROW = 142
_LEAST_WIDTH = 640
_NARROW, _MOST_ON_A_LINE = 330, 30


class _Line(NamedTuple):
    name: str
    colours: list[str]
    tiles: list[Tile]


def rooms_picture(pack: Pack, tiles: Sequence[Tile], mission: Mission | None) -> Canvas:
    """With a mission, the traits that follow the boss are filled in."""
    canvas = Canvas("rooms")
    rooms = [tile for tile in tiles if isinstance(tile, Room)]
    exits = [number for room in rooms for number in room.exit_numbers * room.copies]
    summary = (
        f"{counted(_copies(rooms), 'tile')}, {len(rooms):,} different, "
        f"{_copies([room for room in rooms if room.one_way]):,} one way. "
        f"{counted(len(exits), 'exit')}: {sum(number > 0 for number in exits):,} darker "
        f"and {sum(number < 0 for number in exits):,} lighter."
    )
    tiles, more = page.at_most(tiles, _MOST_ROOMS, "room", "--trait")
    width = max(_LEAST_WIDTH, 200 * len(tiles) ** 0.5)
    name = mission.name if mission else pack.name
    y = page.title(canvas, f"Rooms: {short(name)}" if name else "Rooms", summary + more, width)
    x = 0.0
    for line in _lines(pack, tiles, mission):
        if x and x + _length(line) > width:
            x, y = 0, y + _ROW
        x, y = _draw_line(canvas, line, x, y, width)
    keys = [
        *tile_keys(canvas),
        (lambda at: canvas.text(at, "×2", 11, align="centre", bold=True), "copies"),
        (lambda at: canvas.text(at, "shift", 9, align="centre"), "added on entry, after the exit"),
    ]
    page.legend(canvas, keys, max(canvas.right, _LEAST_WIDTH))
    return canvas


def line_picture(pack: Pack, tile: Tile) -> Canvas:
    """Just the line that a tile is on, narrow enough to stand beside its text."""
    canvas = Canvas("line")
    line = next(it for it in _lines(pack, pack.every(Tile), None) if tile in it.tiles)
    others = [it for it in line.tiles if it is not tile][: _MOST_ON_A_LINE - 1]
    _draw_line(canvas, line._replace(tiles=[tile, *others]), 0, 0, _NARROW)
    return canvas


def _copies(tiles: Sequence[Tile]) -> int:
    return sum(tile.copies if isinstance(tile, Room) else 1 for tile in tiles)


def _lines(pack: Pack, tiles: Sequence[Tile], mission: Mission | None) -> list[_Line]:
    colours = trait_colours(pack)
    groups: dict[tuple[int, bool, int, tuple[str, ...]], list[Tile]] = {}
    for tile in tiles:
        own = actual_traits(tile.traits, boss_traits(pack, mission)) if mission else tile.traits
        traits = tuple(sorted(own))
        rank = 0 if isinstance(tile, Entrance) else 1 if traits else 2
        key = (rank, any(trait not in colours for trait in traits), len(traits), traits)
        groups.setdefault(key, []).append(tile)
    return [
        _Line(
            " + ".join(("entrance", *traits) if rank == 0 else traits) or "no trait",
            colours_of(traits, colours),
            members,
        )
        for (rank, _, _, traits), members in sorted(groups.items())
    ]


def _stop_width(tile: Tile) -> float:
    return max(2 * _RADIUS + 36, width_of(short(tile.name), 11) + 14)


def _caption(line: _Line) -> str:
    return f"{short(line.name)}  ·  {_copies(line.tiles)}"


def _length(line: _Line) -> float:
    return max(sum(map(_stop_width, line.tiles)), width_of(_caption(line), 11, True) + 16)


def _draw_line(canvas: Canvas, line: _Line, x: float, y: float, width: float) -> Point:
    """Returns where the next line can start."""
    start = x
    size = (width_of(_caption(line), 11, True) + 14, 19)
    canvas.shape(
        "box", (x + size[0] / 2, y + 6), size, line.colours[0], label=_caption(line), text_size=11,
        bold=True,
    )  # fmt: skip
    canvas.box((x, y + 6), (6, 62), line.colours[0])
    for tile in line.tiles:
        room = _stop_width(tile)
        if x > start and x + room > width:
            x, y = 0, y + _ROW
        for at, colour in enumerate(line.colours):
            thickness = 8 / len(line.colours)
            canvas.box((x, y + 64 + at * thickness), (room + 0.5, thickness), colour)
        with canvas.about(tile):
            _station(canvas, tile, (x + room / 2 + 3, y + 68), line.colours[0])
        x += room
    canvas.box((x - 2, y + 58), (6, 20), line.colours[-1])
    return max(x, start + size[0]) + 34, y


def _station(canvas: Canvas, tile: Tile, centre: Point, colour: str) -> None:
    x, y = centre
    canvas.hexagon(centre, _RADIUS, blend(colour, style.PAPER, 0.86), colour, 2.5)
    for number, side in zip(tile.exit_numbers[:SIDES], exit_sides(len(tile.exits)), strict=False):
        exit_badge(canvas, around(centre, side, _RADIUS * INNER + 2), number)
    notes = [] if tile.exits else ["dead end"]
    if isinstance(tile, Room):
        notes += [f"shift {signed(tile.shift)}"] if tile.shift else []
        notes += ["set aside"] if tile.set_aside else []
        if tile.one_way:
            one_way_door(canvas, around(centre, 3, _RADIUS * INNER - 14 * (len(tile.exits) == 6)))
        y -= 5 * len(notes) - 2
        canvas.text((x, y), f"×{tile.copies}", 11, align="centre", bold=True)
    for at, note in enumerate(notes, 1):
        canvas.text((x, y + 11 * at), note, 9, align="centre")
    canvas.text((x, centre[1] + _RADIUS + 15), short(tile.name), 11, align="centre")
