"""What a bot knows of the rooms on the table and of the drawn map."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from typing import NamedTuple, cast

from lu_lang.bots.map_routes import (
    Chart,
    Door,
    Held,
    Lock,
    Position,
    Test,
    way_to_nearest,
)
from lu_lang.engine.rules.doors import can_go_back
from lu_lang.engine.rules.finds import has_tile_for
from lu_lang.engine.rules.standing import rules
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.context import NO_EVENT, EffectContext
from lu_lang.engine.state.dungeon import PlacedExit
from lu_lang.engine.state.table import Table
from lu_lang.model import formulas as f
from lu_lang.model import steps as s
from lu_lang.model.fields import phrases
from lu_lang.model.rooms import Room, Tile
from lu_lang.rules.doors import are_one_lock
from lu_lang.rules.exploration import actual_traits, can_go_back_from
from lu_lang.rules.formulas import actual_trait, compile_formula


class Waypoint(NamedTuple):
    condition: f.Expression
    in_a_new_room: bool = False


class Survey:
    """The table as a `Chart`. Tracks and the turn are taken to stay as they are."""

    def __init__(self, table: Table, named_tiles: Sequence[Tile], keys: Set[str]) -> None:
        self._table, self._keys = table, keys
        self._laid = laid = table.dungeon.rooms
        self._names_laid = {room.name for room in laid}
        unlaid = [tile for tile in named_tiles if tile.name not in self._names_laid]
        self._tiles = [*(room.tile for room in laid), *unlaid]
        self.names = [tile.name for tile in self._tiles]
        self._places = {name: at for at, name in enumerate(self.names)}
        self._place_of = {room: at for at, room in enumerate(laid)}
        self._exits = [*(room.exits for room in laid), *map(table.dungeon.exits_to_come, unlaid)]
        self._constants: list[int] = []
        has_contents = [room.has_contents for room in laid] + [True] * len(unlaid)
        self.chart = Chart(
            [list(self._doors(at)) for at in range(len(self._tiles))],
            [
                keys_among(keys, tile.contains if has and isinstance(tile, Room) else ())
                for tile, has in zip(self._tiles, has_contents, strict=True)
            ],
            [False] * len(laid) + [can_go_back_from(tile, rules(table)) for tile in unlaid],
        )
        items = (item.card.name for hero in table.heroes_left() for item in hero.items)
        self.start = Position(self._place_of[table.room], keys_among(keys, items))

    def facts(self) -> object:
        """All that a route hangs on, once its goals have been through `test_of`."""
        doors = [[(it.at, it.to, bool(it.test), it.lock) for it in own] for own in self.chart.doors]
        parts = (self.names, self.chart.contents, self._constants, *doors)
        return (self.start, len(self._laid), *map(tuple, parts))

    def toward(self, wanted: Test, ways: Sequence[Action]) -> Action | None:
        doors = way_to_nearest(self.chart, self.start, wanted)
        return way_through(doors[0], ways) if doors else None

    def holds_a_secret(self, room: int, held: Held) -> bool:
        """A new room, or another where a search can still find a passage."""
        if room >= len(self._laid):
            return True
        there = self._laid[room]
        steps = (it for hook in there.script.actions for it in phrases(hook.phrase))
        hidden = {it.to for it in steps if isinstance(it, s.AddExit) and it.to and not it.room}
        return there is not self._table.room and bool(hidden.difference(self._names_laid))

    def is_unexplored(self, room: int, held: Held) -> bool:
        """Another room that is new, or that has a tile to draw for nothing."""
        if room >= len(self._laid):
            return True
        table, there = self._table, self._laid[room]
        if there is table.room:
            return False
        for way in there.exits:
            if way.draws_a_tile and not way.is_closed and not way.key:
                test = self._test_on(way)
                if has_tile_for(table, way, there) and (not test or test(room, held)):
                    return True
        return False

    def test_of(self, goal: Waypoint) -> Test:
        test, first = self._test(goal.condition), len(self._laid) * goal.in_a_new_room
        return lambda room, held: room >= first and test(room, held)

    def _doors(self, room: int) -> Iterator[Door]:
        for at, way in enumerate(self._exits[room]):
            to = (
                self._place_of[way.leads_to]
                if way.leads_to
                else self._places.get(way.printed.to or "")
            )
            if to is not None and not way.is_closed:
                yield Door(at, to, self._test_on(way), self._lock(room, at, way, to))
        here = self._laid[room] if room < len(self._laid) else None
        if here and here.parent and can_go_back(self._table, here):
            yield Door(None, self._place_of[here.parent])

    def _lock(self, room: int, at: int, way: PlacedExit, to: int) -> Lock | None:
        if not way.key:
            return None
        here, there = self._tiles[room], self._tiles[to]
        is_shared = any(
            are_one_lock(here, way.printed, there, it.printed) for it in self._exits[to]
        )
        return way.key, frozenset((room, to)) if is_shared else (room, at)

    def _test_on(self, way: PlacedExit) -> Test | None:
        condition = way.printed.condition
        return self._test(condition) if condition and not way.is_unlocked else None

    def _test(self, condition: f.Expression) -> Test:
        holds = compile_formula(condition, self._leaf)
        return lambda room, held: holds((room, held))

    def _leaf(self, leaf: f.Formula) -> Callable[[tuple[int, Held]], int]:
        table, tiles = self._table, self._tiles
        match leaf:
            case f.RoomIs(room=name, negated=negated):
                wanted = name or self.names[0]
                return lambda at: (self.names[at[0]] == wanted) != negated
            case f.HasLabel(subject=f.Pronoun(word="room"), negated=negated):
                of_boss = table.setup.boss_traits
                label = actual_trait(leaf.label, of_boss)
                return lambda at: (label in actual_traits(tiles[at[0]].traits, of_boss)) != negated
            case f.HasCard(card=name) if name in self._keys:
                return lambda at: name in at[1]
            case f.CardCount(card=name) if name in self._keys:
                return lambda at: at[1].count(name)
            case f.Variable(name="darkness" | "previous darkness"):
                known = [room.darkness for room in self._laid]
                known += [table.darkness] * (len(tiles) - len(known))
                self._constants += known
                return lambda at: known[at[0]]
        value = table.book.condition(cast(f.Expression, leaf))(
            EffectContext(table, table.party, None, NO_EVENT)
        )
        self._constants.append(value)
        return lambda _: value


def way_through(door: Door, ways: Sequence[Action]) -> Action | None:
    if door.at is None:
        return next((way for way in ways if way.verb == "back"), None)
    return next((way for way in ways if way.verb != "back" and way.number == door.at), None)


def keys_among(keys: Set[str], names: Iterable[str]) -> Held:
    return tuple(sorted(name for name in names if name in keys))
