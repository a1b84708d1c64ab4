"""What a party still has to fetch, open and visit, worked back from its goal."""

from collections import deque
from typing import cast

from lu_lang.analysis.exploration.goals import Goal, Winning
from lu_lang.analysis.maps.access import Access, Door, wins
from lu_lang.analysis.maps.needs import items_needed
from lu_lang.engine.rules.doors import can_go_back, obstacle
from lu_lang.engine.state.dungeon import PlacedExit, PlacedRoom
from lu_lang.engine.state.table import Table
from lu_lang.model import formulas as f
from lu_lang.model.aspects import Aspect
from lu_lang.model.base import Declared
from lu_lang.model.fields import phrases
from lu_lang.model.figures import Encounter
from lu_lang.model.footprints import Way, When, footprint_of
from lu_lang.model.items import Quest
from lu_lang.model.rooms import Room
from lu_lang.model.stages import FindStage
from lu_lang.rules.card_effects import CardEffect
from lu_lang.rules.stages import places_wanted

FirstStep = PlacedExit | None
"""The exit with which a walk begins. None is going back."""


def walks_from(table: Table) -> dict[PlacedRoom | str, FirstStep]:
    """The rooms that it can walk to, the nearest first. One that isn't laid yet goes by its name.

    A way that spends a key is the last resort.
    """
    found: dict[PlacedRoom | str, FirstStep] = {}
    free: deque[tuple[PlacedRoom | str, FirstStep]] = deque()
    dear = free.copy()

    def leave(room: PlacedRoom, first: FirstStep, is_first: bool) -> None:
        for way in room.exits:
            if (to := way.leads_to or way.printed.to) and not obstacle(table, room, way):
                (dear if way.key else free).append((to, way if is_first else first))
        if room.parent and can_go_back(table, room):
            free.append((room.parent, first))

    leave(table.room, None, True)
    while free or dear:
        room, first = (free or dear).popleft()
        if room not in found:
            found[room] = first
            if isinstance(room, PlacedRoom):
                leave(room, first, False)
    return found


class Errands:
    """For one moment of a game. In each list, what the rest waits on comes first."""

    def __init__(self, access: Access, table: Table, goal: Goal) -> None:
        self._access, self._table, self._seen = access, table, set[object]()
        self.walks = walks_from(table)
        self.rooms: list[PlacedRoom | str] = []
        """Those to walk to."""
        self.tiles: list[Room] = []
        self.cards: list[str] = []
        """These two are to be drawn."""
        self.helpers: dict[str, int | None] = {}
        """The cards whose steps it counts on, and which branch to take where that is known."""
        self.places: list[f.Formula] = []
        """What a room must be like for the next stage of each thing that it is after."""
        self.in_any_room: list[f.Formula] = []
        """Those of them that don't need a new room."""
        self.later: list[f.Formula] = []
        self._held = [item.card.name for hero in table.heroes for item in hero.items]
        self._held += [it.card.name for it in (*table.quests, *table.figures)]
        if isinstance(goal, Winning):
            self._win()
        elif goal.quest:
            self._finish(goal.quest)
        elif goal.card:
            self._get(goal.card.name)
        elif goal.rooms:
            self._meet(goal.rooms[0], is_new=True)
        if self.cards and not self.rooms and not access.draws_tiles:
            # Only new rooms give cards.
            for name in access.rooms:
                self._go_to(name, is_new=True)

    def _is_new(self, errand: object) -> bool:
        is_new = errand not in self._seen
        self._seen.add(errand)
        return is_new

    def _win(self) -> None:
        table, mission = self._table, self._access.dungeon.mission
        for quest in (it for it in table.quests if it.name in table.setup.objectives):
            self._finish(card := cast(Quest, quest.card))
            if card.leads_to:
                self._finish(table.book.pack.named(Quest)[card.leads_to.quests[0]])
        if mission.win:
            self._meet(mission.win, is_new=False)
        for effect in () if mission.win or mission.objective else self._access.effects:
            if wins(effect):
                self._set_off(effect)

    def _finish(self, quest: Quest) -> None:
        if not self._is_new(("finish", quest.name)):
            return
        held = next((it for it in self._table.quests if it.name == quest.name), None)
        if held is None:
            self._get(quest.name)
        at = held.stage if held else 0
        for nth, place in enumerate(places_wanted(quest)[at:], at):
            is_next = held is not None and nth == at
            if place and is_next:
                self._meet(
                    place, is_new=bool(quest.find) or isinstance(quest.stages[nth], FindStage)
                )
            elif place:
                self._prepare(place)
                self.later.append(place)
            elif is_next:
                self._face(quest.stages[nth])

    def _face(self, stage: object) -> None:
        """The monsters that it names, or that have a trait or a tag that it names."""
        names = {it.name for it in footprint_of(stage).reads}
        for card in self._access.cards.values():
            if isinstance(card, Encounter) and names & {card.name, *card.traits, *card.tags}:
                self.cards.append(card.name)

    def _meet(self, place: f.Formula, is_new: bool) -> None:
        self.places.append(place)
        if not is_new:
            self.in_any_room.append(place)
        if self._prepare(place):
            for term in phrases(place):
                if isinstance(term, f.RoomIs) and not term.negated:
                    self._go_to(term.room or self._access.dungeon.entrance.name, is_new)

    def _prepare(self, condition: f.Formula | None) -> bool:
        """Gives whether the party has the cards that it takes."""
        lacking = [it for it, n in items_needed(condition).items() if self._held.count(it) < n]
        for name in lacking:
            self._get(name)
        tracks = [it for it in footprint_of(condition).reads if it.aspect is Aspect.TRACK]
        for effect in self._access.effects if tracks else ():
            if any(it.way is not Way.LOWER for it in effect.footprint.writes_to(*tracks)):
                self._set_off(effect)
        return not lacking

    def _get(self, name: str) -> None:
        if not self._is_new(("get", name)):
            return
        if name in self._access.in_decks:
            self.cards.append(name)
        for effect in self._access.givers_of(name):
            self._set_off(effect)
            card = effect.card
            if isinstance(card, Quest) and card.leads_to and name in card.leads_to.quests:
                self.helpers[card.name] = card.leads_to.quests.index(name)

    def _set_off(self, effect: CardEffect) -> None:
        card: Declared = effect.card
        self.helpers.setdefault(card.name, None)
        if isinstance(card, Room):
            self._go_to(card.name, effect.when in (When.HAZARD, When.CONTENTS))
        elif isinstance(card, Quest):
            self._finish(card)
        elif card.name not in self._held:
            self._get(card.name)

    def _go_to(self, name: str, is_new: bool) -> None:
        if not self._is_new(("go to", name, is_new)):
            return
        laid = (it for it in self.walks if isinstance(it, PlacedRoom) and it.name == name)
        pile = cast(list[Room], self._table.decks["room"].pile)
        if room := name if name in self.walks else None if is_new else next(laid, None):
            self.rooms.append(room)
        elif tile := next((it for it in pile if it.name == name), None):
            self.tiles.append(tile)
        elif not (is_new and self._table.dungeon.room_named(name)):
            for door in self._access.doors_into(name):
                self._open(door)

    def _open(self, door: Door) -> None:
        access, way, here = self._access, door.way, self._table.room
        within_reach = (it.name for it in (here, *self.walks) if isinstance(it, PlacedRoom))
        if door.room and door.room not in within_reach:
            self._go_to(door.room, is_new=False)
        if way.spending and way.spending not in self._held:
            self._get(way.spending)
        self._prepare(way.condition)
        verbs = ["open"] * way.closed + ["unlock"] * bool(way.spending or way.condition)
        for opener in (it for verb in verbs for it in access.openers_for(door, verb)):
            self._set_off(opener.effect)
        if door.made_by:
            self._set_off(door.made_by)
