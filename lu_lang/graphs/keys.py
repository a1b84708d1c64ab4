"""What opens what, in order: the map in parts, each with the lock before it and the keys in it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from lu_lang.analysis.maps.access import Access, Door
from lu_lang.analysis.maps.needs import items_read
from lu_lang.english import counted, listed
from lu_lang.graphs import style
from lu_lang.graphs.diagram import Diagram, Line, lines_of
from lu_lang.graphs.lettering import short
from lu_lang.graphs.locks import DECK, Locks, Place, is_locked
from lu_lang.model.items import Item
from lu_lang.model.rooms import Room
from lu_lang.wording.palette import span

_WIDTH = 150
_LEGEND = (
    "Each box is the rooms that one lock opens, numbered in an order in which they can be opened "
    "if no key runs out. + is what they contain. A dashed arrow leads from a key or a lever to "
    "what it opens, unless that is next door or the key is in several places. A dotted line is a "
    "lock between two parts that can both be had without it."
)


@dataclass(eq=False)
class _Part:
    number: int
    door: Door | None
    places: list[Place] = field(default_factory=list)

    @property
    def rooms(self) -> list[str]:
        return [it for it in self.places if it is not DECK]


def keys_diagram(access: Access, lost: Mapping[str, str]) -> Diagram:
    """`lost` has the rooms that are out of reach."""
    locks, diagram = Locks(access), Diagram("keys")
    part_of = _parts(access, locks)
    parts = list(dict.fromkeys(part_of.values()))
    for part in parts:
        _box(diagram, locks, part, bool(part.rooms) and all(it in lost for it in part.rooms))
    joined: set[frozenset[_Part]] = set()
    firsts = [part.door for part in parts if part.door]
    for door in [*firsts, *(it for it in locks.doors if is_locked(it.way))]:
        start, end = part_of.get(door.room, parts[0]), part_of[door.way.to]
        is_first = door is end.door and frozenset((start, end)) not in joined
        if is_first or (start is not end and frozenset((start, end)) not in joined):
            joined.add(frozenset((start, end)))
            looks = {"penwidth": "2.2"} if is_first else _SHORT_CUT
            diagram.edge(
                start, end, locks.words(door), color=locks.colour_of_lock(door.way), **looks
            )
        if is_first:
            _sources(diagram, locks, part_of, door, start)
    mission = access.dungeon.mission.name or access.dungeon.pack.name
    summary = Line(_summary(locks, len(parts)), style.MUTED, 12)
    diagram.title(
        f"Keys: {short(mission)}" if mission else "Keys", summary, Line(_LEGEND, style.MUTED, 10)
    )
    return diagram


_SHORT_CUT = {"style": "dotted", "dir": "none", "constraint": "false"}


def _parts(access: Access, locks: Locks) -> dict[Place, _Part]:
    waves = {access.doors[at]: wave for at, wave in access.opened.items()}
    part_of: dict[Place, _Part] = {}

    def spread(part: _Part, first: Place) -> None:
        part.places.append(first)
        part_of[first] = part
        for place in part.places:
            ways = (it.way for it in locks.doors if it.room == place is not DECK and not it.made_by)
            onward = [way.to for way in ways if not is_locked(way)]
            onward += [it for it in locks.rooms if it in locks.in_deck] if place is DECK else []
            fresh = [it for it in dict.fromkeys(onward) if it not in part_of]
            part.places += fresh
            part_of.update(dict.fromkeys(fresh, part))

    spread(_Part(1, None), locks.rooms[0])
    while doors := [
        it for it in locks.doors if it.way.to not in part_of and (not it.room or it.room in part_of)
    ]:
        door = min(doors, key=lambda it: waves.get(it, len(locks.doors) + len(waves)))
        spread(_Part(len(set(part_of.values())) + 1, door), door.way.to)
    return part_of


def _box(diagram: Diagram, locks: Locks, part: _Part, is_lost: bool) -> None:
    first, *others = ("the room deck" if it is DECK else short(it) for it in part.places)
    lines = [
        *lines_of(
            Line(f"{part.number}. {first}", style.MUTED if is_lost else style.INK, 12, True), _WIDTH
        ),
        *lines_of(Line(f"with {listed(others, most=5)}" if others else "", style.MUTED, 9), _WIDTH),
        *[Line("out of reach", style.ALARM, 9)] * is_lost,
        *locks.contents(part.rooms),
    ]
    looks = {
        "style": "rounded,filled" + ",dashed" * is_lost,
        "color": style.NO_TRAIT if is_lost else style.INK,
    }
    diagram.node(
        part,
        lines,
        locks.access.tile(part.rooms[0]) if part.rooms else None,
        fillcolor=style.WASH if is_lost else style.PAPER,
        **looks,
    )


def _sources(
    diagram: Diagram, locks: Locks, part_of: dict[Place, _Part], door: Door, before: _Part
) -> None:
    whole, way, end = locks.access, door.way, part_of[door.way.to]
    givers: dict[str | None, list[str]] = {
        key: [it.card.name for it in whole.givers_of(key)]
        for key in (*items_read(way.condition), *filter(None, [way.spending]))
    }
    givers[None] = [it.effect.card.name for it in whole.openers_for(door, "open") if way.closed]
    for key, cards in givers.items():
        looks = {"style": "dashed", "color": locks.colour_of(key), "penwidth": "1"}
        parts = {part_of.get(it) for it in cards}
        item = whole.dungeon.pack.named(Item).get(key or "")
        if item and item.darkness and key in whole.in_decks:
            drawn = Line(f"treasure, at Darkness {span(item.darkness)}", style.MUTED, 9)
            diagram.node(
                key, [Line(short(item.name), looks["color"], 11, True), drawn], item, shape="note"
            )
            diagram.edge(key, end, (), **looks)
        elif len(parts) == 1 and (source := parts.pop()) and source is not before:
            diagram.edge(
                source, end, (), **looks, constraint=str(source.number < end.number).lower()
            )


def _summary(locks: Locks, parts: int) -> str:
    sentences = [f"The locks cut the map into {counted(parts, 'part')}."]
    tiles = [it for it in map(locks.access.tile, locks.rooms) if isinstance(it, Room)]
    for key in dict.fromkeys(it.way.spending for it in locks.doors if it.way.spending):
        ends = {
            frozenset((it.room, it.way.to or it.at)) for it in locks.doors if it.way.spending == key
        }
        copies = (
            it.contains.count(key) * (it.copies if it.name in locks.in_deck else 1) for it in tiles
        )
        placed = sum(copies)
        supply = f"{placed} in rooms"
        if key in locks.access.in_decks:
            supply = f"{supply} and more in the deck" if placed else "in the deck"
        sentences.append(f"{short(key)}: {supply}, for {counted(len(ends), 'lock')}.")
    return " ".join(sentences)
