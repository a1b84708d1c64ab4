"""Short walks on a chart: to its goal, or into a trap."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from lu_lang.analysis.exploration.masks import mask_of, union
from lu_lang.analysis.exploration.stepping.forks import Effort, OutOfEffort
from lu_lang.analysis.maps.chart import Act, Chart, Gate, Over, Position, View, bits
from lu_lang.analysis.maps.levers import Pull
from lu_lang.analysis.maps.needs import items_needed
from lu_lang.analysis.maps.regions import Plan
from lu_lang.analysis.maps.trails import Trail, steps_of

FAR = 10_000
_MOST_LANDMARKS = 10
_STEPS_A_POSITION = 8

Walk = list[Gate | Pull]
IsEnd = Callable[[Position | Over], bool]


def moves_in(walk: Walk) -> int:
    return sum(isinstance(step, Gate) for step in walk)


class Leg(NamedTuple):
    moves: int
    act: Act
    end: Position | Over


class Walks:
    def __init__(self, chart: Chart, effort: Effort) -> None:
        self.chart, self.effort = chart, effort
        self.fewest_moves = 0
        """As far as `shortest` has got, for when it runs out of effort."""

    def _stops(self, position: Position, view: View) -> int:
        chart = self.chart
        return view.endings | (chart.helpful | chart.fateful | chart.noted) & ~position.entered

    def legs(self, position: Position, into_every_room: bool = False) -> Iterator[Leg]:
        """The walks to where something changes, the nearest first."""
        chart, view = self.chart, self.chart.view(position)
        onward, stops = view.onward, self._stops(position, view)
        tolls = mask_of(gate.room for gate in view.tolls)
        edge, seen, moves = 1 << position.room, 0, 0
        while edge:
            beyond = 0
            for room in bits(edge):
                rooms = onward[room]
                beyond |= rooms
                if chart.lever_rooms >> room & 1:
                    there = chart.walked(position, room) if moves else position
                    for pull in chart.pulls(there, view):
                        yield Leg(moves, Act(room, pull), chart.after(there, pull))
                gates = [it for it in view.tolls if it.room == room] if tolls >> room & 1 else []
                ends = rooms & stops & ~seen
                if into_every_room:
                    ends |= mask_of(to for to in bits(rooms) if (room, to) in chart.one_way)
                if ends:
                    gates += [chart.gate_between(position, room, to) for to in bits(ends)]
                    # Which way a noted room is entered decides the way back from it.
                    seen |= ends & stops & ~chart.noted
                for gate in gates:
                    yield Leg(moves + 1, Act(room, gate), chart.after(position, gate))
            edge = beyond & ~seen & ~stops
            seen |= edge
            moves += 1

    def shortest(
        self,
        is_end: IsEnd,
        most: int,
        moves_left: Callable[[Position], int] | None = None,
        haste: int = 1,
    ) -> Walk | None:
        """With no bound on the moves left, it goes into every room. Raises `OutOfEffort`.

        With more `haste` than 1 it finds a walk sooner, which may be longer.
        """
        order, start = count(), self.chart.start
        waiting: list[tuple[int, int, int, Position | Over, Trail[Act]]] = [(0, 0, 0, start, None)]
        fewest: dict[Position | Over, int] = {start: 0}
        while waiting:
            total, back, _, position, trail = heappop(waiting)
            if fewest[position] < -back:
                continue
            if haste == 1:
                self.fewest_moves = total
            may_end = trail and (moves_left or self._may_harm(trail[1], position))
            if may_end and is_end(position):
                return self.follow(steps_of(trail))
            if isinstance(position, Over):
                continue
            self.effort.spend(_STEPS_A_POSITION)
            for more, act, end in self.legs(position, moves_left is None):
                moves = more - back
                if fewest.get(end, FAR) > moves:
                    fewest[end] = moves
                    left = moves_left(end) if moves_left and isinstance(end, Position) else 0
                    if moves + left <= most:
                        entry = (moves + haste * left, -moves, next(order), end, (trail, act))
                        heappush(waiting, entry)
        return None

    def _may_harm(self, act: Act, end: Position | Over) -> bool:
        """Stepping into a helpful room and back again never does."""
        chart, gate = self.chart, act.what
        if isinstance(gate, Pull) or isinstance(end, Over) or not chart.doors_stay_open:
            return True
        is_plain = not gate.lock and (gate.room, gate.to) not in chart.one_way
        return not (is_plain and chart.helpful >> gate.to & 1)

    # From a plan to a walk

    def _path(self, position: Position, rooms: int, stops: int, moves_on: bool) -> list[int] | None:
        """To the nearest of some rooms, without the one that it starts in."""
        if rooms >> position.room & 1 and not moves_on:
            return []
        onward = self.chart.view(position).onward
        layers, seen = [1 << position.room], stops & ~rooms
        while edge := union(onward[room] for room in bits(layers[-1])) & ~seen:
            if edge & rooms:
                path = [next(bits(edge & rooms))]
                for layer in reversed(layers[1:]):
                    path.append(next(it for it in bits(layer) if onward[it] >> path[-1] & 1))
                return path[::-1]
            layers.append(edge)
            seen |= edge
        return None

    def _go(
        self, position: Position, rooms: int, stops: int, walk: Walk, moves_on: bool = False
    ) -> Position | None:
        stops |= self.chart.view(position).endings
        path = self._path(position, rooms, stops | self.chart.fateful & ~position.entered, moves_on)
        if path is None and (path := self._path(position, rooms, stops, moves_on)) is None:
            return None
        for room in path:
            walk.append(gate := self.chart.gate_between(position, position.room, room))
            if isinstance(after := self.chart.after(position, gate), Over):
                return None
            position = after
        return position

    def _do(self, position: Position, act: Act, stops: int, walk: Walk) -> Position | Over | None:
        """None if it can't be done."""
        chart, what = self.chart, act.what
        for moves_on in (False, True) if isinstance(what, Pull) else (False,):
            if (there := self._go(position, 1 << act.room, stops, walk, moves_on)) is None:
                return None
            position, view = there, chart.view(there)
            if isinstance(what, Pull):
                can = [it for it in chart.pulls(there, view) if it.cues == what.cues]
                steps: Sequence[Gate | Pull] = can
            elif what in view.tolls:
                steps = [what]
            else:
                is_open = view.onward[act.room] >> what.to & 1 and not what.locks & ~there.paid
                steps = [chart.gate_between(there, act.room, what.to)] if is_open else []
            if steps:
                walk.append(steps[0])
                return chart.after(there, steps[0])
        return None

    def follow(self, acts: Sequence[Act]) -> Walk:
        """For acts that are legs, one after another."""
        walk: Walk = []
        position: Position | Over | None = self.chart.start
        for act in acts:
            assert isinstance(position, Position)
            stops = self._stops(position, self.chart.view(position))
            position = self._do(position, act, stops, walk)
        return walk

    def along(self, plan: Plan, is_end: IsEnd, enough: int = 0) -> Walk | None:
        """The nearest thing first. It then leaves out what it can, until it is short `enough`."""
        chart, errands = self.chart, list[Act | int]()
        position: Position | Over | None = chart.start
        for rooms, act in plan.stages:
            while isinstance(position, Position) and (
                left := rooms & chart.helpful & ~position.entered
            ):
                position = self._go(position, left, plan.shunned | ~rooms, []) or self._go(
                    position, left, plan.shunned, []
                )
                errands += [position.room] if position else []
            if not isinstance(position, Position):
                return None
            position = self._do(position, act, plan.shunned, [])
            errands.append(act)
        walk = self._run(errands, plan.shunned, is_end)
        with suppress(OutOfEffort):
            for at in reversed(range(len(errands))):
                if walk is None or moves_in(walk) <= enough:
                    break
                fewer = errands[:at] + errands[at + 1 :]
                other = self._run(fewer, plan.shunned, is_end)
                if other is not None and len(other) <= len(walk):
                    errands, walk = fewer, other
        return walk

    def _run(self, errands: Sequence[Act | int], shunned: int, is_end: IsEnd) -> Walk | None:
        walk: Walk = []
        position: Position | Over | None = self.chart.start
        for errand in errands:
            if not isinstance(position, Position):
                return None
            if isinstance(errand, Act):
                position = self._do(position, errand, shunned, walk)
            elif not position.entered >> errand & 1:
                position = self._go(position, 1 << errand, shunned, walk)
        return walk if position is not None and is_end(position) else None

    def positions(self, walk: Walk) -> list[Position | Over]:
        """Before each step, and after the last."""
        found: list[Position | Over] = [self.chart.start]
        for step in walk:
            assert isinstance(found[-1], Position)
            found.append(self.chart.after(found[-1], step))
        return found


def bound_on_moves(chart: Chart) -> Callable[[Position], int]:
    """The shortest tour of the rooms that the goal can't do without, if every door were open."""
    access, mission = chart.small.access.unlocked, chart.small.dungeon.mission
    index, goal = chart.index, chart.wanted or mission.win
    ends = mask_of(at for name, at in index.items() if goal and access.truth(goal, name)[1])
    first = chart.passed_first
    always = -1
    for room in bits(ends):
        always &= first[room]
    for item in items_needed(goal):
        common = -1 if (rooms := access.rooms_that_give(item)) else 0
        for name in rooms:
            common &= first[index[name]]
        always |= common
    if not chart.wanted and chart.winning_levers:
        ends, always = ends | chart.winning_levers, always if ends else -1
        for room in bits(chart.winning_levers):
            always &= first[room]
    back = [0] * len(index)
    for door in chart.doors:
        back[index[door.way.to or ""]] |= 1 << index[door.room or ""]
    for room, to in chart.one_way if mission.going_back else ():
        back[room] |= 1 << to
    back[0] |= chart.fateful | chart.lever_rooms if chart.sends_home else 0
    to_end = _distances(back, ends)
    tracked = always & (chart.helpful | chart.fateful) & ~ends if ends else 0
    marks = sorted(bits(tracked), key=lambda it: -to_end[it] - _distances(back, 1 << it)[0])
    to_mark = {room: _distances(back, 1 << room) for room in marks[:_MOST_LANDMARKS]}
    landmarks = mask_of(to_mark)

    @cache
    def tour(room: int, left: int) -> int:
        if not left:
            return to_end[room]
        ready = (it for it in bits(left) if first[it] & left == 1 << it)
        return min((to_mark[it][room] + tour(it, left ^ 1 << it) for it in ready), default=FAR)

    return lambda position: tour(position.room, landmarks & ~position.entered)


def _distances(back: list[int], rooms: int) -> list[int]:
    """From each room to the nearest of some."""
    found, seen = [FAR] * len(back), rooms
    for moves in count():
        if not rooms:
            break
        for room in bits(rooms):
            found[room] = moves
        rooms = union(back[room] for room in bits(rooms)) & ~seen
        seen |= rooms
    return found
