"""Runs a party's errands, for a playthrough with no route to follow."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from functools import cache, cached_property
from itertools import product
from random import Random
from typing import cast

from lu_lang import progress
from lu_lang.analysis.exploration.conditions import Traits
from lu_lang.analysis.exploration.cutting.small_pack import SmallPack
from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.exploration.goals import Goal
from lu_lang.analysis.exploration.masks import mask_of, union
from lu_lang.analysis.exploration.stepping.forks import Decider
from lu_lang.analysis.exploration.witnesses.improvising import Improviser
from lu_lang.analysis.exploration.witnesses.playthrough import Playthrough, Playthroughs
from lu_lang.analysis.exploration.witnesses.routes import Played
from lu_lang.analysis.maps.access import CUT_OFF, Access, access_of
from lu_lang.analysis.maps.errands import Errands
from lu_lang.analysis.maps.needs import rooms_needed
from lu_lang.engine.rules.doors import obstacle
from lu_lang.engine.rules.finds import has_tile_for
from lu_lang.engine.rules.turns import way_of
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.context import NO_EVENT, EffectContext
from lu_lang.engine.state.dungeon import PlacedExit, PlacedRoom
from lu_lang.engine.state.table import Table
from lu_lang.model import formulas as f
from lu_lang.model.aspects import EXITS
from lu_lang.model.figures import Encounter
from lu_lang.model.items import Item, Quest
from lu_lang.model.rooms import Room
from lu_lang.rules.exploration import drawn_at, room_fits

Move = tuple[Action, Room | None]
"""With the tile that it is to draw."""
Aim = Callable[[Traits], int]
Attempts = Iterable[tuple[int, tuple[str, ...]]]
"""Each is a seed and a party."""

QUICK_SEEDS = range(4)


def quick_attempts(dungeon: Dungeon) -> Attempts:
    """A larger party draws more cards in each room."""
    return product(QUICK_SEEDS, dict.fromkeys([dungeon.smallest_party, dungeon.party]))


def pursued(plays: Playthroughs, small: SmallPack, goal: Goal, attempts: Attempts) -> Played | None:
    for seed, party in attempts:
        progress.pulse()
        if played := Pursuit(small, goal, seed).play(plays.setup(small, party)):
            return played
    return None


class Pursuit(Playthrough):
    """The rolls and the choices of the cards that it counts on go its way."""

    def __init__(self, small: SmallPack, goal: Goal, seed: int) -> None:
        super().__init__(small, goal, None, seed)
        self._improviser = self._pursuer = Pursuer(access_of(small.dungeon), goal, self._lot)

    def answer(
        self,
        decider: Decider,
        question: Hashable,
        answers: Sequence[Hashable],
        weights: Sequence[int | Fraction] = (),
    ) -> int:
        card = question[1] if isinstance(question, tuple) else ""
        hoped = self._pursuer.hoped_for(card, decider, len(answers))
        return super().answer(decider, question, answers, weights) if hoped is None else hoped


class Pursuer(Improviser):
    def __init__(self, access: Access, goal: Goal, lot: Random | None) -> None:
        super().__init__(dungeon := access.dungeon, goal, lot)
        self._access = access
        self._patience = lot.randrange(2 * dungeon.mission.last_turn) if lot else 0
        """The turn until which it waits for exits that change while it is away."""
        self._tries: Counter[str] = Counter()
        """How often it has used each card, or has gone to a room in vain."""
        self._used: set[tuple[int, str, int]] = set()
        self._errands: Errands | None = None

    def cards_wanted(self, table: Table) -> list[str]:
        return [*super().cards_wanted(table), *Errands(self._access, table, self._goal).cards]

    def hoped_for(self, card: str, decider: Decider, count: int) -> int | None:
        """The highest roll and the last branch. If that was no use, the lowest and the first."""
        helpers = self._errands.helpers if self._errands else {}
        if card not in helpers:
            return None
        if decider is Decider.PARTY and (branch := helpers[card]) is not None:
            return min(branch, count - 1)
        if self._lot and self._lot.random() < self._whims:
            return None
        return 0 if self._tries[card] % 3 == 2 else count - 1

    def next_move(self, table: Table, options: Sequence[Action], uses: Sequence[Action]) -> Move:
        lot = self._lot
        self._errands = errands = Errands(self._access, table, self._goal)
        for action in uses:
            name = action.card.card.name if action.card else ""
            if name in errands.helpers and (table.turn, name, action.number) not in self._used:
                self._used.add((table.turn, name, action.number))
                self._tries[name] += 1
                return action, None
        move = None if table.passage else self._wait_for_exits(table, options, errands)
        if not (move or table.passage or (lot and lot.random() < self._whims / 4)):
            move = self._run(table, options, errands)
        return move or super().next_move(table, options, uses)

    def _run(self, table: Table, options: Sequence[Action], errands: Errands) -> Move | None:
        """None leaves it to pick a tile that heads for the right Darkness."""
        rooms = [*self._meeting(table, errands), *errands.rooms]
        rooms.sort(key=lambda it: self._tries[it if isinstance(it, str) else it.name])
        if self._lot and self._lot.random() < self._whims:
            self._lot.shuffle(rooms)
        if rooms:
            return _walking(first_step(table, options, errands, rooms))
        drawing = [it for it in options if it.verb == "exit" and way_of(table, it).draws_a_tile]
        for action in drawing:
            darkness = table.dungeon.darkness_beyond(table.room, way_of(table, action), None)
            if tile := next((it for it in errands.tiles if room_fits(it, darkness)), None):
                return action, tile
        if drawing and table.decks["room"].pile:
            return super().next_move(table, drawing, ())
        fresh = [it for it in errands.walks if isinstance(it, str)]
        rooms = [*with_open_exits(table, errands), *fresh]
        return _walking(first_step(table, options, errands, rooms))

    def _meeting(self, table: Table, errands: Errands) -> list[PlacedRoom]:
        """The rooms on the table in which a stage would be met, if it needn't be a new one."""
        tests = [table.book.condition(cast(f.Truth, it)) for it in errands.in_any_room]
        here, found = table.room, []
        for room in (it for it in errands.walks if isinstance(it, PlacedRoom) and tests):
            table.room = room
            if any(test(EffectContext(table, table.party, None, NO_EVENT)) for test in tests):
                found.append(room)
        table.room = here
        return found

    def _wait_for_exits(
        self, table: Table, options: Sequence[Action], errands: Errands
    ) -> Move | None:
        """It lays such a tile, walks about elsewhere, and comes back to take an exit."""
        if not self._patience or not self._changing or errands.rooms or errands.tiles:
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
        if table.room not in laid and (action := first_step(table, options, errands, laid)):
            return action, None
        self._patience = 0
        return None

    @cached_property
    def _changing(self) -> set[str]:
        effects = (it for it in self._access.effects if it.attribute == "once_left")
        return {it.card.name for it in effects if it.footprint.writes_to(EXITS)}

    def _best(self, table: Table, exits: list[Action], tiles: list[Room]) -> tuple[Action, Room]:
        assert self._errands
        ways = [way_of(table, action) for action in exits]
        depths = [table.dungeon.darkness_beyond(table.room, way, None) for way in ways]
        tiles = [it for it in tiles if all(room_fits(it, depth) for depth in depths)] or tiles
        if any(map(rooms_needed, (*self._errands.places, *self._errands.later))):
            tiles = [it for it in tiles if not cuts_the_way_back(self._access, it)] or tiles
        # Of tiles that serve equally, it takes the first.
        return super()._best(table, exits, sorted(tiles, key=is_special))

    def _aims(self, table: Table) -> tuple[Aim, Aim | None]:
        errands, dungeon, turn = self._errands, self._dungeon, table.turn + 1
        assert errands
        cards = [it for it in self._access.cards.values() if it.name in errands.cards]
        drawn = [it for it in cards if isinstance(it, Encounter | Item | Quest)]
        depths = union(mask_of(it.darkness.numbers()) for it in errands.tiles if it.darkness)
        if not (depths or drawn or errands.places) or (self._goal.rooms and not (depths or drawn)):
            return super()._aims(table)

        def to_draw(traits: Traits) -> int:
            spans = (drawn_at(it, traits, dungeon.boss_traits, dungeon.mission) for it in drawn)
            return depths or union(map(mask_of, spans))

        def to_meet(place: f.Formula) -> Aim:
            return lambda traits: dungeon.condition(place).might_hold_at(traits, turn)

        aims: list[Aim] = [to_draw] if depths or drawn else []
        aims += map(to_meet, (*errands.places, *errands.later))
        return cache(aims[0]), cache(aims[1]) if aims[1:] else None


def is_special(tile: Room) -> bool:
    return any((tile.hazard, tile.effect, tile.once_left, tile.one_way, tile.darkness))


def cuts_the_way_back(access: Access, tile: Room) -> bool:
    return tile.one_way or any(it.verb == CUT_OFF and it.room == tile.name for it in access.openers)


def _walking(action: Action | None) -> Move | None:
    return (action, None) if action else None


def first_step(
    table: Table, options: Sequence[Action], errands: Errands, rooms: Iterable[PlacedRoom | str]
) -> Action | None:
    """Toward the first of some rooms that it can walk to."""
    for room in (it for it in rooms if it in errands.walks):
        for action in options:
            way = way_of(table, action) if action.verb in ("exit", "again") else None
            if (way or action.verb == "back") and way is errands.walks[room]:
                return action
    return None


def with_open_exits(table: Table, errands: Errands) -> list[PlacedRoom]:
    """The rooms that it can walk to, and draw a tile from."""

    def can_draw(room: PlacedRoom, way: PlacedExit) -> bool:
        return (
            way.draws_a_tile and not obstacle(table, room, way) and has_tile_for(table, way, room)
        )

    laid = (it for it in errands.walks if isinstance(it, PlacedRoom))
    return [room for room in laid if any(can_draw(room, way) for way in room.exits)]
