"""Soft locks on a chart whose doors stay open once they have opened.

A party that can't win ends up pacing a cell: rooms that it can walk among, with all that is in
them taken, and with every door out of them shut. So this lists the ways to wall a cell off from
the goal, and then looks for a party that comes to each without a tool or a key for its walls.
"""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from lu_lang.analysis.exploration.masks import lowest, mask_of, union
from lu_lang.analysis.maps.chart import Act, Gate, Over, Position, bits, flood
from lu_lang.analysis.maps.regions import Plan, Region, Regions, Stage, points_of_no_return
from lu_lang.analysis.maps.unavoidable import Approach, Cell, Unavoidable

_STEPS_A_BOUND = 150


class Walls(NamedTuple):
    """What keeps the doors out of a cell shut."""

    shunned: int
    """The rooms with something that would open one."""
    keys: set[int]
    """Those that the party must have run out of."""
    has_locks: bool


class DeadEnds:
    """Everything here raises `OutOfEffort`."""

    def __init__(self, regions: Regions) -> None:
        self._regions, self._chart = regions, regions.chart
        self._unavoidable = Unavoidable(regions.chart)

    def trap(self) -> Plan | None:
        doors = [] if self._chart.roams else points_of_no_return(self._chart)
        for first in sorted({0, *(to for _, to in doors)}):
            for cell, walls in self._cells(Cell(first, 1 << first, int(first != 0))):
                if plan := self._way_into(cell, walls):
                    return plan
        return None

    # Which cells there could be

    def _cells(self, cell: Cell) -> Iterator[tuple[Cell, Walls]]:
        """It decides the rooms on the ways out, one by one, until no way is left."""
        if not (walled := self._walled(cell)):
            return
        cell = walled[0]
        if (room := self._next_on_a_way_out(cell)) is None:
            yield walled
            return
        yield from self._cells(cell._replace(outside=cell.outside | 1 << room))
        yield from self._cells(cell._replace(inside=cell.inside | 1 << room))

    def _walled(self, cell: Cell) -> tuple[Cell, Walls] | None:
        """With all that follows for even the poorest party in it. None if that one gets out."""
        chart, shunned, known = self._chart, 0, None
        while known != (known := (cell, shunned)):
            self._regions.effort.spend(_STEPS_A_BOUND)
            if not (way := self._unavoidable.approach(chart.start, cell, shunned, not cell.first)):
                return None
            poorest = chart.having_entered(chart.start, way.sure)
            view, passed = chart.view(poorest), way.before[cell.first] if cell.first else 0
            outside = cell.outside | passed & ~(1 << cell.first) | view.endings | shunned
            outside |= self._unavoidable.with_no_way_back(cell.first, outside)
            cell = Cell(cell.first, flood(view.onward, cell.inside, outside), outside)
            if cell.inside & outside:
                return None
            shunned |= mask_of(
                room
                for room in bits(chart.with_tools & ~poorest.entered)
                if self._leaks(cell, chart.having_entered(poorest, 1 << room))
            )
        tolls = chart.view(chart.with_keys(poorest, 1)).tolls
        gates = (gate for own in chart.gates(poorest.levers) for gate in own if gate.lock)
        keys = {gate.key for gate in tolls if cell.is_left_by(gate)}
        if not way or not self._may_run_out(chart.start, way, keys):
            return None
        return cell, Walls(shunned, keys, any(map(cell.is_left_by, gates)))

    def _may_run_out(self, position: Position, way: Approach, keys: set[int]) -> bool:
        return all(self._unavoidable.may_run_out(position, way, key) for key in keys)

    def _leaks(self, cell: Cell, position: Position) -> bool:
        view = self._chart.view(position)
        return bool(flood(view.onward, cell.inside, cell.outside) & (cell.outside | view.endings))

    def _next_on_a_way_out(self, cell: Cell) -> int | None:
        """Of the undecided rooms next to the cell, the nearest to what would let a party win."""
        doors, undecided = self._chart.every_door, ~(cell.inside | cell.outside)
        ahead = flood(doors, cell.inside, cell.outside) & undecided
        next_door = union(doors[room] for room in bits(cell.inside)) & undecided
        near = cell.outside | self._chart.of_the_ending & undecided
        while not near & next_door:
            nearer = mask_of(room for room in bits(ahead & ~near) if doors[room] & near)
            if not nearer:
                return None
            near |= nearer
        return lowest(near & next_door)

    # Whether a party can come to one

    def _way_into(self, cell: Cell, walls: Walls) -> Plan | None:
        chart, regions, entry = self._chart, self._regions, 1 << cell.first
        waiting: list[tuple[Position, tuple[Stage, ...]]] = [(chart.start, ())]
        seen: set[Position] = set()
        # With no lock in the walls, more keys can only help it to get there.
        optional = chart.helpful & (-1 if walls.has_locks else chart.with_tools)
        while waiting:
            position, stages = waiting.pop()
            is_inside = not cell.first or any(it.act.leads_to == cell.first for it in stages)
            if not (way := self._approach(position, cell, walls, is_inside)):
                continue
            closed = walls.shunned | (cell.outside if is_inside else cell.inside & ~entry)
            stops = closed if is_inside else closed | entry | optional & ~way.sure
            region = regions.region(position, stops)
            if region.position in seen:
                continue
            seen.add(region.position)
            ways = self._choices(region, cell, walls, closed, way.sure, is_inside)
            if not ways and not regions.can_meet(region.position):
                passed_by = (chart.helpful | chart.fateful) & ~region.position.entered
                return Plan(list(stages), passed_by)
            waiting += [(after, (*stages, Stage(region.rooms, act))) for act, after in ways]
        return None

    def _approach(
        self, position: Position, cell: Cell, walls: Walls, is_inside: bool, taken: int = 0
    ) -> Approach | None:
        """None unless the party could waste its keys, were it free to pay the locks on credit.

        The bound on its waste gets closer with each room with keys that is `taken` or shunned.
        """
        chart = self._chart
        self._regions.effort.spend(_STEPS_A_BOUND)
        way = self._unavoidable.approach(position, cell, walls.shunned, is_inside, taken)
        if not way or not self._may_run_out(position, way, walls.keys):
            return None
        undecided = way.optional & chart.stocked & ~position.entered if walls.keys else 0
        walked = flood(
            chart.every_door, 1 << position.room, undecided | walls.shunned | cell.inside
        )
        wanted = chart.rooms_with(~position.paid) | chart.with_tools | way.sure & ~walked
        for room in bits(walked & undecided):
            stops = walked & ~(1 << room)
            if flood(chart.every_door, 1 << room, stops) & ~stops & wanted:
                without = walls._replace(shunned=walls.shunned | 1 << room)
                is_possible = self._approach(
                    position, cell, without, is_inside, taken
                ) or self._approach(position, cell, walls, is_inside, taken | 1 << room)
                return way if is_possible else None
        return way

    def _choices(
        self, region: Region, cell: Cell, walls: Walls, closed: int, sure: int, is_inside: bool
    ) -> list[tuple[Act, Position]]:
        """One of each kind. The most promising comes last."""
        chart, found = self._chart, dict[Hashable, tuple[Act, Position]]()
        for act, after in self._regions.ways_out(region, closed):
            if isinstance(after, Over):
                continue
            gate, to = act.what, after.room
            assert isinstance(gate, Gate)
            if not (is_inside or self._unavoidable.leads_on(gate.room, to, cell.first)):
                continue
            returns = chart.view(after).onward[to] & region.rooms and not chart.noted >> to & 1
            if gate in region.view.tolls:
                is_spare = not walls.has_locks and chart.can_afford(region.position, gate)
                is_due = is_spare and not chart.with_tools >> to & 1
            else:
                is_due = is_inside or bool(sure >> to & 1)
            if returns and is_due and not chart.of_the_ending >> to & 1:
                return [(act, after)]
            gain = returns and self._all_that_it_gives(region, gate, closed, sure)
            found.setdefault(gain or gate, (act, after))
        return sorted(found.values(), key=lambda it: (sure >> it[1].room & 1, -sum(it[1].held)))

    def _all_that_it_gives(self, region: Region, gate: Gate, closed: int, sure: int) -> Hashable:
        """For a way that only takes or gives keys, so that any like it would do. Otherwise None."""
        chart, (position, rooms, _) = self._chart, region
        beyond = flood(chart.every_door, 1 << gate.to, rooms | closed) & ~rooms & ~closed
        stocked = beyond & chart.stocked & ~position.entered
        others = chart.rooms_with(~(position.paid | gate.locks))
        more = chart.with_tools | chart.of_the_ending | others | sure | stocked & ~(1 << gate.to)
        if gate.locks & position.paid or beyond & more:
            return None
        return gate.key, stocked and chart.contents[gate.to]
