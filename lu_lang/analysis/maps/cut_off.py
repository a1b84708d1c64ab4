"""Tells from the table that a room or a card which winning takes is gone for good."""

from collections.abc import Iterator
from typing import cast

from lu_lang.analysis.exploration.cutting.focus import ROOM_DECK
from lu_lang.analysis.maps.access import Access, wins
from lu_lang.analysis.maps.needs import items_needed, rooms_needed
from lu_lang.engine.state.dungeon import PlacedExit, PlacedRoom
from lu_lang.engine.state.table import Table
from lu_lang.model import steps as s
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.fields import phrases
from lu_lang.model.footprints import Way, When
from lu_lang.model.formulas import Formula
from lu_lang.model.items import Quest
from lu_lang.model.rooms import Room, Tile
from lu_lang.rules.card_effects import CardEffect
from lu_lang.rules.exploration import can_go_back_from
from lu_lang.rules.stages import places_wanted

Place = PlacedRoom | str
"""A tile that isn't laid yet goes by its name."""


class CutOff:
    """Where it is in doubt, it says no."""

    def __init__(self, access: Access) -> None:
        self._whole, self._mission = access.unlocked, access.dungeon.mission
        effects = self._whole.effects
        returns = [it.card for it in effects if _may_lead_back(it)]
        self._returns = {card.name for card in returns}
        self._can_tell = (
            not self._mission.boss
            and not any(wins(it) or _may_finish_a_quest(it) for it in effects)
            and all(isinstance(card, Room) for card in returns)
        )
        self._verbs = {it.verb for it in self._whole.openers}

    def __call__(self, table: Table) -> bool:
        if not self._can_tell or table.passage:
            return False
        places: set[Place] = {table.room}
        while True:
            gone = self._gone(table, places)
            if not (more := self._flooded(table, places, gone)) - places:
                break
            places = more
        names = set(map(_name, places))

        def is_lost(place: Formula) -> bool:
            rooms = (it or self._whole.dungeon.entrance.name for it in rooms_needed(place))
            return not names.issuperset(rooms) or not gone.isdisjoint(items_needed(place))

        ways = self._ways_to_win(table)
        return names.isdisjoint(self._returns) and all(any(map(is_lost, it)) for it in ways)

    def _ways_to_win(self, table: Table) -> Iterator[list[Formula]]:
        """Each with the kinds of room that it still takes."""
        if self._mission.win:
            yield [self._mission.win]
        for held in (it for it in table.quests if it.name in table.setup.objectives):
            places = places_wanted(cast(Quest, held.card))
            yield [it for it in places[held.stage :] if it]

    def _gone(self, table: Table, places: set[Place]) -> set[str]:
        """The items that only rooms give, and that are neither held nor in any of these."""
        stocked = {_name(it) for it in places if isinstance(it, str) or it.has_contents}
        held = {item.card.name for figure in table.figures for item in figure.items}
        return {
            name
            for name in self._whole.most.keys() - held - self._whole.in_decks
            if name
            and all(
                it.when is When.CONTENTS and it.card.name not in stocked
                for it in self._whole.givers_of(name)
            )
        }

    def _flooded(self, table: Table, places: set[Place], gone: set[str]) -> set[Place]:
        found, waiting = set(places), list(places)
        while waiting:
            fresh = set(self._beyond(table, waiting.pop(), gone)) - found
            found |= fresh
            waiting += fresh
        return found

    def _beyond(self, table: Table, place: Place, gone: set[str]) -> Iterator[Place]:
        dungeon, whole = table.dungeon, self._whole
        if isinstance(place, str):
            ways = dungeon.exits_to_come(whole.tile(place))
        else:
            ways = place.exits
            if (
                place.parent
                and can_go_back_from(place.tile, self._mission)
                and not place.is_cut_off
            ):
                yield place.parent
        ways = [way for way in ways if self._may_open(way, gone)]
        yield from (way.leads_to for way in ways if way.leads_to)
        made = (it for it in whole.doors if it.made_by and it.room in (None, _name(place)))
        for to in {*(it.printed.to for it in ways if not it.leads_to), *(it.way.to for it in made)}:
            if to:
                yield dungeon.room_named(to) or to
            elif whole.ways_of_writing(ROOM_DECK):
                yield from (it for it in whole.rooms if it in whole.in_decks)
            else:
                yield from (cast(Tile, it).name for it in table.decks["room"].pile)

    def _may_open(self, way: PlacedExit, gone: set[str]) -> bool:
        if way.is_closed and "open" not in self._verbs:
            return False
        needs = [way.key, *items_needed(way.printed.condition)]
        return "unlock" in self._verbs or gone.isdisjoint(needs)


def _name(place: Place) -> str:
    return place if isinstance(place, str) else place.name


def _may_lead_back(effect: CardEffect) -> bool:
    return bool(effect.footprint.writes_to(Thing(Aspect.SETTING, "going back"))) or any(
        isinstance(step, s.SendBack)
        or (isinstance(step, s.SendTo) and not step.room)
        or (isinstance(step, s.WorkWayBack) and step.verb == "open")
        for step in phrases(effect.phrase)
    )


def _may_finish_a_quest(effect: CardEffect) -> bool:
    """Other than by its own stages."""
    writes = effect.footprint.writes_to(Thing(Aspect.QUEST_END))
    return not effect.is_a_stage and any(it.way is not Way.LOWER for it in writes)
