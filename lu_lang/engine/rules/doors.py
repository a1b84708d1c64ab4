"""Which exits the party can take, and what taking one costs."""

from typing import Literal

from lu_lang.engine.rules.gear import discard_item
from lu_lang.engine.rules.standing import rules
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.context import NO_EVENT, EffectContext
from lu_lang.engine.state.dungeon import PlacedExit, PlacedRoom
from lu_lang.engine.state.pieces import Piece
from lu_lang.engine.state.table import Table
from lu_lang.rules.doors import are_one_lock
from lu_lang.rules.exploration import can_go_back_from

Obstacle = Literal["closed", "condition", "key"]


def open_ways(table: Table) -> list[Action]:
    """Taking each exit of the party's room that nothing bars."""
    room = table.room
    ways: list[Action] = []
    for at, way in enumerate(room.exits):
        may_be_barred = way.is_closed or way.printed.condition or way.printed.spending
        if not (may_be_barred and obstacle(table, room, way)):
            ways += (way.action(at),)
    return ways


def can_go_back(table: Table, room: PlacedRoom) -> bool:
    return can_go_back_from(room.tile, table.caches.rules or rules(table)) and not room.is_cut_off


def obstacle(table: Table, room: PlacedRoom, way: PlacedExit) -> Obstacle | None:
    """What keeps the party from taking an exit now."""
    if way.is_closed:
        return "closed"
    if way.is_unlocked:
        return None
    condition = way.printed.condition
    if condition and not table.book.condition(condition)(
        EffectContext(table, room, None, NO_EVENT)
    ):
        return "condition"
    return "key" if way.key and not held_key(table, way.key) else None


def held_key(table: Table, name: str) -> Piece | None:
    held = (item for hero in table.heroes_left() for item in hero.items)
    return next((item for item in held if item.card.name == name), None)


def spend_key(table: Table, way: PlacedExit) -> None:
    """A scenario can walk through without one."""
    if way.key and (key := held_key(table, way.key)):
        table.watcher.key_spent(key)
        discard_item(table, key)
        way.is_paid = True


def share_lock(here: PlacedRoom, way: PlacedExit, there: PlacedRoom) -> None:
    """Once the party is through, the other side of that lock is open too."""
    for back in there.exits:
        if are_one_lock(here.tile, way.printed, there.tile, back.printed):
            back.is_paid = True


def work(table: Table, room: str, at: int, way: PlacedExit, verb: str) -> None:
    """Opens, closes or unlocks an exit, and tells of it if that changes anything."""
    if verb == "unlock":
        if way.is_unlocked or not (way.printed.condition or way.key):
            return
        way.is_unlocked = True
    elif way.is_closed == (verb == "close"):
        return
    else:
        way.is_closed = not way.is_closed
    table.watcher.exit_changed(room, at, way.destination, verb, way.number)


def send(table: Table, way: PlacedExit) -> None:
    """The latest sending stands. The party can't be sent to where it is."""
    if way.leads_to is not table.room:
        table.passage = way
        table.watcher.sent(way.destination, way.darkness)
