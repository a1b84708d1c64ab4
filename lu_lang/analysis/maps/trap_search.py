"""Finds a plan after which a chart can't be won, or proves that there is none."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from random import Random

from lu_lang.analysis.exploration.masks import mask_of, union
from lu_lang.analysis.exploration.stepping.forks import Effort, OutOfEffort
from lu_lang.analysis.maps.chart import Act, Gate, Over, Position, bits, flood
from lu_lang.analysis.maps.dead_ends import DeadEnds
from lu_lang.analysis.maps.regions import (
    Plan,
    Region,
    Regions,
    Stage,
    points_of_no_return,
)
from lu_lang.analysis.maps.trails import Trail, steps_of

_FEW_BLUNDERS, _MANY_BLUNDERS = range(6), range(6, 400)
_MOST_STAGES = 200


def find_trap(regions: Regions) -> Plan | None:
    """The chart can be won from its start. Raises `OutOfEffort`."""
    if not regions.chart.roams and (plan := _blundering(regions, _FEW_BLUNDERS)):
        return plan
    spare = regions.effort.left // 4
    with suppress(OutOfEffort):
        regions.effort = Effort(regions.effort.left - spare)
        return (DeadEnds if regions.chart.more_is_better else _EveryParty)(regions).trap()
    regions.effort = Effort(spare)
    if plan := _blundering(regions, _MANY_BLUNDERS):
        return plan
    raise OutOfEffort


def _blundering(regions: Regions, seeds: range) -> Plan | None:
    chart = regions.chart
    doors = points_of_no_return(chart) if chart.is_lasting else sorted(chart.one_way)
    for seed in seeds:
        plan, end = _blunder(
            regions, Random(seed), doors[seed % len(doors)] if doors and seed % 4 else None
        )
        if not regions.can_meet(end):
            return plan
    return None


def _blunder(
    regions: Regions, lot: Random, door: tuple[int, int] | None
) -> tuple[Plan, Position | Over]:
    """The party takes any way at all. For a door, it gets there as poor as it can, and goes in."""
    chart, stages = regions.chart, list[Stage]()
    neglect, pocket = lot.random() / 2, 0
    if door:
        view = chart.view(chart.start)
        neglect, pocket = 1, flood(view.onward, 1 << door[1], view.endings)
        pocket &= ~chart.passed_first[door[0]]
        tools = list(bits(chart.with_tools & ~chart.passed_first[door[0]]))
        pocket |= mask_of(lot.sample(tools, min(len(tools), lot.randrange(3))))
    shunned = (
        mask_of(room for room in bits(chart.helpful | chart.fateful) if lot.random() < neglect)
        & ~pocket
    )
    position: Position | Over = chart.start
    while isinstance(position, Position) and len(stages) < _MOST_STAGES:
        region = regions.region(position, shunned | pocket)
        every = [it for it in regions.ways_out(region) if it[1] != Over(True)]
        ways = [it for it in every if not (shunned | pocket) & _beyond(it[0])]
        ahead = [
            it for it in every if door and (it[0].room, _beyond(it[0])) == (door[0], 1 << door[1])
        ]
        if ahead and not any(act.what in region.view.tolls for act, _ in ways):
            ways, door, pocket = ahead, None, 0
        elif not ways:
            wanted = shunned & union(_beyond(act) for act, _ in every) if door else 0
            if not wanted:
                break
            shunned &= ~(1 << lot.choice(list(bits(wanted))))
            continue
        act, position = lot.choice(ways)
        stages.append(Stage(region.rooms, act))
    return Plan(stages, shunned), position


def _beyond(act: Act) -> int:
    return 1 << act.what.to if isinstance(act.what, Gate) else 0


class _EveryParty:
    """One that takes less can be worse off. So wherever the way on relies on a room, the search
    is made again for a party that shuns that room.
    """

    def __init__(self, regions: Regions) -> None:
        self._regions, self._chart = regions, regions.chart
        self._relied_on: dict[Position, int] = {}

    def trap(self) -> Plan | None:
        waiting, tried = deque([0]), {0}
        while waiting:
            shunned, arrivals = waiting.popleft(), []
            for region, trail, ways in self._every_region(shunned):
                for act, after in ways:
                    if not self._regions.can_meet(after):
                        return Plan([*steps_of(trail), Stage(region.rooms, act)], shunned)
                    arrivals += [after] if isinstance(after, Position) else []
                arrivals += self._past_one_way_doors(region)
            for room in bits(union(map(self._relies_on, arrivals))):
                if shunned | 1 << room not in tried:
                    tried.add(shunned | 1 << room)
                    waiting.append(shunned | 1 << room)
        return None

    def _every_region(
        self, shunned: int
    ) -> Iterator[tuple[Region, Trail[Stage], list[tuple[Act, Position | Over]]]]:
        """The nearest first, each with its ways out."""
        regions = self._regions
        first = regions.region(self._chart.start, shunned)
        waiting: deque[tuple[Region, Trail[Stage]]] = deque([(first, None)])
        seen = {first.position}
        while waiting:
            region, trail = waiting.popleft()
            yield region, trail, (ways := list(regions.ways_out(region, shunned)))
            for act, after in ways:
                beyond = regions.region(after, shunned) if isinstance(after, Position) else None
                if beyond and beyond.position not in seen:
                    seen.add(beyond.position)
                    waiting.append((beyond, (trail, Stage(region.rooms, act))))

    def _past_one_way_doors(self, region: Region) -> list[Position]:
        position, rooms, view = region
        doors = (it for it in self._chart.one_way if rooms >> it[0] & 1)
        ends = {to for room, to in doors if (view.onward[room] & rooms) >> to & 1}
        return [position._replace(room=to) for to in sorted(ends)]

    def _relies_on(self, position: Position) -> int:
        """Helpful rooms that are enough to win from it, less those that no party could shun."""
        if position not in self._relied_on:
            chart, can_meet = self._chart, self._regions.can_meet
            been = position.entered & ~chart.helpful | chart.rooms_with(position.paid)
            unavoidable = union(chart.passed_first[it] for it in bits(been | 1 << position.room))
            optional, poorest = position.entered & chart.helpful & ~unavoidable, position
            for room in bits(optional):
                poorest = chart.without(poorest, room)
            if optional and can_meet(poorest):
                optional = 0
            poorer = position
            # Keys that are spent go first, as any of them could stand in for another.
            for room in sorted(bits(optional), key=lambda it: chart.with_tools >> it & 1):
                if can_meet(fewer := chart.without(poorer, room)):
                    poorer, optional = fewer, optional & ~(1 << room)
            self._relied_on[position] = optional
        return self._relied_on[position]
