"""With no limit on turns: where a party can get, and whether it can still meet its goal.

A region is all the rooms that it can walk among and back, with all that is helpful there taken.
Only leaving one is a choice: by a lock, a one-way door, a lever or a fateful room.
"""

from collections.abc import Iterator
from typing import NamedTuple

from lu_lang.analysis.exploration.masks import lowest, mask_of
from lu_lang.analysis.exploration.stepping.forks import Effort
from lu_lang.analysis.maps.chart import Act, Chart, Gate, Over, Position, View, bits, flood
from lu_lang.rules.exploration import can_go_back_from

_STEPS_A_REGION = 6
_EVERY_LOCK = -1


class Region(NamedTuple):
    position: Position
    """In the first of its rooms, so that it is the same however it was entered."""
    rooms: int
    view: View


class Stage(NamedTuple):
    """The party takes what is in some rooms, and then does something that it can't undo."""

    rooms: int
    act: Act


class Plan(NamedTuple):
    stages: list[Stage]
    shunned: int = 0
    """The rooms that it keeps out of."""


class Tour(NamedTuple):
    entered: int
    never_open: set[tuple[int, int]]
    """Exits of rooms in which the party can choose a way, each with its position there."""


class Regions:
    """Everything here raises `OutOfEffort`."""

    def __init__(self, chart: Chart, effort: Effort) -> None:
        self.chart, self.effort = chart, effort
        self._more_helps = chart.is_lasting or (chart.more_is_better and not chart.wanted)
        self._can_meet: dict[Position, bool] = {}
        self._behind: dict[Gate, int] = {}
        self._onward: dict[Position, Stage] = {}
        """For a region from which the goal can be met: how to go on."""

    def own(self, position: Position | Over) -> Position | Over:
        """A position of the chart that was given, without what a roaming party needn't remember."""
        if isinstance(position, Over) or not self.chart.roams:
            return position
        kept = self.chart.helpful | self.chart.fateful
        return position._replace(entered=position.entered & kept, parents=())

    def region(self, position: Position, shunned: int = 0) -> Region:
        chart = self.chart
        while True:
            self.effort.spend(_STEPS_A_REGION)
            view = chart.view(position)
            stops = view.endings | (chart.fateful | chart.noted | shunned) & ~position.entered
            rooms = _round_trips(view.onward, position.room, stops)
            if not rooms:
                return Region(position, 0, view)
            if not (found := rooms & chart.helpful & ~position.entered):
                return Region(chart.walked(position, lowest(rooms)), rooms, view)
            position = chart.with_contents(position, found)

    def ways_out(self, region: Region, shunned: int = 0) -> Iterator[tuple[Act, Position | Over]]:
        """Those that spend nothing come first."""
        chart, (position, inside, view) = self.chart, region
        rooms = inside or 1 << position.room
        for room in bits(rooms):
            for to in bits(view.onward[room] & ~inside & ~shunned):
                gate = chart.gate_between(position, room, to)
                yield Act(room, gate), chart.after(position, gate)
        for room in bits(rooms & chart.lever_rooms):
            there = position._replace(room=room)
            for pull in chart.pulls(there, view):
                yield Act(room, pull), chart.after(there, pull)
        for gate in view.tolls:
            if rooms >> gate.room & 1 and not shunned >> gate.to & 1:
                yield Act(gate.room, gate), chart.after(position, gate)

    # Meeting the goal

    def can_meet(self, position: Position | Over) -> bool:
        if isinstance(position, Over):
            return position.is_met
        first = self.region(position)
        if first.position in self._can_meet:
            return self._can_meet[first.position]
        if self._needs_more_than_keys(first.position):
            return False
        seen, path = {first.position}, [(first, self._promising(first))]
        while path:
            region, ways = path[-1]
            if (way := next(ways, None)) is None:
                path.pop()
                continue
            act, beyond = way
            self._onward[region.position] = Stage(region.rooms, act)
            if isinstance(beyond, Over) or self._can_meet.get(beyond.position):
                self._can_meet |= {it.position: True for it, _ in path}
                return True
            if beyond.position not in seen and beyond.position not in self._can_meet:
                seen.add(beyond.position)
                if beyond.rooms & region.rooms or not self._needs_more_than_keys(beyond.position):
                    path.append((beyond, self._promising(beyond)))
        self._can_meet |= dict.fromkeys(seen, False)
        return False

    def _needs_more_than_keys(self, position: Position) -> bool:
        """Whether it would fail with every lock open, which is far quicker to find out."""
        is_plain = self._more_helps and position.paid != _EVERY_LOCK
        return is_plain and not self.can_meet(position._replace(paid=_EVERY_LOCK))

    def _worthwhile(self, region: Region) -> Iterator[tuple[Act, Position | Over]]:
        """Less the locks between rooms that it can walk among anyway."""
        for act, after in self.ways_out(region):
            to = act.leads_to
            if to is None or not (self._more_helps and region.rooms >> to & 1):
                yield act, after

    def _promising(self, region: Region) -> Iterator[tuple[Act, Region | Over]]:
        """The richest first. A lock that gives its key back can't be a mistake, so it is enough."""
        found: list[tuple[Act, Region]] = []
        for act, after in self._worthwhile(region):
            if isinstance(after, Position):
                found.append((act, self.region(after)))
                if self._is_no_worse(*found[-1], region):
                    return iter(found[-1:])
            elif after.is_met:
                return iter([(act, after)])
        return iter(sorted(found, key=lambda way: -sum(way[1].position.held)))

    def _is_no_worse(self, act: Act, beyond: Region, region: Region) -> bool:
        """With keys for every lock, or if it gives back a key that can't be had without paying."""
        chart, gate, new, old = self.chart, act.what, beyond.position, region.position
        taken = new.entered ^ old.entered
        if self._more_helps and region.rooms & beyond.rooms and chart.can_afford(old, gate):
            return True
        return bool(
            isinstance(gate, Gate)
            and gate.lock
            and region.rooms & beyond.rooms
            and new.levers is old.levers
            and not taken & ~chart.helpful
            and any(chart.contents[it][gate.key] for it in bits(taken & self._only_through(gate)))
        )

    def _only_through(self, gate: Gate) -> int:
        if gate not in self._behind:
            chart, onward = self.chart, self.chart.every_door.copy()
            ends = chart.names[gate.room], chart.names[gate.to]
            if sum((door.room, door.way.to) == ends for door in chart.doors) == 1:
                onward[gate.room] &= ~(1 << gate.to)
            self._behind[gate] = ~flood(onward, 1, 0)
        return self._behind[gate]

    def plan(self, start: Position | None = None) -> Plan | None:
        """One that meets the goal."""
        position: Position | Over = start or self.chart.start
        if not self.can_meet(position):
            return None
        stages = []
        while isinstance(position, Position):
            position = self.region(position).position
            stages.append(stage := self._onward[position])
            position = self.chart.after(position._replace(room=stage.act.room), stage.act.what)
        return Plan(stages)

    # Every region

    def tour(self, rooms: int, exits: set[tuple[int, int]]) -> Tour:
        """It stops once it has entered these rooms, and found these exits open."""
        chart, entered, stood_in, shut, seen = self.chart, 1, 0, set(exits), set()
        waiting = [self.region(chart.start)]
        while waiting and (shut or rooms & ~entered):
            position, inside, view = region = waiting.pop()
            if position in seen:
                continue
            seen.add(position)
            here = 0 if position.levers.table.passage else inside or 1 << position.room
            shut -= {
                (gate.room, gate.at)
                for room in {room for room, _ in shut if here >> room & 1}
                for gate in chart.gates(position.levers)[room]
                if chart.is_free(position, gate) or gate in view.tolls
            }
            ways = list(self._worthwhile(region))
            entered |= inside | mask_of(it.what.to for it, _ in ways if isinstance(it.what, Gate))
            stood_in |= here
            beyond = [(act, self.region(it)) for act, it in ways if isinstance(it, Position)]
            best = [it for it in beyond if self._is_no_worse(*it, region)]
            beyond.sort(key=lambda it: sum(it[1].position.held))
            waiting += [it for _, it in best[:1] or beyond]
        return Tour(entered, {(room, at) for room, at in shut if stood_in >> room & 1})


def regions_of(chart: Chart, effort: Effort) -> Regions:
    """Where every one-way door leads back anyway, it needn't be remembered how the party came."""
    roams = chart.is_lasting and not points_of_no_return(chart)
    return Regions(chart.roaming() if roams else chart, effort)


def points_of_no_return(chart: Chart) -> list[tuple[int, int]]:
    """For a lasting chart: the doors past which some party can't walk back to its own tracks."""
    mission, found = chart.small.dungeon.mission, []
    for room, to in sorted(chart.one_way):
        view = chart.view(chart.having_entered(chart.start, chart.passed_first[room]))
        can_turn = can_go_back_from(chart.tiles[to], mission) or view.endings >> to & 1
        if not can_turn and not lies_behind(chart, room, flood(view.onward, 1 << to, view.endings)):
            found.append((room, to))
    return found


def lies_behind(chart: Chart, room: int, rooms: int) -> bool:
    """Whether every party that is in a room has been in one of some others."""
    avoiding_them = flood(chart.every_door, 1, rooms) & ~rooms
    return bool(rooms & chart.passed_first[room]) or not avoiding_them >> room & 1


def _round_trips(onward: list[int], start: int, stops: int) -> int:
    """The rooms on the walks from one back to it, or none if there is no such walk."""
    if stops >> start & 1:
        return 0
    order, edge = [], 1 << start
    seen = stops | edge
    while edge:
        beyond = 0
        while edge:
            low = edge & -edge
            rooms = onward[low.bit_length() - 1]
            order.append((low, rooms))
            beyond |= rooms
            edge ^= low
        edge = beyond & ~seen
        seen |= edge
    inside, known = 1 << start, 0
    while known != inside:
        known = inside
        order = [it for it in order if not (it[1] & inside and (inside := inside | it[0]))]
    return inside if onward[start] & inside else 0
