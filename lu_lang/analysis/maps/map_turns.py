"""The turns of `exploration`, with the map left on the table."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from functools import cached_property, partial
from typing import NamedTuple

from lu_lang.analysis.exploration.conditions import RollOdds, table_terms
from lu_lang.analysis.exploration.goals import Goal
from lu_lang.analysis.exploration.stepping import parts as p
from lu_lang.analysis.exploration.stepping import turns as t
from lu_lang.analysis.exploration.stepping.directors import ForgetfulDeck
from lu_lang.analysis.exploration.stepping.forks import Effort, Unfollowed
from lu_lang.analysis.exploration.stepping.phases import Phases
from lu_lang.analysis.exploration.stepping.situations import TableKeys
from lu_lang.analysis.exploration.stepping.tiles import Interior, Tiles
from lu_lang.analysis.exploration.stepping.trees import Point, Progress, Ready, Tree
from lu_lang.analysis.exploration.witnesses.routes import Move, Way
from lu_lang.analysis.maps.map_pack import MapPack
from lu_lang.engine.rules import turns as engine
from lu_lang.engine.rules.finds import has_tile_for, tile_beyond
from lu_lang.engine.state.dungeon import PlacedExit, PlacedRoom
from lu_lang.engine.state.table import Table
from lu_lang.model import aspects as a
from lu_lang.model import steps as s
from lu_lang.model.fields import phrases
from lu_lang.model.figures import Boss
from lu_lang.model.footprints import footprint_of
from lu_lang.model.formulas import Formula
from lu_lang.model.rooms import Room, Tile
from lu_lang.model.spelling import spell

_STEPS_A_ROOM = 5
"""A table takes longer to copy as its map and its deck grow."""
_ANY_TILE = Unfollowed("the next tile")


class MapKeys(TableKeys):
    """The party's own room has its Darkness in the `Point`."""

    def __init__(self, small: MapPack) -> None:
        super().__init__(small, small.likeness)
        self._small = small
        steps = list(phrases(tuple(it.phrases for it in small.bearing.kept)))
        self._tells_use = any(isinstance(it, s.Exits) and it.unused for it in steps)
        self._tells_parents = (
            small.dungeon.mission.going_back
            or bool(small.bearing.writes(a.Thing(a.Aspect.SETTING, "going back")))
            or any(isinstance(it, s.SendBack | s.WorkWayBack) for it in steps)
        )

    def of(self, table: Table) -> Hashable:
        rooms = table.dungeon.rooms
        drawn = [room for room in rooms if room.from_deck]
        # The order in which named rooms were laid makes no difference.
        names: dict[PlacedRoom | None, Hashable] = {room: room.name for room in rooms}
        names |= {room: at for at, room in enumerate(drawn)} | {None: None}

        def of_exits(ways: list[PlacedExit]) -> Hashable:
            return tuple([self._exit(way, names) for way in ways])

        laid = [
            (
                names[room],
                self._small.likeness_of_tile(room.tile),
                self._small.follows_darkness and room is not table.room and room.darkness,
                self._tells_parents and (names[room.parent], room.is_cut_off),
                room.has_contents,
                self._piece(table, room),
                of_exits(room.exits),
            )
            for room in rooms
        ]
        return (
            super().of(table),
            names[table.room],
            frozenset(laid),
            frozenset([(name, of_exits(ways)) for name, ways in table.dungeon.waiting.items()]),
            table.passage and self._exit(table.passage, names),
            (table.coming_boss and table.coming_boss.name, table.boss_is_called),
        )

    def _exit(self, way: PlacedExit, names: dict[PlacedRoom | None, Hashable]) -> Hashable:
        is_ahead = self._small.follows_darkness and way.leads_to is None
        return (
            way.printed.to or names[way.leads_to],
            is_ahead and (way.number, way.darkness),
            way.printed.spending,
            (self._tells_use and way.is_used, way.is_closed, way.is_paid, way.is_unlocked),
        )


class _Arrived(NamedTuple):
    """The first news of a move."""

    tile: str


class MapPhases(Phases):
    def __init__(self, small: MapPack, formulas: list[Formula], effort: Effort) -> None:
        """`formulas` are those that are tested outside the engine."""
        terms = {spell(term): term for formula in formulas for term in table_terms(formula)}
        super().__init__(small, list(terms.values()), small.likeness, MapKeys(small))
        self.effort = effort
        for part, (_, marker) in self._needs.items():
            self._needs[part] = small.follows_darkness, marker

    def move(self, point: Point, at: int) -> p.Results:
        """Along one of the engine's `ways_on`. The point has the turn on arriving."""
        situation, darkness, marker, _ = point
        play = partial(self._move, at=at)
        return self._part(p.Part.ENTERING, situation, darkness, marker, play, at)

    def resumed(self, played: Table) -> p.Situation:
        """For a table of the small pack that has been played by someone else, with real decks."""
        table, director = played.copy(self._watcher), self._director
        table.player, table.chance, table.settle_fight = director.choose, director, director.fight
        for name in ("encounter", "treasure"):
            if not self.small.remembers(name):
                left = Counter(
                    it.name for it in (*table.decks[name].pile, *table.decks[name].discards)
                )
                deck = table.decks[name] = ForgetfulDeck(table, name, director)
                told = filter(self.small.bearing.tells, self.small.deck_cards(name))
                gone = (it.name for it in told for _ in range(it.copies - left[it.name]))
                deck.drawn = tuple(gone) if name == "treasure" else ()
        director.table = table
        situation = self._result(table, (False, False), None).situation
        assert situation
        return situation

    def _move(self, table: Table, at: int) -> None:
        self.effort.spend(
            _STEPS_A_ROOM * (len(table.dungeon.rooms) + len(table.decks["room"].pile))
        )
        table.turn -= 1
        action = engine.ways_on(table)[at]
        if isinstance(action.target, PlacedRoom):
            self._director.news.append(_Arrived(action.target.name))
            engine.enter_again(table, action)
            return
        way = engine.way_of(table, action)
        tile = tile_beyond(table, way)
        self._director.news.append(_Arrived(tile.name))
        self._enter_new_room(table, tile, way)

    def _set_out(self, table: Table, entrance: Room) -> None:
        """The table has its own entrance."""

    def _leave(self, table: Table) -> p.Leaving:
        return p.Leaving(p.RoomState(), False)


class Option(NamedTuple):
    move: Move
    tree: Tree
    is_unused: bool
    copies: int = 1
    """How many of the room's exits are just like it."""


def _table_at(ready: Ready) -> Table:
    """Positions that differ only in Darkness and the turn share a table."""
    table = ready.point.situation.table
    table.room.darkness, table.turn = ready.point.darkness, ready.point.marker
    return table


class MapTurns(t.Turns):
    def __init__(
        self, small: MapPack, goal: Goal, effort: Effort, manner: t.Manner = t.BEST_PLAY
    ) -> None:
        dungeon = small.dungeon
        bosses = [it for it in small.access.unlocked.cards.values() if isinstance(it, Boss)]
        self._appears = {it.name: it.appears for it in bosses if it.appears}
        formulas = [*goal.rooms, *(it.formula for it in dungeon.endings), *self._appears.values()]
        self.map_pack, self._map_phases = small, MapPhases(small, formulas, effort)
        super().__init__(self._map_phases, Tiles(small, None), goal, manner)
        self._interiors: dict[str, Interior] = {}

    def start(self) -> Tree:
        return self.opening()

    def resumed(self, table: Table) -> Tree:
        """From a stop of a game of the small pack."""
        darkness = table.darkness if self.map_pack.follows_darkness else self.dungeon.start
        point = Point(self._map_phases.resumed(table), darkness, table.turn, Progress())
        return self._at_stop(self._interior(table.room.tile), point, None)

    def options(self, ready: Ready, draws: bool = True) -> Iterator[Option]:
        """With no `draws`, an exit that would draw a tile isn't followed. Raises `OutOfEffort`."""
        table, alike = _table_at(ready), dict[Hashable, list[int]]()
        arriving, here = (
            ready.point._replace(marker=table.turn + 1),
            self._interior(table.room.tile),
        )
        actions = engine.ways_on(table)
        ways = [None if it.verb == "back" else engine.way_of(table, it) for it in actions]
        for at, way in enumerate(ways):
            is_blank = way and way.draws_a_tile and way.printed.is_plain
            number = way and self.map_pack.follows_darkness and way.number
            alike.setdefault((number,) if is_blank else at, []).append(at)
        for at, *others in alike.values():
            action, way = actions[at], ways[at]
            tree: Tree = _ANY_TILE
            if way and not has_tile_for(_table_at(ready), way):
                tree = self.out_of_tiles(here, ready)
            elif draws or not (way and way.draws_a_tile):
                after = self._in_new_room if action.verb == "exit" else self._in_old_room
                tree = self._then(self._map_phases.move(arriving, at), here, arriving, after)
            move = Move(Way.EXIT, action.number) if way else Move(Way.BACK)
            yield Option(move, tree, bool(way and not way.is_used), 1 + len(others))

    def apart_from_the_turn(self, ready: Ready) -> Ready:
        """The position itself, unless it is never worse to come to it sooner."""
        if not self._sooner_is_better:
            return ready
        _, _, marker, progress = ready.point
        age = marker - progress.drawn_on if self._timed and progress.stage else 0
        taken = progress._replace(drawn_on=age)
        return ready._replace(point=ready.point._replace(marker=0, progress=taken))

    @cached_property
    def _sooner_is_better(self) -> bool:
        bearing, dungeon, roll = self.small.bearing, self.dungeon, self.dungeon.roll
        played = tuple(it.phrases for it in bearing.kept if it.effect.attribute != "appears")
        if (
            (self.goal.about_the_end and (self._appears or dungeon.mission.boss))
            or footprint_of((played, self.goal.rooms)).reads_any(a.TURN)
            or any(it.within and bearing.tells(it) for it in dungeon.pack.quests)
        ):
            return False
        if not self._appears:
            return True
        if roll is None or roll.terms or len(bearing.writes(a.BOSS_ROLL)) > 1:
            return False
        return not any(
            roll.at(darkness, turn, traits) == 1 > roll.at(darkness, turn + 1, traits)
            for traits in {
                dungeon.traits_of(it) & roll.traits
                for it in (dungeon.entrance, *dungeon.every_room)
            }
            for darkness in dungeon.scale.range.numbers()
            for turn in range(1, dungeon.mission.last_turn)
        )

    def _interior(self, tile: Tile) -> Interior:
        if tile.name not in self._interiors:
            stand_in = self.tiles.entrance.interior.room
            self._interiors[tile.name] = Interior(stand_in, self.dungeon.traits_of(tile))
        return self._interiors[tile.name]

    def _then(
        self,
        results: p.Results,
        interior: Interior,
        point: Point,
        go_on: t.GoOn,
        how: t.How = t.AS_USUAL,
    ) -> Tree:
        news = results.news if isinstance(results, p.Result) else ()
        if news and isinstance(news[0], _Arrived):
            interior = self._interior(self.map_pack.access.tile(news[0].tile))
        return super()._then(results, interior, point, go_on, how)

    # A boss that steps choose or bring

    def _roll(
        self,
        interior: Interior,
        point: Point,
        changes: p.RollAhead,
        go_on: Callable[[Interior, Point], Tree],
    ) -> Tree:
        if point.situation.table.boss_is_called and point.marker < changes.last_turn:
            return self._boss(interior, point, "called")
        return super()._roll(interior, point, changes, go_on)

    def _has_boss(self, point: Point) -> bool:
        return point.situation.table.coming_boss is not None

    def _roll_at(self, point: Point) -> RollOdds | None:
        boss = point.situation.table.coming_boss
        return self._rolls.get(boss.name) if boss else None

    @cached_property
    def _rolls(self) -> dict[str, RollOdds]:
        pack, traits = self.dungeon.pack, self.dungeon.boss_traits
        return {name: RollOdds(appears, pack, traits) for name, appears in self._appears.items()}
