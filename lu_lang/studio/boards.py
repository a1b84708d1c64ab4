"""Lays out a game's table for the page: the dungeon, the fight and the dice."""

from collections.abc import Iterable, Sequence
from math import dist, sqrt
from textwrap import wrap
from typing import NamedTuple

from lu_lang.engine.log import LogEntry
from lu_lang.engine.rules.doors import obstacle
from lu_lang.engine.rules.standing import full_health
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.dungeon import PlacedRoom
from lu_lang.engine.state.pieces import Figure
from lu_lang.engine.state.table import Table
from lu_lang.english import capitalised
from lu_lang.model.exits import EXIT_LETTERS, SIDES
from lu_lang.model.pack import Pack
from lu_lang.rules.hexes import Hex, neighbour
from lu_lang.terminal.table_view import hexes_beyond, marks_of, state_of
from lu_lang.wording import palette
from lu_lang.wording.check_narration import marked
from lu_lang.wording.narration import sentence

_RADIUS = 50
_LIGHTEST, _DARKEST = "#fbf3d5", "#0b2d5e"
_SMALLEST_VIEW = 520, 380
_MOST_THROWS = 4


class Point(NamedTuple):
    x: float
    y: float


def centre(place: Hex) -> Point:
    across, down = place
    return Point(round(_RADIUS * sqrt(3) * (across + down / 2), 1), _RADIUS * 1.5 * down)


def _view_box(points: Iterable[Point]) -> str:
    xs, ys = zip(*points, strict=True)
    width = max(max(xs) - min(xs) + 2.2 * _RADIUS, _SMALLEST_VIEW[0])
    height = max(max(ys) - min(ys) + 2.2 * _RADIUS, _SMALLEST_VIEW[1])
    left, top = (min(xs) + max(xs) - width) / 2, (min(ys) + max(ys) - height) / 2
    return f"{left:.0f} {top:.0f} {width:.0f} {height:.0f}"


class Tile(NamedTuple):
    at: Point
    room: PlacedRoom
    lines: list[str]
    fill: str
    ink: str
    traits: list[str]
    """Their colours."""
    option: int | None
    """The position, among the legal actions, of going there."""


class Door(NamedTuple):
    """An exit with no room beyond it yet."""

    at: Point
    label: str
    lines: list[str]
    is_barred: bool
    option: int | None


class Way(NamedTuple):
    path: str
    is_barred: bool
    is_tunnel: bool
    """Its ends don't touch, so it is drawn over whatever lies between."""
    is_from_here: bool


def _way(start: Point, end: Point, is_barred: bool, is_from_here: bool) -> Way:
    start, end = sorted((start, end))  # So that the exit back takes the same path.
    length = dist(start, end)
    if length < 2 * _RADIUS:
        return Way(f"M{start.x} {start.y}L{end.x} {end.y}", is_barred, False, is_from_here)
    x, y = (end.x - start.x) / length, (end.y - start.y) / length

    def beside(it: Point, along: float, aside: float) -> str:
        return f"{it.x + along * x + aside * y:.0f} {it.y + along * y - aside * x:.0f}"

    # It bows out to the corners of the tiles between, which keeps it off their words.
    bends = f"{beside(start, 70, 56)} {beside(end, -70, 56)}"
    path = f"M{beside(start, 32, 18)}C{bends} {beside(end, -32, 18)}"
    return Way(path, is_barred, True, is_from_here)


class DungeonBoard(NamedTuple):
    view_box: str
    tiles: list[Tile]
    doors: list[Door]
    """Those of the party's room."""
    stubs: list[tuple[Point, str]]
    """Those of the other rooms."""
    ways: list[Way]


def dungeon_board(table: Table, legal: Sequence[Action]) -> DungeonBoard:
    colours, scale = palette.trait_colours(table.book.pack), table.settings.darkness_scale
    moves = [(at, it) for at, it in enumerate(legal) if it.verb in ("exit", "again", "back")]
    to_room = {action.target: at for at, action in reversed(moves)}
    by_exit = {action.number: at for at, action in moves if action.verb == "exit"}
    tiles, doors, stubs, ways = [], [], [], []
    places = hexes_beyond(table)
    for room in table.dungeon.rooms:
        here = centre(room.hex)
        fill = palette.blend(_LIGHTEST, _DARKEST, palette.depth_of(room.darkness, scale))
        traits = [colours[it] for it in sorted(room.labels) if it in colours]
        ink = palette.ink_on(fill)
        tiles.append(Tile(here, room, _lines(room.name), fill, ink, traits, to_room.get(room)))
        for at, way in enumerate(room.exits):
            is_barred, number = bool(obstacle(table, room, way)), palette.signed(way.number)
            if way.leads_to:
                ways.append(_way(here, centre(way.leads_to.hex), is_barred, room is table.room))
            elif room is table.room:
                beyond = centre(places[at])
                label, lines = f"{EXIT_LETTERS[at]} {number}", _lines(way.destination or "")
                doors.append(Door(beyond, label, lines, is_barred, by_exit.get(at)))
                ways.append(_way(here, beyond, is_barred, True))
            else:
                there = centre(neighbour(room.hex, way.direction))
                x, y = there.x - here.x, there.y - here.y
                # Exits that share a side stand next to each other on it.
                aside = (0, 0.19, -0.19)[at // SIDES]
                edge = Point(here.x + 0.45 * x + aside * y, here.y + 0.45 * y - aside * x)
                stubs.append((edge, number))
    view_box = _view_box([*(it.at for it in tiles), *(it.at for it in doors)])
    return DungeonBoard(view_box, tiles, doors, stubs, ways)


def _lines(name: str) -> list[str]:
    return wrap(name, 13, max_lines=3, placeholder="…")


class Token(NamedTuple):
    figure: Figure
    mark: str
    full_health: int
    notes: list[str]


def tokens_of(table: Table) -> dict[Figure, Token]:
    return {
        it: Token(it, mark, full_health(table, it), ["down"] * it.down + state_of(it))
        for it, mark in marks_of(table).items()
    }


class Cell(NamedTuple):
    at: Point
    name: str
    figure: Figure | None
    option: int | None
    """The position, among the legal actions, of moving there."""


class FightBoard(NamedTuple):
    view_box: str
    cells: list[Cell]


def fight_board(table: Table, legal: Sequence[Action]) -> FightBoard:
    moves = {action.number: at for at, action in enumerate(legal) if action.verb == "move"}
    cells = [
        Cell(centre(place), table.board.name(at), table.occupants[at], moves.get(at))
        for at, place in enumerate(table.board.hexes)
    ]
    return FightBoard(_view_box(cell.at for cell in cells), cells)


class FallenDie(NamedTuple):
    name: str
    shows: list[str]
    colour: str
    ink: str


class Throw(NamedTuple):
    lead: str
    dice: list[FallenDie]
    results: list[str]


def throws_in(entries: Sequence[LogEntry], pack: Pack) -> list[Throw]:
    """The last few, each with what it was for and what came of it."""
    colours = palette.die_colours(pack)
    throws = [Throw("", [], [])]

    def fallen(name: str, shows: list[str]) -> FallenDie:
        colour = colours.get(name, _LIGHTEST)
        return FallenDie(name, shows, colour, palette.ink_on(colour))

    def throw(dice: Iterable[FallenDie]) -> None:
        if throws[-1].results:
            throws.append(Throw("", [], []))
        throws[-1].dice.extend(dice)

    for entry in entries:
        match entry["event"]:
            case "attacked" | "used" | "entered":
                throws.append(Throw(sentence(entry), [], []))
            case "activated" | "round_started" | "challenged":
                throws.append(Throw("", [], []))
            case "rolled":
                throw(map(fallen, entry["dice"], entry["faces"]))
            case "rolled_number":
                throw([fallen(f"d{entry['sides']}", [str(entry["number"])])])
            case "scored" | "boss_rolled" | "rerolled" | "turned":
                throws[-1].results.append(sentence(entry))
            case "checked":
                for pool, *sides in zip(
                    entry["pools"], entry["rolled"], entry["left"], strict=True
                ):
                    if dice := [fallen(pool, [side]) for side in marked(*sides)]:
                        throws.append(Throw(capitalised(pool), dice, []))
                throws[-1].results.append(sentence(entry).rpartition("\n")[2])
    return [each for each in throws if each.dice][-_MOST_THROWS:]
