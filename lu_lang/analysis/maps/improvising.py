"""Fetches keys and tries doors, for a playthrough with no route to follow."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import cached_property
from random import Random
from typing import cast

from lu_lang.analysis.exploration.conditions import Traits
from lu_lang.analysis.exploration.goals import Goal, Winning
from lu_lang.analysis.exploration.masks import mask_of, union
from lu_lang.analysis.exploration.witnesses.improvising import Improviser
from lu_lang.analysis.maps.access import Access
from lu_lang.analysis.maps.needs import items_needed
from lu_lang.engine.rules.doors import can_go_back, obstacle
from lu_lang.engine.rules.turns import way_of
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.context import NO_EVENT, Context
from lu_lang.engine.state.dungeon import Exit, PlacedRoom
from lu_lang.engine.state.table import Table
from lu_lang.model import formulas as f
from lu_lang.model.aspects import EXITS
from lu_lang.model.fields import phrases
from lu_lang.model.items import Item, Quest
from lu_lang.model.rooms import Room
from lu_lang.rules.exploration import drawn_at, room_fits
from lu_lang.rules.stages import place_wanted


class MapImproviser(Improviser):
    def __init__(self, access: Access, goal: Goal, lot: Random | None) -> None:
        super().__init__(dungeon := access.dungeon, goal, lot)
        self._access = access
        self._is_for_the_map = goal.card is None or not goal.card.darkness
        self._explores = self._is_for_the_map or bool(lot and lot.random() < 0.5)
        self._patience = lot.randrange(2 * dungeon.mission.last_turn) if lot else 0
        """The turn until which it waits for exits that change while it is away."""
        self._hesitation = lot.random() / 2 if lot else 0

    def keys_wanted(self, table: Table) -> list[str]:
        held = [item.card.name for hero in table.heroes for item in hero.items]
        ways = [way for room in table.dungeon.rooms for way in room.exits if not way.is_used]
        asked = [*(way.printed.condition for way in ways), *self._places_wanted(table)]
        needs = [*map(items_needed, asked), *({way.key: 1} for way in ways if way.key)]
        return [name for need in needs for name in need if held.count(name) < need[name]]

    def _places_wanted(self, table: Table) -> list[f.Formula]:
        goal, mission = self._goal, self._dungeon.mission
        wanted: list[f.Formula | None] = [
            *goal.rooms,
            mission.win if isinstance(goal, Winning) else None,
        ]
        for held in table.quests:
            card = cast(Quest, held.card)
            counts = card is goal.quest or card.name in table.setup.objectives or card.leads_to
            if card.stages and counts:
                wanted.append(place_wanted(card.stages[held.stage]))
        return [it for it in wanted if it]

    def next_move(
        self, table: Table, options: Sequence[Action], uses: Sequence[Action]
    ) -> tuple[Action, Room | None]:
        lot = self._lot
        own = [it for it in uses if isinstance(it.card, PlacedRoom)]
        if own and (not lot or lot.random() < 0.8):
            return own[0], None
        if waiting := self._wait_for_exits(table, options):
            return waiting
        if self._explores and not table.passage and (not lot or lot.random() > self._whims / 4):
            for is_wanted in (self._is_goal(table), self._has_fresh_door(table)):
                if action := self._toward(table, options, is_wanted):
                    return action, None
            exits = [it for it in options if it.verb == "exit"]
            for action in exits:
                way = way_of(table, action)
                if way.printed.to and not self._hesitates():
                    return action, None
                darkness = table.dungeon.darkness_beyond(table.room, way, None)
                for tile in self._tiles_wanted(table) if way.draws_a_tile else ():
                    if room_fits(tile, darkness):
                        return action, tile
        return super().next_move(table, options, uses)

    def _wait_for_exits(
        self, table: Table, options: Sequence[Action]
    ) -> tuple[Action, Room | None] | None:
        """It lays such a tile, walks about elsewhere, and comes back to take an exit."""
        if not self._patience or not self._changing:
            return None
        laid = [it for it in table.dungeon.lingering if it.name in self._changing]
        exits = [it for it in options if it.verb == "exit"]
        pile = cast(list[Room], table.decks["room"].pile)
        if not laid:
            tiles = [it for it in pile if it.name in self._changing]
            return (exits[0], tiles[0]) if exits and tiles else None
        aim = union(map(self._aims(table)[0], self._dungeon.trait_sets))
        unused = ((room, way) for room in laid for way in room.exits if way.leads_to is None)
        is_ripe = any(aim >> table.dungeon.darkness_beyond(*it, None) & 1 for it in unused)
        if table.turn < self._patience and not is_ripe:
            away = [it for it in options if it.verb in ("back", "again") and it.target not in laid]
            tile = None if away else next((it for it in pile if not it.one_way), None)
            return ((away or exits)[0], tile) if away or exits else None
        if action := self._toward(table, options, laid.__contains__):
            return action, None
        self._patience = 0
        return None

    @cached_property
    def _changing(self) -> set[str]:
        effects = (it for it in self._access.effects if it.attribute == "once_left")
        return {it.card.name for it in effects if it.footprint.writes_to(EXITS)}

    def _hesitates(self) -> bool:
        return bool(self._lot and self._lot.random() < self._hesitation)

    def _is_goal(self, table: Table) -> Callable[[PlacedRoom], bool]:
        """Of the rooms on the table. A goal's own rooms must be new."""
        places = [it for it in self._places_wanted(table) if it not in self._goal.rooms]
        tests = [table.book.condition(cast(f.Truth, it)) for it in places]

        def is_goal(room: PlacedRoom) -> bool:
            here, table.room = table.room, room
            is_met = any(test(Context(table, table.party, None, NO_EVENT)) for test in tests)
            table.room = here
            return is_met and room is not here

        return is_goal

    def _has_fresh_door(self, table: Table) -> Callable[[PlacedRoom], bool]:
        def is_fresh(room: PlacedRoom, way: Exit) -> bool:
            is_special = way.printed.to or not way.printed.is_plain
            return bool(is_special) and way.leads_to is None and not obstacle(table, room, way)

        return lambda room: any(is_fresh(room, way) for way in room.exits)

    def _toward(
        self, table: Table, options: Sequence[Action], is_wanted: Callable[[PlacedRoom], bool]
    ) -> Action | None:
        """The first step to the nearest such room. None if it is this one."""
        if is_wanted(table.room):
            return None
        waiting = deque((it.target, it) for it in options if it.verb in ("again", "back"))
        seen = {table.room}
        while waiting:
            room, first = waiting.popleft()
            if not isinstance(room, PlacedRoom) or room in seen:
                continue
            if is_wanted(room):
                return first
            seen.add(room)
            onward = [it.leads_to for it in room.exits if not obstacle(table, room, it)]
            onward += [room.parent] if can_go_back(table, room) else []
            waiting += ((it, first) for it in onward)
        return None

    def _tiles_wanted(self, table: Table) -> list[Room]:
        """Those with a key, a door or an effect on the map, that haven't been seen yet."""
        laid, keys = {room.name for room in table.dungeon.rooms}, set(self.keys_wanted(table))
        with_doors = {it.room for it in self._access.doors if it.made_by or it.way.to}
        with_doors |= {it.effect.card.name for it in self._access.openers}
        named = {
            it.room
            for place in self._places_wanted(table)
            for it in phrases(place)
            if isinstance(it, f.RoomIs)
        }
        pile = cast(list[Room], table.decks["room"].pile)
        return [
            tile
            for tile in pile
            if keys.intersection(tile.contains)
            or (self._is_for_the_map and tile.name in (with_doors | named) - laid)
        ]

    def _aims(self, table: Table) -> tuple[Callable[[Traits], int], Callable[[Traits], int] | None]:
        mission, items = self._dungeon.mission, self._dungeon.pack.named(Item)
        keys = [items[it] for it in self.keys_wanted(table) if it in items and items[it].darkness]
        depths = [drawn_at(key, frozenset(), (), mission) for key in keys]
        depths += [it.darkness.numbers() for it in self._tiles_wanted(table) if it.darkness]
        if not depths or not self._explores:
            return super()._aims(table)
        mask = mask_of(depths[0])
        return (lambda _: mask), (lambda _: mask)
