"""Where a bot goes in a mission with doors or a plot: for keys, for its objective, or to look.

It knows the drawn map, as players do from the mission's page, and nothing of the decks' order.
"""

from collections.abc import Iterator, Sequence
from typing import cast

from lu_lang.bots.map_routes import (
    Door,
    Held,
    route_to,
)
from lu_lang.bots.survey import Survey, Waypoint, keys_among, way_through
from lu_lang.engine.rules.finds import has_tile_for
from lu_lang.engine.rules.turns import way_of
from lu_lang.engine.setup import Setup
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.dungeon import PlacedExit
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
from lu_lang.rules.in_play import cards_in_play
from lu_lang.rules.stages import objectives, place_wanted

_ROUTES_KEPT = 256


class Navigator:
    def __init__(self, setup: Setup) -> None:
        self._setup, pack = setup, setup.book.pack
        in_play = cards_in_play(pack, setup.mission, setup.party)
        self._named_tiles = [
            it for it in in_play.cards if isinstance(it, Tile) and it.name in pack.named_rooms
        ]
        self._stages = {it.name: _goals_of(it) for it in in_play.cards if isinstance(it, Quest)}
        self._endings = [
            Waypoint(it) for it in _winning_conditions(setup, self._named_tiles) if _is_plotted(it)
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
        survey = Survey(table, self._named_tiles, self._keys)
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
        if not self._route or grounds != self._grounds or not way_through(self._route[-1][0], ways):
            survey = Survey(table, self._named_tiles, self._keys)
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
        return way_through(door, ways)

    def _goals(self, table: Table) -> list[Waypoint]:
        """What is left of the objective, as far as it is about places; or another way to win."""
        for quest in table.quests:
            if quest.name in self._setup.objectives:
                return list(self._ahead(cast(Quest, quest.card), quest.stage))
        if self._endings:
            return self._endings[:1]
        errands = (self._stages[it.name][it.stage :][:1] for it in table.quests)
        return [goal for own in errands for goal in own if goal and _is_plotted(goal.condition)][:1]

    def _ahead(self, quest: Quest, stage: int) -> Iterator[Waypoint]:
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
                gifts.append((card, keys_among(self._keys, [card.name])))
            elif isinstance(card, Room):
                doors = [way.to for way in card.exits if way.to and way.to not in laid]
                gifts.append((card, (*keys_among(self._keys, card.contains), *doors)))
        lacked = [card for card, names in gifts if not {*names} <= {*held}]
        return lacked or [card for card, names in gifts if names]


def _is_worth_drawing(table: Table, way: PlacedExit) -> bool:
    return way.draws_a_tile and not way.key and has_tile_for(table, way)


def _nearest_to(table: Table, exits: list[Action], ranges: Sequence[Range]) -> list[Action]:
    def miss(way: Action) -> int:
        there = table.dungeon.darkness_beyond(table.room, way_of(table, way), None)
        return min((max(it.low - there, there - it.high, 0) for it in ranges), default=0)

    least = min(map(miss, exits))
    return [way for way in exits if miss(way) == least]


def _goals_of(quest: Quest) -> list[Waypoint | None]:
    """One for each stage, or None where it isn't about a place."""
    goals: list[Waypoint | None] = [Waypoint(it, True) for it in quest.find]
    for stage in quest.stages:
        condition = place_wanted(stage)
        goals.append(Waypoint(condition, isinstance(stage, FindStage)) if condition else None)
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
