"""Where a bot goes in a mission with doors or a plot: for keys, for its objective, or to look.

It knows the drawn map, as players do from the mission's page, and nothing of the decks' order.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, cast

from lu_lang.bots.map_routes import (
    Chart,
    Door,
    Held,
    Lock,
    Position,
    Test,
    route_to,
    way_to_nearest,
)
from lu_lang.engine.rules.doors import can_go_back
from lu_lang.engine.rules.finds import has_tile_for
from lu_lang.engine.rules.standing import rules
from lu_lang.engine.rules.turns import way_of
from lu_lang.engine.setup import Setup
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.context import NO_EVENT, Context
from lu_lang.engine.state.dungeon import Exit
from lu_lang.engine.state.table import Table
from lu_lang.model import formulas as f
from lu_lang.model import steps as s
from lu_lang.model.aspects import EXITS, Aspect
from lu_lang.model.base import construct
from lu_lang.model.fields import phrases
from lu_lang.model.footprints import When, footprint_of
from lu_lang.model.items import Item, Quest
from lu_lang.model.rooms import Room, Tile
from lu_lang.model.sorts import rolls_dice
from lu_lang.model.stages import FindStage
from lu_lang.model.values import Range
from lu_lang.rules.doors import are_one_lock
from lu_lang.rules.exploration import actual_traits, can_go_back_from
from lu_lang.rules.formulas import actual_trait, compile_formula
from lu_lang.rules.in_play import cards_in_play
from lu_lang.rules.stages import objectives, place_wanted

_ROUTES_KEPT = 256


class Goal(NamedTuple):
    condition: f.Expression
    in_a_new_room: bool = False


class Navigator:
    def __init__(self, setup: Setup) -> None:
        self._setup, pack = setup, setup.book.pack
        in_play = cards_in_play(pack, setup.mission, setup.party)
        self.named_tiles = [
            it for it in in_play.cards if isinstance(it, Tile) and it.name in pack.named_rooms
        ]
        self._stages = {it.name: _goals_of(it) for it in in_play.cards if isinstance(it, Quest)}
        self._endings = [
            Goal(it) for it in _winning_conditions(setup, self.named_tiles) if _is_plotted(it)
        ]
        doors = [it for it in in_play.effects if it.footprint.writes_to(EXITS)]
        wanted = [goal.condition for goal in self._endings]
        for quest in objectives(pack, setup.mission):
            wanted += [goal.condition for goal in self._stages[quest.name] if goal]
        reads = [*footprint_of(tuple(wanted)).reads]
        reads += [
            it for effect in doors if effect.when is When.EXIT for it in effect.footprint.reads
        ]
        reads += [it.thing for effect in doors for it in effect.footprint.writes]
        self._keys = {it.name for it in reads if it.aspect is Aspect.ITEM and it.name}
        self.is_needed = bool(doors or self._endings or setup.mission.objective)
        self._routes: dict[object, tuple[Door, ...] | None] = {}
        self.start()

    def start(self) -> None:
        self._route: list[tuple[Door, str]] = []
        """What is left of it, last first, each with the name of the room that it leads to."""
        self._grounds: object = None

    def narrow(self, table: Table, ways: Sequence[Action]) -> list[Action]:
        """The one way that the plot calls for, or else the exits that are as good as each other."""
        if len(ways) == 1:
            return list(ways)
        if way := self._next_on_route(table, ways):
            return [way]
        survey = _Survey(self, table)
        fresh = [
            it for it in ways if it.verb == "exit" and _is_worth_drawing(table, way_of(table, it))
        ]
        leads = self._leads(table, survey.start.held)
        # With nothing to hope for from the decks, what is missing must be on the map.
        if self._goals(table) and not leads and (way := survey.toward(survey.holds_a_secret, ways)):
            return [way]
        if fresh:
            return _nearest_to(table, fresh, [it.darkness for it in leads if it.darkness])
        if way := survey.toward(survey.is_unexplored, ways):
            return [way]
        # There is nothing left to find, so it waits for the boss, or pays to draw a tile.
        paying = [it for it in ways if it.verb == "exit" and has_tile_for(table, way_of(table, it))]
        return paying or [it for it in ways if it.verb == "exit"] or [ways[-1]]

    def _next_on_route(self, table: Table, ways: Sequence[Action]) -> Action | None:
        goals = self._goals(table)
        if not goals:
            return None
        grounds = (table.room.name, [id(goal) for goal in goals[-1:]])
        if (
            not self._route
            or grounds != self._grounds
            or not _way_through(self._route[-1][0], ways)
        ):
            survey = _Survey(self, table)
            tests = [survey.test_of(goal) for goal in goals]
            case = (survey.facts(), *map(id, goals))
            if case not in self._routes:
                if len(self._routes) >= _ROUTES_KEPT:
                    self._routes.clear()
                self._routes[case] = route_to(survey.chart, survey.start, tests)
            self._route = [(it, survey.names[it.to]) for it in reversed(self._routes[case] or ())]
        if not self._route:
            return None
        door, room = self._route.pop()
        self._grounds = (room, grounds[1])
        return _way_through(door, ways)

    def _goals(self, table: Table) -> list[Goal]:
        """What is left of the objective, as far as it is about places; or another way to win."""
        for quest in table.quests:
            if quest.name in self._setup.objectives:
                return list(self._ahead(cast(Quest, quest.card), quest.stage))
        if self._endings:
            return self._endings[:1]
        errands = (self._stages[it.name][it.stage :][:1] for it in table.quests)
        return [goal for own in errands for goal in own if goal and _is_plotted(goal.condition)][:1]

    def _ahead(self, quest: Quest, stage: int) -> Iterator[Goal]:
        seen = {quest.name}
        while True:
            for goal in self._stages[quest.name][stage:]:
                if goal is None:
                    return
                yield goal
            following = quest.leads_to.quests if quest.leads_to else ()
            if len(following) != 1 or following[0] in seen:
                return
            quest, stage = self._setup.book.pack.named(Quest)[following[0]], 0
            seen.add(quest.name)

    def _leads(self, table: Table, held: Held) -> list[Item | Room]:
        """The cards to be drawn that bring a key or a door: if any, one that the party lacks."""
        treasure, laid = table.decks["treasure"], {room.name for room in table.dungeon.rooms}
        gifts: list[tuple[Item | Room, Held]] = []
        for card in (*treasure.pile, *treasure.discards, *table.decks["room"].pile):
            if isinstance(card, Item):
                gifts.append((card, self.keys_among([card.name])))
            elif isinstance(card, Room):
                doors = [way.to for way in card.exits if way.to and way.to not in laid]
                gifts.append((card, (*self.keys_among(card.contains), *doors)))
        lacked = [card for card, names in gifts if not {*names} <= {*held}]
        return lacked or [card for card, names in gifts if names]

    def keys_among(self, names: Iterable[str]) -> Held:
        return tuple(sorted(name for name in names if name in self._keys))


class _Survey:
    """The table as a `Chart`. Tracks and the turn are taken to stay as they are."""

    def __init__(self, navigator: Navigator, table: Table) -> None:
        self._navigator, self._table = navigator, table
        self._laid = laid = table.dungeon.rooms
        self._names_laid = {room.name for room in laid}
        unlaid = [tile for tile in navigator.named_tiles if tile.name not in self._names_laid]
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
                navigator.keys_among(tile.contains if has and isinstance(tile, Room) else ())
                for tile, has in zip(self._tiles, has_contents, strict=True)
            ],
            [False] * len(laid) + [can_go_back_from(tile, rules(table)) for tile in unlaid],
        )
        items = (item.card.name for hero in table.heroes_left() for item in hero.items)
        self.start = Position(self._place_of[table.room], navigator.keys_among(items))

    def facts(self) -> object:
        """All that a route hangs on, once its goals have been through `test_of`."""
        doors = [[(it.at, it.to, bool(it.test), it.lock) for it in own] for own in self.chart.doors]
        parts = (self.names, self.chart.contents, self._constants, *doors)
        return (self.start, len(self._laid), *map(tuple, parts))

    def toward(self, wanted: Test, ways: Sequence[Action]) -> Action | None:
        doors = way_to_nearest(self.chart, self.start, wanted)
        return _way_through(doors[0], ways) if doors else None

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

    def test_of(self, goal: Goal) -> Test:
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

    def _lock(self, room: int, at: int, way: Exit, to: int) -> Lock | None:
        if not way.key:
            return None
        here, there = self._tiles[room], self._tiles[to]
        is_shared = any(
            are_one_lock(here, way.printed, there, it.printed) for it in self._exits[to]
        )
        return way.key, frozenset((room, to)) if is_shared else (room, at)

    def _test_on(self, way: Exit) -> Test | None:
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
            case f.HasCard(card=name) if self._navigator.keys_among([name]):
                return lambda at: name in at[1]
            case f.CardCount(card=name) if self._navigator.keys_among([name]):
                return lambda at: at[1].count(name)
            case f.Variable(name="darkness" | "previous darkness"):
                known = [room.darkness for room in self._laid]
                known += [table.darkness] * (len(tiles) - len(known))
                self._constants += known
                return lambda at: known[at[0]]
        value = table.book.condition(cast(f.Expression, leaf))(
            Context(table, table.party, None, NO_EVENT)
        )
        self._constants.append(value)
        return lambda _: value


def _is_worth_drawing(table: Table, way: Exit) -> bool:
    return way.draws_a_tile and not way.key and has_tile_for(table, way)


def _nearest_to(table: Table, exits: list[Action], ranges: Sequence[Range]) -> list[Action]:
    def miss(way: Action) -> int:
        there = table.dungeon.darkness_beyond(table.room, way_of(table, way), None)
        return min((max(it.low - there, there - it.high, 0) for it in ranges), default=0)

    least = min(map(miss, exits))
    return [way for way in exits if miss(way) == least]


def _way_through(door: Door, ways: Sequence[Action]) -> Action | None:
    if door.at is None:
        return next((way for way in ways if way.verb == "back"), None)
    return next((way for way in ways if way.verb != "back" and way.number == door.at), None)


def _goals_of(quest: Quest) -> list[Goal | None]:
    """One for each stage, or None where it isn't about a place."""
    goals: list[Goal | None] = [Goal(it, True) for it in quest.find]
    for stage in quest.stages:
        condition = place_wanted(stage)
        goals.append(Goal(condition, isinstance(stage, FindStage)) if condition else None)
    return goals


def _winning_conditions(setup: Setup, named: Sequence[Tile]) -> Iterator[f.Expression]:
    """The mission's own, a room whose hazard wins or brings the boss, or where the boss waits."""
    if setup.mission.win:
        yield setup.mission.win
    for tile in named:
        for step in phrases(tile.hazard if isinstance(tile, Room) else ()):
            if isinstance(step, s.CallBoss) or (
                isinstance(step, s.EndGame) and step.ending == "win"
            ):
                yield construct(f.RoomIs, {"room": tile.name})
    if setup.boss and setup.boss.appears and not rolls_dice(setup.boss.appears):
        yield setup.boss.appears


def _is_plotted(condition: f.Expression) -> bool:
    """Darkness, the turn and traits are for the exit policy to go by."""
    return any("progress" in part.needs() for part in phrases(condition))
