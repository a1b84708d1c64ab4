"""A drawn map of keys and levers, with sets of rooms and of locks held as the bits of a number.

It leaves out the boss's roll and the last turn. Tests hold its moves to the engine's.
"""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from lu_lang.analysis.exploration.masks import mask_of, union
from lu_lang.analysis.exploration.stepping.parts import Situation
from lu_lang.analysis.maps.access import Door
from lu_lang.analysis.maps.levers import Levers, Pull, Uncharted, is_lever
from lu_lang.analysis.maps.map_pack import MapPack
from lu_lang.analysis.maps.needs import held_card, items_read, items_that_can_hinder
from lu_lang.engine.state.dungeon import PASSAGE
from lu_lang.model import aspects as a
from lu_lang.model import formulas as f
from lu_lang.model.figures import Hero
from lu_lang.model.footprints import Way, When, footprint_of
from lu_lang.model.items import Item
from lu_lang.model.missions import Mission
from lu_lang.model.rooms import Room
from lu_lang.model.spelling import spell
from lu_lang.rules.doors import are_one_lock
from lu_lang.rules.exploration import can_go_back_from
from lu_lang.rules.formulas import actual_trait, compile_formula

BACK = -2
"""In place of an exit's position."""
NO_KEY = -1
Held = tuple[int, ...]
"""How many the party has of each of the chart's `items`."""
Test = Callable[[tuple[int, Held, Situation]], int]
"""Of a room, what the party holds, and what the levers have done."""


class Gate(NamedTuple):
    """An exit that isn't closed, or another way out of a room."""

    room: int
    at: int
    to: int
    test: Test | None = None
    key: int = NO_KEY
    lock: int = 0
    locks: int = 0
    """With those on its other side."""


class Position(NamedTuple):
    room: int
    entered: int
    """Of the rooms in which the first time makes a difference."""
    paid: int
    held: Held
    levers: Situation
    parents: tuple[tuple[int, int], ...] = ()
    """The rooms from which going back leads where no exit does."""


class Over(NamedTuple):
    is_met: bool


class Act(NamedTuple):
    """What the party does, once it has walked to a room."""

    room: int
    what: Gate | Pull

    @property
    def leads_to(self) -> int | None:
        return self.what.to if isinstance(self.what, Gate) else None


class View(NamedTuple):
    onward: list[int]
    """For each room, those that it can walk to with nothing changed by the door."""
    tolls: list[Gate]
    """The other ways that it can take."""
    endings: int
    """The rooms in which the game would end."""


class Chart:
    """Raises `Uncharted`. The goal is a new room that meets `wanted` or, with none, a win."""

    def __init__(self, small: MapPack, wanted: f.Formula | None) -> None:
        self.small, access, dungeon = small, small.access.unlocked, small.dungeon
        self.names = list(access.rooms)
        self.index = {name: at for at, name in enumerate(self.names)}
        self.tiles = [access.tile(name) for name in self.names]
        if access.draws_tiles or small.follows_darkness or small.follows_turn:
            raise Uncharted
        self.doors = [door for door in access.doors if door.room in self.index]
        self._hazards, self.lever_rooms = self._rooms_with_levers()
        effects = [it.effect for it in small.bearing.kept if it.effect.card.name in self.index]
        enders = (it for it in effects if it.footprint.writes_to(a.ENDING, a.ANY_BOSS))
        self.winning_levers = mask_of(self.index[it.card.name] for it in enders)
        self.sends_home = bool(small.bearing.writes(a.ROOM))
        mission, conditions = dungeon.mission, [it.way.condition for it in self.doors]
        tested = [it for it in (wanted, mission.win, mission.lose) if it]
        spent = {door.way.spending for door in self.doors if door.way.spending}
        read = (name for it in (*conditions, *tested) for name in items_read(it))
        self.items = sorted({*spent, *read})
        if not all(name in dungeon.pack.named(Item) for name in self.items):
            raise Uncharted
        self.levers = Levers(small, self.names, [*filter(None, conditions), *tested])
        self._tests: dict[int, Test] = {}
        self._wanted, self._win, self._lose = map(self._test, (wanted, mission.win, mission.lose))
        self.wanted = wanted
        self.contents = [
            self._count(tile.contains if isinstance(tile, Room) else ()) for tile in self.tiles
        ]
        hindering = set().union(*map(items_that_can_hinder, conditions), *map(items_read, tested))
        counted = hindering.union(*map(items_read, conditions))
        self._bars_again = spent | set().union(*map(items_that_can_hinder, conditions))
        self._is_ever_barred = any(
            write.way is Way.LOWER
            for it in small.bearing.writes(a.EXITS)
            for write in it.footprint.writes_to(a.EXITS)
        )
        pulled = [it for it in effects if it.when in (When.HAZARD, When.ACTION)]
        self._only_opens = not (self.lever_rooms or self._is_ever_barred) and not any(
            it.footprint.writes_to(a.ROOM, a.ENDING, a.Thing(a.Aspect.TRACK)) for it in pulled
        )
        self.every_door = [0] * len(self.names)
        for door in self.doors:
            self.every_door[self.index[door.room or ""]] |= 1 << self.index[door.way.to or ""]
        self.passed_first = [
            mask_of(self.index[it] for it in access.passed_first[name]) for name in self.names
        ]
        self.one_way = {
            (self.index[door.room], self.index[door.way.to])
            for door in self.doors
            if door.room and door.way.to and not self._is_two_way(door)
        }
        """The doors that might not let the party back."""
        self.with_parents = mask_of(
            to for _, to in self.one_way if can_go_back_from(self.tiles[to], mission)
        )
        self.stocked = self._rooms_holding(set(self.items))
        self.fateful = (self._hazards | self._rooms_holding(hindering)) & ~1
        """The rooms whose first time can do harm."""
        self.helpful = self.stocked & ~self.fateful
        self.with_tools = self._rooms_holding(counted) | self.fateful
        """Those that give more than keys to spend."""
        self.of_the_ending = self._rooms_holding({*chain(*map(items_read, tested))}) | mask_of(
            at
            for at, name in enumerate(self.names)
            if any(access.truth(it, name)[1] for it in tested)
        )
        """Those where the game can end, and those with what it takes."""
        self._keys = [at for at, name in enumerate(self.items) if name in spent]
        self.noted = self.with_parents
        """The other rooms whose first time is remembered."""
        self.roams = False
        self._ends_with = [self.items.index(it) for formula in tested for it in items_read(formula)]
        self._locks: dict[tuple[int, int], int] = {}
        self._gates: dict[Situation, list[list[Gate]]] = {}
        self._next_turn: dict[Situation, Situation] = {}
        self._plain: dict[Situation, tuple[list[int], list[Gate]]] = {}
        self._endings: dict[tuple[Situation, Held], tuple[int, int]] = {}
        heroes = self.levers.first.table.heroes
        held = self._count(item.card.name for hero in heroes for item in hero.items)
        self.start = Position(0, 0, 0, held, self.levers.first)

    def _rooms_with_levers(self) -> tuple[int, int]:
        """Those with a hazard, and those with an action."""
        hazards = actions = 0
        for kept in self.small.bearing.kept:
            effect, card = kept.effect, kept.effect.card
            is_given = effect.when is When.SET_UP or effect.when is When.CONSULTED
            if effect.when in (When.EXIT, When.CONTENTS) or (
                is_given and isinstance(card, Mission | Hero) and effect.attribute != "objective"
            ):
                continue
            if is_given and card.keyword == "boss":
                continue
            if not is_lever(kept):
                raise Uncharted
            hazards |= (effect.when is When.HAZARD) << self.index[card.name]
            actions |= (effect.when is When.ACTION) << self.index[card.name]
        return hazards, actions

    def _rooms_holding(self, items: set[str]) -> int:
        held = (zip(self.items, counts, strict=True) for counts in self.contents)
        return mask_of(at for at, own in enumerate(held) if any(n and it in items for it, n in own))

    def _count(self, names: Iterable[str]) -> Held:
        names = list(names)
        return tuple([names.count(item) for item in self.items])

    def _is_two_way(self, door: Door) -> bool:
        if self._is_ever_barred or not door.room or not door.way.to:
            return False
        access, way = self.small.access.unlocked, door.way
        here, there = access.tile(door.room), access.tile(door.way.to)
        is_as_printed = not access.openers_for(door, "unlock")
        return any(
            back.to == door.room
            and not back.closed
            and (not back.spending or (is_as_printed and are_one_lock(here, way, there, back)))
            and (
                not back.condition
                or (
                    is_as_printed and back.condition == way.condition and self._lasts(way.condition)
                )
            )
            for back in there.exits
        )

    def _lasts(self, condition: f.Formula | None) -> bool:
        """Once it holds, it does so for good and in every room."""
        reads = footprint_of(condition).reads
        only_items = all(
            it.aspect in (a.Aspect.ITEM, a.Aspect.STATUS, a.Aspect.QUEST) for it in reads
        )
        return only_items and self._bars_again.isdisjoint(items_read(condition))

    @cached_property
    def doors_stay_open(self) -> bool:
        return self._only_opens and all(self._lasts(door.way.condition) for door in self.doors)

    @cached_property
    def is_lasting(self) -> bool:
        """Whether a way that was once taken stays open, and only a room ends the game."""
        return (
            self.doors_stay_open
            and not self._ends_with
            and not any(rooms & 1 for rooms in self._ending_rooms(self.start))
        )

    @cached_property
    def more_is_better(self) -> bool:
        """Whether the party can only lose by leaving things behind, and by wasting keys."""
        mission, spending = self.small.dungeon.mission, [it for it in self.doors if it.way.spending]
        return (
            self.doors_stay_open
            and not mission.lose
            and not items_that_can_hinder(mission.win)
            and not set(self._ends_with).intersection(self._keys)
            and not any(door.made_by or door.way.closed for door in spending)
            and not self._ending_rooms(self.start)[1] & 1
        )

    def roaming(self) -> "Chart":
        """As if the party could always step back to the entrance."""
        twin = copy(self)
        twin.roams, twin.one_way, twin.with_parents, twin.noted = True, set(), 0, 0
        return twin

    # Conditions

    def _test(self, formula: f.Formula | None) -> Test | None:
        if formula and id(formula) not in self._tests:
            self._tests[id(formula)] = compile_formula(formula, self._term)
        return self._tests[id(formula)] if formula else None

    def _term(self, term: f.Formula) -> Test:
        dungeon = self.small.dungeon
        if card := held_card(term):
            item = self.items.index(card)
            if isinstance(term, f.HasCard):
                return lambda now: now[1][item] > 0
            return lambda now: now[1][item]
        match term:
            case f.RoomIs():
                fits = [name == (term.room or self.names[0]) for name in self.names]
            case f.HasLabel(subject=f.Pronoun(word="room")):
                trait = actual_trait(term.label, dungeon.boss_traits)
                fits = [trait in dungeon.traits_of(tile) for tile in self.tiles]
            case f.TrackValue():
                name = spell(term)
                return lambda now: dict(now[2].readings)[name]
            case _:
                raise Uncharted
        negated = term.negated
        return lambda now: fits[now[0]] != negated

    def _ending_rooms(self, position: Position) -> tuple[int, int]:
        """Those that would meet the goal, and those that would end the game."""
        held, levers = position.held, position.levers
        key = (levers, tuple([held[at] for at in self._ends_with]))
        if key not in self._endings:
            wanted, won, lost = (
                mask_of(at for at in range(len(self.names)) if test and test((at, held, levers)))
                for test in (self._wanted, self._win, self._lose)
            )
            self._endings[key] = wanted & ~1 if self.wanted else won, won | lost
        met, ended = self._endings[key]
        return met & ~position.entered if self.wanted else met, ended

    # Ways

    def gates(self, levers: Situation) -> list[list[Gate]]:
        if levers not in self._gates:
            self._gates[levers] = [
                list(self._gates_of(levers, at)) for at in range(len(self.names))
            ]
        return self._gates[levers]

    def _gates_of(self, levers: Situation, room: int) -> Iterator[Gate]:
        rooms = levers.table.dungeon.rooms
        here = rooms[room]
        for at, way in enumerate(here.exits):
            if way.is_closed or not way.printed.to:
                continue
            to = self.index[way.printed.to]
            test = None if way.is_unlocked else self._test(way.printed.condition)
            if not way.key:
                yield Gate(room, at, to, test)
                continue
            there, own = rooms[to], self._lock(room, at)
            facing = union(
                self._lock(to, back_at)
                for back_at, back in enumerate(there.exits)
                if are_one_lock(here.tile, way.printed, there.tile, back.printed)
            )
            yield Gate(room, at, to, test, self.items.index(way.key), own, own | facing)

    def can_afford(self, position: Position, way: Gate | Pull) -> bool:
        """Whether it is a lock, and the party has a key for it and for every other of its kind."""
        if isinstance(way, Pull) or not (way.lock and self.more_is_better):
            return False
        gates = (gate for own in self.gates(self.start.levers) for gate in own)
        unpaid = {it.locks for it in gates if it.key == way.key and it.locks & ~position.paid}
        return position.held[way.key] >= len(unpaid)

    def rooms_with(self, locks: int) -> int:
        return mask_of(room for (room, _), lock in self._locks.items() if lock & locks)

    def _lock(self, room: int, at: int) -> int:
        return self._locks.setdefault((room, at), 1 << len(self._locks))

    def view(self, position: Position) -> View:
        room, _, paid, held, levers, parents = position
        if passage := levers.table.passage:
            gate = Gate(room, PASSAGE, self.index[passage.destination or ""])
            return View([0] * len(self.names), [gate], 0)
        if levers not in self._plain:
            gates = self.gates(levers)
            free = [union(1 << it.to for it in own if not (it.test or it.lock)) for own in gates]
            self._plain[levers] = free, [it for own in gates for it in own if it.test or it.lock]
        free, guarded = self._plain[levers]
        onward, tolls = free.copy(), []
        for gate in guarded:
            if gate.test and not gate.test((gate.room, held, levers)):
                continue
            if not gate.locks & ~paid:
                onward[gate.room] |= 1 << gate.to
            elif gate.lock & paid or held[gate.key] > 0:
                tolls.append(gate)
        for child, parent in parents:
            onward[child] |= 1 << parent
        if self.roams:
            onward[1:] = [rooms | 1 for rooms in onward[1:]]
        met, ended = self._ending_rooms(position)
        return View(onward, tolls, met | ended)

    def gate_between(self, position: Position, room: int, to: int) -> Gate:
        """For a step that the position's view has `onward`."""
        for gate in self.gates(position.levers)[room]:
            if gate.to == to and self.is_free(position, gate):
                return gate
        return Gate(room, BACK, to)

    def is_free(self, position: Position, gate: Gate) -> bool:
        if gate.locks & ~position.paid or position.levers.table.passage:
            return False
        return not gate.test or bool(gate.test((gate.room, position.held, position.levers)))

    def pulls(self, position: Position, view: View) -> list[Pull]:
        """In the party's room. With no way on, the game is over before it can use any."""
        room = position.room
        if not self.lever_rooms >> room & 1:
            return []
        has_a_way = view.onward[room] or any(gate.room == room for gate in view.tolls)
        return self.levers.pulls(position.levers, room) if has_a_way else []

    def walked(self, position: Position, room: int) -> Position:
        """After at least one move, on which nothing happened."""
        return position._replace(room=room, levers=self._moved_on(position.levers))

    def _moved_on(self, levers: Situation) -> Situation:
        if levers not in self._next_turn:
            has_levers = self._hazards | self.lever_rooms
            self._next_turn[levers] = self.levers.moved_on(levers) if has_levers else levers
        return self._next_turn[levers]

    def after(self, position: Position, what: Gate | Pull) -> Position | Over:
        if isinstance(what, Pull):
            if isinstance(what.outcome, bool):
                return Over(what.outcome and not self.wanted)
            return position._replace(levers=what.outcome)
        _, entered, paid, held, levers, parents = position
        to, bit, levers = what.to, 1 << what.to, self._moved_on(levers)
        if what.lock & ~paid:
            held = (*held[: what.key], held[what.key] - 1, *held[what.key + 1 :])
        is_new = bit & (self.helpful | self.fateful | self.noted) & ~entered
        if is_new & self._hazards:
            sprung = self.levers.spring(levers, to)
            if isinstance(sprung, bool):
                return Over(sprung and not self.wanted)
            levers = sprung
        arrived = Position(to, entered, paid | what.locks, held, levers, parents)
        met, ended = self._ending_rooms(arrived)
        if bit & (met | ended):
            return Over(bool(bit & met))
        if levers.table.boss_is_called:
            return Over(not self.wanted)
        if not is_new:
            return arrived
        if bit & self.with_parents and (what.room, to) in self.one_way:
            parents = tuple(sorted((*parents, (to, what.room))))
        held = tuple(map(int.__add__, held, self.contents[to]))
        return Position(to, entered | bit, arrived.paid, held, levers, parents)

    def having_entered(self, position: Position, rooms: int) -> Position:
        """Where doors stay open: with the tools and switches of those rooms, and no key."""
        rooms &= ~position.entered
        position = self.with_contents(position, rooms)
        levers = position.levers
        for room in bits(rooms & self._hazards):
            if isinstance(sprung := self.levers.spring(levers, room), Situation):
                levers = sprung
        return self.with_keys(position, 0)._replace(levers=self._moved_on(levers))

    def with_keys(self, position: Position, count: int) -> Position:
        """Of each kind that can be spent."""
        held = (count if at in self._keys else it for at, it in enumerate(position.held))
        return position._replace(held=tuple(held))

    def without(self, position: Position, room: int) -> Position:
        """As if the party had never been in a helpful room. It may then owe keys."""
        held = tuple(map(int.__sub__, position.held, self.contents[room]))
        return position._replace(entered=position.entered & ~(1 << room), held=held)

    def with_contents(self, position: Position, rooms: int) -> Position:
        held = position.held
        for room in bits(rooms):
            held = tuple(map(int.__add__, held, self.contents[room]))
        return position._replace(entered=position.entered | rooms, held=held)


def flood(onward: list[int], rooms: int, stops: int) -> int:
    edge = rooms
    while edge := union(onward[it] for it in bits(edge & ~stops)) & ~rooms:
        rooms |= edge
    return rooms


def bits(mask: int) -> Iterator[int]:
    while mask:
        low = mask & -mask
        yield low.bit_length() - 1
        mask ^= low
