"""A drawn map as a graph: its rooms, its doors and their locks, and the deck's part in it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.maps.access import Access, Door, access_of
from lu_lang.english import counted, listed
from lu_lang.graphs import style
from lu_lang.graphs.diagram import Diagram, Line, lines_of
from lu_lang.graphs.lettering import short
from lu_lang.graphs.locks import DECK, Locks, Place, is_locked
from lu_lang.model import steps as s
from lu_lang.model.fields import phrases
from lu_lang.model.rooms import Room
from lu_lang.wording.palette import blend, signed, span, trait_colours

MOST_ROOMS = 300
_MOST_STRAYS = 8
_ANYWHERE = 0
_NAME_WIDTH = 120
LEGEND = (
    "A plain line leads both ways, and an arrow one way. A thick line is locked, and a dashed one "
    "is closed or made by an effect. + is what a room contains. A number is the change of Darkness "
    "going down the page, or along the arrow."
)


class Trail(NamedTuple):
    """A way to draw over the map."""

    rooms: tuple[str, ...]
    """From the entrance."""
    words: str
    is_trap: bool = False
    """Its last move is the mistake."""


class _Link(NamedTuple):
    start: Place | int
    end: Place
    door: Door
    back: Door | None
    """The exit that faces it, with the same lock."""


def drawn_map(
    access: Access, lost: Mapping[str, str], trail: Trail | None = None, titled: bool = True
) -> Diagram:
    """`lost` has the rooms that are out of reach."""
    locks, diagram = Locks(access), Diagram("rooms")
    rooms = locks.rooms[:MOST_ROOMS]
    rooms += [it for it in _stranded(access.dungeon, lost) if it not in locks.access.rooms]
    places: list[Place] = [it if it in rooms else DECK for it in trail.rooms] if trail else []
    colour = style.TARGET
    for name in rooms:
        turns = [str(turn) for turn, place in enumerate(places) if place == name and turn]
        marks = [Line(f"turn {', '.join(turns)}", colour, 10, True)] if turns else []
        _room(diagram, locks, name, name in lost, marks)
    if locks.access.draws_tiles:
        _deck(diagram, locks)
    moves = list(pairwise(places))
    draws = [(start, DECK) for start, end in moves if end in locks.in_deck]
    links = list(_links(locks, rooms))
    forward = {(it.start, it.end) for it in links}
    for link in links:
        both = [(link.start, link.end), (link.end, link.start)]
        # A move goes against an arrow only where no other exit leads that way.
        is_retraced = both[1] in moves and (link.back or both[1] not in forward)
        is_taken = both[0] in moves + draws or is_retraced
        is_mistake = bool(
            trail and trail.is_trap and moves and moves[-1] in both[: 1 + bool(link.back)]
        )
        _door(diagram, locks, link, colour if is_taken else None, is_mistake)
    if titled:
        mission = access.dungeon.mission.name or access.dungeon.pack.name
        told = (
            [Line(trail.words, style.ALARM if trail.is_trap else colour, 12, True)] if trail else []
        )
        summary = Line(_summary(locks, rooms, lost), style.MUTED, 12)
        title = f"Rooms: {short(mission)}" if mission else "Rooms"
        diagram.title(title, summary, *told, Line(LEGEND, style.MUTED, 10))
    return diagram


def _stranded(dungeon: Dungeon, lost: Mapping[str, str]) -> list[str]:
    """A few tiles that nothing leads to may have been forgotten, unless missions deal them."""
    pack = dungeon.pack
    named = [it for it in lost if it in pack.named_rooms]
    if len(lost) > _MOST_STRAYS or len(named) == len(lost):
        return named
    dungeons = filter(None, (Dungeon.of(pack, mission) for mission in pack.missions))
    dealt = {
        room.name
        for each in dungeons
        if access_of(each, True).draws_tiles
        for room in each.rooms
        if not room.contains and all(way.is_plain for way in room.exits)
    }
    return [it for it in lost if it not in dealt]


def _summary(locks: Locks, rooms: list[str], lost: Mapping[str, str]) -> str:
    links = list(_links(locks, rooms))
    named = [it for it in rooms if it not in locks.in_deck]
    pairs = {(it.room, it.way.to) for it in locks.doors}
    one_way = sum(it.end is not DECK and (it.end, it.start) not in pairs for it in links)
    parts = [
        f"{counted(len(named), 'room')} on the map, with {counted(len(links), 'door')}: "
        f"{sum(is_locked(it.door.way) for it in links)} locked, "
        f"{one_way} one way."
    ]
    if count := sum(it in lost for it in rooms):
        parts.append(f"{counted(count, 'room')} out of reach.")
    if len(locks.rooms) > MOST_ROOMS:
        parts.append(f"This shows the nearest {MOST_ROOMS} of {len(locks.rooms):,} rooms.")
    if locks.access.dungeon.mission.going_back:
        parts.append("The party can also go back the way it came.")
    return " ".join(parts)


def _room(diagram: Diagram, locks: Locks, name: str, is_lost: bool, marks: list[Line]) -> None:
    whole, dungeon = locks.access, locks.access.dungeon
    tile, traits = whole.tile(name), sorted(dungeon.traits_of(whole.tile(name)))
    notes = [*traits, *["entrance"] * (tile is dungeon.entrance)]
    if isinstance(tile, Room):
        notes += [f"shift {signed(tile.shift)}"] * bool(tile.shift)
        notes += ["no going back"] * (tile.one_way and dungeon.mission.going_back)
        calls = (it for it in phrases((tile.hazard, tile.effect)) if isinstance(it, s.CallBoss))
        notes += [f"brings {short(it.boss or 'the boss')}" for it in calls]
    win, lose = dungeon.mission.win, dungeon.mission.lose
    can_win = bool(win and sum(whole.truth(win, it)[1] for it in whole.rooms) <= 3)
    wins = bool(win and can_win and name in whole.rooms and whole.truth(win, name)[1])
    notes += ["wins"] * wins + ["loses"] * bool(
        lose and name in whole.rooms and whole.truth(lose, name)[0]
    )
    notes += ["out of reach"] * is_lost
    lines = [
        *lines_of(Line(short(name), style.MUTED if is_lost else style.INK, 12, True), _NAME_WIDTH),
        *lines_of(Line(", ".join(notes), style.ALARM if is_lost else style.MUTED, 9), _NAME_WIDTH),
        *locks.contents([name]),
        *(part for mark in marks for part in lines_of(mark, _NAME_WIDTH)),
    ]
    edge = trait_colours(dungeon.pack).get(traits[0], style.INK) if traits else style.INK
    fill = blend(edge, style.PAPER, 0.86) if traits else style.PAPER
    diagram.node(
        name,
        lines,
        tile,
        style="rounded,filled" + ",dashed" * is_lost,
        color=style.NO_TRAIT if is_lost else marks[0].colour if marks else edge,
        fillcolor=style.WASH if is_lost else fill,
        penwidth="2.2" if marks or tile is dungeon.entrance else "1.1",
        peripheries="2" if wins else "1",
    )
    if name in locks.in_deck and isinstance(tile, Room):
        depth = f", at Darkness {span(tile.darkness)}" if tile.darkness else ""
        words = lines_of(Line(f"×{tile.copies}{depth}", style.MUTED, 10), _NAME_WIDTH)
        looks = {"color": marks[0].colour, "penwidth": "4"} if marks else {}
        diagram.edge(DECK, name, words, style="dotted", **looks)


def _deck(diagram: Diagram, locks: Locks) -> None:
    dungeon, traits = locks.access.dungeon, Counter[str]()
    for own, copies in dungeon.tiles_by_traits.items():
        traits.update(dict.fromkeys(sorted(own), copies))
    kinds = listed((f"{count} {trait}" for trait, count in traits.most_common()), most=8)
    lines = [
        Line("The room deck", style.INK, 12, True),
        Line(counted(dungeon.tiles_by_traits.total(), "tile"), style.MUTED, 10),
        *lines_of(Line(kinds if traits else "", style.MUTED, 9), _NAME_WIDTH * 1.3),
    ]
    diagram.node(
        DECK, lines, None, shape="box3d", style="filled", fillcolor=style.WASH, margin="0.15"
    )


def _links(locks: Locks, rooms: list[str]) -> Iterator[_Link]:
    """Each goes from the room that is nearer the entrance, if it can."""
    doors = [it for it in locks.doors if it.room in (None, *rooms) and it.way.to in (None, *rooms)]
    while doors:
        door = doors.pop(0)
        facing = (
            it
            for it in doors
            if door.room
            and (it.room, it.way.to) == (door.way.to, door.room)
            and _lock(it) == _lock(door)
        )
        if back := next(facing, None):
            doors.remove(back)
        yield _Link(door.room or _ANYWHERE, door.way.to, door, back)


def _lock(door: Door) -> object:
    return door.way.condition, door.way.spending, door.way.closed, door.made_by is None


def _door(diagram: Diagram, locks: Locks, link: _Link, taken: str | None, is_mistake: bool) -> None:
    start, end, door, back = link
    way, lines = door.way, locks.words(door)
    if back and back.way.number != -way.number:
        lines.insert(
            0, Line(f"{signed(way.number)}, back {signed(back.way.number)}", style.MUTED, 10)
        )
    elif way.number:
        lines.insert(0, Line(signed(way.number), style.MUTED, 10))
    lines += [Line("the mistake", style.ALARM, 11, True)] * is_mistake
    looks = {"dir": "none" if back else "forward"}
    if is_locked(way):
        looks |= {"color": locks.colour_of_lock(way), "penwidth": "2.6"}
    if way.closed or door.made_by:
        looks["style"] = "dashed"
    if taken:
        looks |= {"color": style.ALARM if is_mistake else taken, "penwidth": "4"}
    if start == _ANYWHERE:
        diagram.node(start, [Line("any room", style.MUTED, 10)], None, shape="plaintext")
    order = locks.rooms
    if not back and isinstance(start, str) and end and order.index(end) < order.index(start):
        # Graphviz keeps the entrance on top only if every edge leads away from it.
        diagram.edge(end, start, lines, **looks | {"dir": "back"})
    else:
        diagram.edge(start, end, lines, **looks)
