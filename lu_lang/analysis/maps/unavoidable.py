"""The rooms that a party can't avoid on its way into a cell, and the keys that it can't waste."""

from collections.abc import Hashable
from typing import NamedTuple

from lu_lang.analysis.exploration.masks import mask_of, union
from lu_lang.analysis.maps.chart import Chart, Gate, Position, bits, flood

_NEVER = -1
"""As a set it holds every room, so it gives way to any real route where routes are compared."""
_Door = tuple[int, int, list[list[int]]]
"""From a room to another, with the rooms that can give each thing that it needs."""


class Cell(NamedTuple):
    """The rooms among which a party ends up. Some are still undecided."""

    first: int
    """The one that it enters before the others."""
    inside: int
    outside: int

    def is_left_by(self, gate: Gate) -> bool:
        return bool(self.inside >> gate.room & self.outside >> gate.to & 1)


class Approach(NamedTuple):
    """From a position to the end in a cell."""

    first: int
    sure: int
    """The rooms that the party has to enter."""
    before: list[int]
    """For each room, those that it has to enter to get there before it is in the cell."""
    within: list[int]
    """The same once it is in the cell, where it goes on into all that it can walk to."""

    @property
    def optional(self) -> int:
        """The rooms that it may or may not enter before the cell."""
        return mask_of(at for at, rooms in enumerate(self.before) if rooms != _NEVER) & ~self.sure


class Unavoidable:
    """For a chart whose doors stay open."""

    def __init__(self, chart: Chart) -> None:
        self._chart, index, access = chart, chart.index, chart.small.access.unlocked
        self._doors: list[_Door] = [
            (
                index[door.room or ""],
                index[door.way.to or ""],
                [[index[name] for name in rooms] for rooms in access.needs_of(door)],
            )
            for door in chart.doors
        ]
        self._onward, self._back = chart.every_door.copy(), [0] * len(index)
        for room, to, _ in self._doors:
            self._back[to] |= 1 << room
            if chart.with_parents >> to & 1:
                self._back[room] |= 1 << to
                self._onward[to] |= 1 << room
        gates = (gate for own in chart.gates(chart.start.levers) for gate in own)
        self._locked = [gate for gate in gates if gate.lock]

    def approach(
        self, position: Position, cell: Cell, shunned: int, is_inside: bool, taken: int = 0
    ) -> Approach | None:
        """None if the party can't get to all of the cell's rooms, and to those to be `taken`."""
        before = [_NEVER] * len(self._back)
        if not is_inside:
            before = self._before(position, cell, shunned)
        within = self._within(position, cell, shunned, before)
        sure = union(within[room] for room in bits(cell.inside))
        sure |= 0 if is_inside else before[cell.first]
        sure |= union(before[room] & within[room] for room in bits(taken))
        return None if sure == _NEVER else Approach(cell.first, sure, before, within)

    def with_no_way_back(self, room: int, closed: int) -> int:
        """The rooms from which only `closed` ones lead to a room."""
        every = (1 << len(self._back)) - 1
        return 0 if self._chart.roams else every & ~flood(self._back, 1 << room, closed)

    def leads_on(self, room: int, to: int, first: int) -> bool:
        """Whether a door can be on the way into a cell. The last must lead only one way."""
        return room != first and (to != first or (room, to) in self._chart.one_way)

    def _before(self, position: Position, cell: Cell, shunned: int) -> list[int]:
        chart = self._chart
        closed = shunned | cell.inside | chart.view(position).endings
        allowed = flood(self._back, 1 << cell.first, closed & ~(1 << cell.first)) & ~closed
        first = [_NEVER] * len(self._back)
        # Going back may take it to any room that it has come from.
        for room in (position.room, *(parent for _, parent in position.parents)):
            first[room] = 1 << room
        doors = [
            (room, to, needs)
            for room, to, needs in self._doors
            if allowed >> room & (allowed | 1 << cell.first) >> to & 1
            and self.leads_on(room, to, cell.first)
        ]
        own = [1 << room for room in range(len(first))]
        return _settled(first, own, doors, _had(position, [_NEVER] * len(first)))

    def _within(self, position: Position, cell: Cell, shunned: int, before: list[int]) -> list[int]:
        onward, closed = self._chart.view(position).onward, cell.outside | shunned
        own = [1 << room for room in range(len(onward))]
        for room in bits(flood(self._chart.every_door, cell.inside, closed) & ~cell.inside):
            own[room] = flood(onward, 1 << room, closed | cell.inside)
        first = [_NEVER] * len(own)
        first[cell.first] = own[cell.first]
        doors = [door for door in self._doors if not own[door[1]] & closed]
        return _settled(first, own, doors, _had(position, before))

    def may_run_out(self, position: Position, approach: Approach, key: int) -> bool:
        """False only if every party that goes that way has such a key left at the end."""
        first, sure, before, within = approach
        locks = [it for it in self._locked if it.key == key and it.locks & ~position.paid]
        later = [(it, within[it.room] | within[it.to]) for it in locks]
        sooner = [
            (it, before[it.room] | before[it.to])
            for it in locks
            if self.leads_on(it.room, it.to, first)
        ]
        if position.held[key] + self._kept(key, sure, ~position.entered, sooner + later) > 0:
            return False
        # Past a point of no return, the locks that it has left behind are no help.
        on_the_way = mask_of(at for at, rooms in enumerate(before) if rooms != _NEVER)
        behind = flood(self._back, 1 << position.room, ~on_the_way | 1 << first) & ~(1 << first)
        for room in bits(before[first] & on_the_way & ~behind):
            ahead = flood(self._onward, 1 << room, ~on_the_way | 1 << first) & ~(1 << first)
            beyond = mask_of(at for at, rooms in enumerate(before) if rooms >> room & 1)
            left = [it for it in sooner if ahead >> it[0].room & 1]
            if self._kept(key, sure, beyond & ~position.entered, left + later) > 0:
                return False
        return True

    def _kept(self, key: int, sure: int, new: int, locks: list[tuple[Gate, int]]) -> int:
        """The keys of the `new` rooms that it is `sure` to enter, less the most that it can waste.

        Each lock comes with the rooms that paying it takes. It is no waste if it can be paired with
        a key of its own there. By Hall's theorem, no locks waste more than are left unpaired.
        """
        import networkx as nx

        contents, new = self._chart.contents, new & self._chart.stocked
        brought: dict[int, int] = {}
        for gate, rooms in locks:
            if rooms != _NEVER:
                brought[gate.locks] = brought.get(gate.locks, new & ~sure) & rooms
        pairs: nx.Graph[Hashable] = nx.Graph()
        for lock, rooms in brought.items():
            for room in bits(rooms):
                pairs.add_edges_from((lock, (room, nth)) for nth in range(contents[room][key]))
        paired = nx.bipartite.maximum_matching(pairs, [it for it in brought if it in pairs])
        return sum(contents[it][key] for it in bits(sure & new)) - len(brought) + len(paired) // 2


def _had(position: Position, before: list[int]) -> list[int]:
    return [0 if position.entered >> room & 1 else rooms for room, rooms in enumerate(before)]


def _settled(first: list[int], own: list[int], doors: list[_Door], earlier: list[int]) -> list[int]:
    """Dominators, where a door also asks for one room of each of its needs."""
    is_settled = False
    while not is_settled:
        is_settled = True
        for room, to, needs in doors:
            rooms = first[room] | own[to]
            for sources in needs:
                common = _NEVER
                for source in sources:
                    common &= first[source] & earlier[source]
                rooms |= common
            if first[to] & ~rooms:
                first[to], is_settled = first[to] & rooms, False
    return first
