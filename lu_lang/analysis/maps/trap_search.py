"""Finds a plan after which a chart can't be won, or proves that there is none."""

from collections import Counter, deque
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from random import Random

from lu_lang.analysis.exploration.masks import mask_of, union
from lu_lang.analysis.exploration.stepping.forks import Effort, OutOfEffort
from lu_lang.analysis.maps.chart import Act, Chart, Gate, Over, Position, bits, flood
from lu_lang.analysis.maps.needs import items_read
from lu_lang.analysis.maps.regions import (
    Plan,
    Region,
    Regions,
    Stage,
    lies_behind,
    points_of_no_return,
)
from lu_lang.analysis.maps.surplus import key_surplus

_Trail = tuple["_Trail", Stage] | None
_FEW_BLUNDERS, _MANY_BLUNDERS = range(6), range(6, 400)
_MOST_STAGES = 200


def find_trap(regions: Regions) -> Plan | None:
    """The chart can be won from its start. Raises `OutOfEffort`."""
    chart, effort = regions.chart, regions.effort
    only_keys_matter = chart.is_lasting and not chart.small.dungeon.mission.lose
    if only_keys_matter and chart.roams:
        return _out_of_keys(regions)
    if plan := _blundering(regions, _FEW_BLUNDERS):
        return plan
    with suppress(OutOfEffort):
        regions.effort = spare = Effort(effort.left // 3)
        doors = points_of_no_return(chart) if only_keys_matter else []
        doubtful = [door for door in doors if not _can_be_left(regions, *door)]
        for door in doubtful:
            if plan := _arriving_without_a_tool(regions, *door):
                return plan
        if (
            only_keys_matter
            and all(_can_be_left(regions, *door) for door in doubtful)
            and not _out_of_keys(Regions(chart.roaming(), spare))
        ):
            return None
    search = _EveryParty(regions)
    with suppress(OutOfEffort):
        regions.effort = Effort(effort.left // 30)
        return search.trap()
    regions.effort = effort
    return _blundering(regions, _MANY_BLUNDERS) or search.trap()


def _stages(trail: _Trail) -> list[Stage]:
    stages = []
    while trail:
        trail, stage = trail
        stages.append(stage)
    return stages[::-1]


def _out_of_keys(regions: Regions) -> Plan | None:
    """On a roaming chart that is the only trap. The most wasteful plans go first."""
    chart, is_rich = regions.chart, key_surplus(regions.chart)
    waiting: list[tuple[Region, _Trail]] = [(regions.region(regions.chart.start), None)]
    seen: set[int] = set()
    while waiting:
        region, trail = waiting.pop()
        if is_rich(region.position, region.rooms):
            continue
        ways = list(regions.ways_out(region))
        regions.effort.spend(len(ways))
        if not ways:
            return Plan(_stages(trail))
        free = [it for it in ways if it[0].what not in region.view.tolls]
        if any(isinstance(after, Over) for _, after in free):
            continue
        # One lock that leads to nothing wastes a key as well as another.
        idle = [it for it in ways if not free and _leads_to_nothing(chart, region, it[0])]
        found = []
        for act, after in free[:1] or [it for it in ways if it not in idle[1:]]:
            # Here the locks that have been paid decide all the rest.
            if isinstance(after, Position) and (free or after.paid not in seen):
                seen.add(after.paid)
                found.append((regions.region(after), (trail, Stage(region.rooms, act))))
        waiting += sorted(found, key=lambda it: -sum(it[0].position.held))
    return None


def _leads_to_nothing(chart: Chart, region: Region, act: Act) -> bool:
    gate, (position, rooms, view) = act.what, region
    assert isinstance(gate, Gate)
    beyond = flood(chart.every_door, 1 << gate.to, rooms) & ~rooms
    if gate.key != view.tolls[0].key or beyond & (chart.helpful | chart.fateful | view.endings):
        return False
    others = chart.rooms_with(~(position.paid | gate.locks))
    return not (
        beyond & others or gate.locks & position.paid or any(it.made_by for it in chart.doors)
    )


def _can_be_left(regions: Regions, room: int, to: int) -> bool:
    """Whether the keys beyond a door bring a party back to its tracks, however it spends them.

    Only the first time counts, as the locks stay open. The party comes as poor as it can.
    """
    chart = regions.chart
    start = _with_forced_keys(chart, chart.poorest_in(room), to)
    first = chart.after(start, chart.gate_between(start, room, to))
    waiting, seen = [first] if isinstance(first, Position) else [], set[Position]()
    while waiting:
        position, _, view = region = regions.region(waiting.pop()._replace(parents=()))
        within_reach = flood(view.onward, 1 << position.room, view.endings)
        if (
            position in seen
            or within_reach & view.endings
            or lies_behind(chart, room, within_reach)
        ):
            continue
        seen.add(position)
        if not (ways := [after for _, after in regions.ways_out(region)]):
            return False
        waiting += [after for after in ways if isinstance(after, Position)]
        waiting += _better_equipped(chart, position, within_reach)
    return True


def _with_forced_keys(chart: Chart, position: Position, to: int) -> Position:
    """Those that it can't avoid, less one for each lock that it could pay before it goes in."""
    view, held = chart.view(position), list(position.held)
    pocket = flood(view.onward, 1 << to, view.endings)
    forced = chart.passed_first[position.room] & ~pocket
    # With going back, any room that was entered before is within reach again.
    firsts = [0] if chart.small.dungeon.mission.going_back else [0, position.room]
    for first in firsts:
        within = flood(chart.every_door, 1 << first, pocket) & ~pocket
        outside = {chart.names[it] for it in bits(within)}
        doors = [it for it in chart.doors if it.room in outside and it.way.to in outside]
        rooms = forced & 1 << first if first else forced
        for at, key in enumerate(chart.items):
            ends = Counter((it.room, it.way.to) for it in doors if it.way.spending == key)
            locks = {frozenset(it): max(ends[it], ends[it[::-1]]) for it in ends}
            spare = sum(chart.contents[it][at] for it in bits(rooms)) - sum(locks.values())
            held[at] = max(held[at], spare)
    return position._replace(held=tuple(held))


def _arriving_without_a_tool(regions: Regions, room: int, to: int) -> Plan | None:
    """Where no party can get to the door without one, the chart learns that."""
    chart = regions.chart
    for tool in _optional_tools(chart, room):
        if (way := _way_through(regions, room, to, 1 << tool)) is None:
            chart.passed_first[room] |= chart.passed_first[tool]
        elif not regions.can_meet(way[1]):
            return Plan(way[0], 1 << tool)
    return None


def _optional_tools(chart: Chart, room: int) -> list[int]:
    """The rooms with a tool or a switch that a party might not have entered before this one."""
    optional = bits((chart.helpful | chart.fateful) & ~chart.passed_first[room])
    return [it for it in optional if _holds_a_tool(chart, it) or chart.fateful >> it & 1]


def _way_through(
    regions: Regions, room: int, to: int, shunned: int
) -> tuple[list[Stage], Position | Over] | None:
    """None if a party that shuns some rooms can't even stand before the door."""
    chart = regions.chart
    waiting: list[tuple[Region, _Trail]] = [(regions.region(chart.start, shunned), None)]
    seen: set[Position] = set()
    while waiting:
        region, trail = waiting.pop()
        position, rooms, view = region
        if (rooms or 1 << position.room) >> room & 1:
            gate = chart.gate_between(position, room, to)
            if not view.onward[room] >> to & 1:
                return _stages(trail), position
            return _stages((trail, Stage(rooms, Act(room, gate)))), chart.after(position, gate)
        found = [
            (beyond, (trail, Stage(rooms, act)))
            for act, after in regions.ways_out(region, shunned)
            if isinstance(after, Position)
            and (beyond := regions.region(after, shunned)).position not in seen
        ]
        seen.update(beyond.position for beyond, _ in found)
        waiting += sorted(found, key=lambda it: sum(it[0].position.held))
    return None


def _better_equipped(chart: Chart, position: Position, rooms: int) -> Iterator[Position]:
    """With a tool or a switch for one of these rooms' doors, it might waste keys further on."""
    access, held = chart.small.access.unlocked, position.held
    for door in (it for it in chart.doors if rooms >> chart.index[it.room or ""] & 1):
        for at in map(chart.items.index, items_read(door.way.condition)):
            if held[at] < chart.start.held[at] + sum(it[at] for it in chart.contents):
                yield position._replace(held=(*held[:at], held[at] + 1, *held[at + 1 :]))
        effects = [
            it.effect for verb in ("open", "unlock") for it in access.openers_for(door, verb)
        ]
        for effect in (*effects, *filter(None, [door.made_by])):
            levers = chart.levers.spring(position.levers, chart.index[effect.card.name])
            if not isinstance(levers, bool):
                yield position._replace(levers=levers)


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
        tools = _optional_tools(chart, door[0])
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
                        return Plan(_stages((trail, Stage(region.rooms, act))), shunned)
                    arrivals += [after] if isinstance(after, Position) else []
                arrivals += self._past_one_way_doors(region)
            for room in bits(union(map(self._relies_on, arrivals))):
                if shunned | 1 << room not in tried:
                    tried.add(shunned | 1 << room)
                    waiting.append(shunned | 1 << room)
        return None

    def _every_region(
        self, shunned: int
    ) -> Iterator[tuple[Region, _Trail, list[tuple[Act, Position | Over]]]]:
        """The nearest first, each with its ways out."""
        regions = self._regions
        first = regions.region(self._chart.start, shunned)
        waiting: deque[tuple[Region, _Trail]] = deque([(first, None)])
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
            for room in sorted(bits(optional), key=partial(_holds_a_tool, chart)):
                if can_meet(fewer := chart.without(poorer, room)):
                    poorer, optional = fewer, optional & ~(1 << room)
            self._relied_on[position] = optional
        return self._relied_on[position]


def _holds_a_tool(chart: Chart, room: int) -> bool:
    held = zip(chart.items, chart.contents[room], strict=True)
    return any(count and item in chart.counted for item, count in held)
