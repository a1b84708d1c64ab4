"""What the pictures of a drawn map and of its keys share: the places, and words for each lock."""

from collections import Counter
from itertools import cycle

from lu_lang.analysis.maps.access import Access, Door
from lu_lang.analysis.maps.needs import items_needed, items_read
from lu_lang.english import listed
from lu_lang.graphs.diagram import Line, lines_of
from lu_lang.graphs.lettering import short
from lu_lang.graphs.style import INK, MUTED
from lu_lang.model.exits import Exit
from lu_lang.model.formulas import Formula, Logic
from lu_lang.model.rooms import Room
from lu_lang.model.spelling import spell

DECK = None
"""In place of a room's name."""
Place = str | None
_KEY_COLOURS = ("#b36b00", "#007a5a", "#a8487f", "#005f94", "#6b4fbb", "#6f6a00", "#8a4b2d")
"""Dark enough for small letters. The key's name always stands beside its colour."""
_LABEL_WIDTH = 110


def has_a_map(access: Access) -> bool:
    return any(not door.way.is_plain for door in access.unlocked.doors)


def is_locked(way: Exit) -> bool:
    return bool(way.condition or way.spending or way.closed)


class Locks:
    """The named rooms, the tiles of the deck that have a door or hold anything, and the deck."""

    def __init__(self, access: Access) -> None:
        self.access = whole = access.unlocked
        dungeon = access.dungeon
        self.in_deck = {room.name: room for room in dungeon.rooms if whole.draws_tiles}
        special = {door.room for door in whole.doors if door.made_by or not door.way.is_plain}
        special |= {it.effect.card.name for it in whole.openers}
        special |= {it.name for it in self.in_deck.values() if it.contains or it.darkness}
        self.rooms = [it for it in whole.rooms if it not in self.in_deck or it in special]
        shown = set(self.rooms)
        self.doors = [
            door
            for door in whole.doors
            if door.room in shown or door.room is None
            if door.room not in self.in_deck or door.made_by or not door.way.is_plain
        ]
        ways = [door.way for door in self.doors]
        keys = (key for way in ways for key in (way.spending, *items_read(way.condition)) if key)
        self._colours = dict(zip(dict.fromkeys(keys), cycle(_KEY_COLOURS), strict=False))

    def colour_of(self, item: str | None) -> str:
        return self._colours.get(item or "", INK)

    def colour_of_lock(self, way: Exit) -> str:
        return self.colour_of(way.spending or next(iter(items_read(way.condition)), None))

    def contents(self, rooms: list[str]) -> list[Line]:
        tiles = map(self.access.tile, rooms)
        counts = Counter(name for it in tiles if isinstance(it, Room) for name in it.contains)
        return [
            Line(f"+ {short(name)}" + f" ×{count}" * (count > 1), self.colour_of(name), 10, True)
            for name, count in counts.items()
        ]

    def words(self, door: Door) -> list[Line]:
        way, lines = door.way, []
        if door.made_by:
            card = short(door.made_by.card.name)
            does = "sent" if door.is_forced else "secret"
            lines.append(Line(does if card == door.room else f"{does}, by {card}", MUTED, 10))
        if way.closed:
            openers = dict.fromkeys(
                it.effect.card.name for it in self.access.openers_for(door, "open")
            )
            words = f"opened by {listed(map(short, openers), 'or', 2)}" if openers else "closed"
            lines.append(Line(words, INK, 10))
        if way.condition:
            lines.append(Line(_asks(way.condition), self.colour_of_lock(way), 10))
        if way.spending:
            lines.append(Line(f"spends {short(way.spending)}", self.colour_of(way.spending), 10))
        return [part for line in lines for part in lines_of(line, _LABEL_WIDTH)]


def _asks(condition: Formula) -> str:
    if not _only_needs(condition):
        return f"if {spell(condition)}".replace(">=", "≥").replace("<=", "≤")
    needs = items_needed(condition).items()
    return "needs " + listed(f"{count} " * (count > 1) + short(item) for item, count in needs)


def _only_needs(condition: Formula) -> bool:
    if isinstance(condition, Logic):
        return condition.operator == "and" and all(
            map(_only_needs, (condition.left, condition.right))
        )
    return bool(items_needed(condition))
