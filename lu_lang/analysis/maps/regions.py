"""With no limit on turns: where a party can get, whether it can win, and whether it can be trapped.

A region is all the rooms that it can walk among and back, with all that is helpful there taken.
Only leaving one is a choice: by a lock, a one-way door, a lever or a fateful room.
"""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from lu_lang.analysis.exploration.forks import Effort
from lu_lang.analysis.exploration.masks import lowest, mask_of, union
from lu_lang.analysis.maps.chart import Act, Chart, Gate, Over, Position, View, bits
from lu_lang.analysis.maps.surplus import key_surplus

_STEPS_A_REGION = 6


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


_Trail = tuple["_Trail", Stage] | None


class Regions:
    """Everything here raises `OutOfEffort`."""

    def __init__(self, chart: Chart, effort: Effort) -> None:
        self.chart, self.effort = chart.roaming(), effort
        self._can_meet: dict[Position, bool] = {}
        self._onward: dict[Position, Stage] = {}
        """For a region from which the goal can be met: how to go on."""
        self._relied_on: dict[Position, int] = {}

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
                path.append((beyond, self._promising(beyond)))
        self._can_meet |= dict.fromkeys(seen, False)
        return False

    def _promising(self, region: Region) -> Iterator[tuple[Act, Region | Over]]:
        """The richest first. A lock that gives its key back can't be a mistake, so it is enough."""
        found: list[tuple[Act, Region]] = []
        for act, after in self.ways_out(region):
            if isinstance(after, Position):
                found.append((act, self.region(after)))
                if self._is_no_worse(found[-1][1], region):
                    return iter(found[-1:])
            elif after.is_met:
                return iter([(act, after)])
        return iter(sorted(found, key=lambda way: -sum(way[1].position.held)))

    def _is_no_worse(self, beyond: Region, region: Region) -> bool:
        new, old = beyond.position, region.position
        return bool(
            new.paid != old.paid
            and region.rooms & beyond.rooms
            and new.levers is old.levers
            and not (new.entered ^ old.entered) & ~self.chart.helpful
            and all(map(int.__ge__, new.held, old.held))
        )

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

    def _every_way_out(
        self, shunned: int
    ) -> Iterator[tuple[Region, _Trail, Act | None, Position | Over]]:
        """The nearest first. Each region comes once with no act, before its ways out."""
        first = self.region(self.chart.start, shunned)
        waiting: deque[tuple[Region, _Trail]] = deque([(first, None)])
        seen = {first.position}
        while waiting:
            region, trail = waiting.popleft()
            yield region, trail, None, region.position
            for act, after in self.ways_out(region, shunned):
                yield region, trail, act, after
                if isinstance(after, Position):
                    beyond = self.region(after, shunned)
                    if beyond.position not in seen:
                        seen.add(beyond.position)
                        waiting.append((beyond, (trail, Stage(region.rooms, act))))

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
            ways = list(self.ways_out(region))
            entered |= inside | mask_of(it.what.to for it, _ in ways if isinstance(it.what, Gate))
            stood_in |= here
            beyond = [self.region(after) for _, after in ways if isinstance(after, Position)]
            best = [it for it in beyond if self._is_no_worse(it, region)]
            waiting += best[:1] or sorted(beyond, key=lambda it: sum(it.position.held))
        return Tour(entered, {(room, at) for room, at in shut if stood_in >> room & 1})

    def trap(self) -> Plan | None:
        """One whose last act leaves no way to the goal. There must be one at the start.

        A party that takes less can be worse off. So where a region's way on relies on a room,
        the search is made again for a party that shuns that room.
        """
        chart = self.chart
        if chart.roams and not chart.small.dungeon.mission.lose:
            return self._out_of_keys()
        waiting, tried = deque([0]), {0}
        while waiting:
            shunned, arrivals = waiting.popleft(), []
            for region, trail, act, after in self._every_way_out(shunned):
                if act and not self.can_meet(after):
                    return Plan(_stages((trail, Stage(region.rooms, act))), shunned)
                if not chart.roams and isinstance(after, Position):
                    arrivals += [after] if act else self._past_one_way_doors(region)
            for room in bits(union(map(self._relies_on, arrivals))):
                if shunned | 1 << room not in tried:
                    tried.add(shunned | 1 << room)
                    waiting.append(shunned | 1 << room)
        return None

    def _out_of_keys(self) -> Plan | None:
        """Where nothing can be left behind, that is the only trap. The most wasteful go first."""
        is_rich = key_surplus(self.chart)
        waiting: list[tuple[Region, _Trail]] = [(self.region(self.chart.start), None)]
        seen = set()
        while waiting:
            region, trail = waiting.pop()
            if is_rich(region.position, region.rooms):
                continue
            ways = list(self.ways_out(region))
            if not ways:
                return Plan(_stages(trail))
            free = [it for it in ways if it[0].what not in region.view.tolls]
            if any(isinstance(after, Over) for _, after in free):
                continue
            found = [
                (self.region(after), (trail, Stage(region.rooms, act)))
                for act, after in free[:1] or ways
                if isinstance(after, Position)
            ]
            fresh = [it for it in found if it[0].position not in seen]
            seen.update(beyond.position for beyond, _ in fresh)
            waiting += sorted(fresh, key=lambda it: -sum(it[0].position.held))
        return None

    def _past_one_way_doors(self, region: Region) -> list[Position]:
        position, rooms, view = region
        ends = {
            to
            for room, to in self.chart.one_way
            if rooms >> room & 1 and view.onward[room] & rooms & 1 << to
        }
        return [position._replace(room=to) for to in sorted(ends)]

    def _relies_on(self, position: Position) -> int:
        """Helpful rooms that are enough to meet the goal from it, less the unavoidable ones."""
        if position not in self._relied_on:
            chart = self.chart
            optional = position.entered & chart.helpful & ~self._unavoidable(position)
            poorest = position
            for room in bits(optional):
                poorest = chart.without(poorest, room)
            if not optional or self.can_meet(poorest):
                optional = 0
            poorer = position
            # Keys that are spent go first, as any of them could stand in for another.
            for room in sorted(bits(optional), key=self._holds_a_tool):
                if self.can_meet(fewer := chart.without(poorer, room)):
                    poorer, optional = fewer, optional & ~(1 << room)
            self._relied_on[position] = optional
        return self._relied_on[position]

    def _holds_a_tool(self, room: int) -> bool:
        chart = self.chart
        held = zip(chart.items, chart.contents[room], strict=True)
        return any(count and item in chart.counted for item, count in held)

    def _unavoidable(self, position: Position) -> int:
        been = position.entered & ~self.chart.helpful | 1 << position.room
        been |= self.chart.rooms_with(position.paid)
        return union(self.chart.passed_first[room] for room in bits(been))


def _stages(trail: _Trail) -> list[Stage]:
    stages = []
    while trail:
        trail, stage = trail
        stages.append(stage)
    return stages[::-1]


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
