"""A way through a map of doors and keys, for a bot. It is a good way, and proves nothing."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

Held = tuple[str, ...]
"""The party's keys in order of name, with repeats."""
Test = Callable[[int, Held], int]
"""Of a room, by its place in the `Chart`, and of what the party holds."""
Lock = tuple[str, Hashable]
"""The key that it spends, and what tells it from other locks."""

_TRIES_FOR_THE_SHORTEST = 300
_TRIES_FOR_ANY = 3000


class Door(NamedTuple):
    at: int | None
    """Which exit it is. None is going back."""
    to: int
    test: Test | None = None
    lock: Lock | None = None


class Chart(NamedTuple):
    """Rooms go by their place in these lists."""

    doors: Sequence[Sequence[Door]]
    contents: Sequence[Held]
    allows_going_back: Sequence[bool]
    """For the rooms that aren't laid yet, whose way back hangs on the route."""


class Position(NamedTuple):
    room: int
    held: Held
    looted: frozenset[int] = frozenset()
    paid: frozenset[Lock] = frozenset()
    goals_met: int = 0


class Leg(NamedTuple):
    """A walk to the next place where anything changes."""

    end: Position
    doors: tuple[Door, ...]
    first_entered_from: Mapping[int, int]


def route_to(chart: Chart, start: Position, goals: Sequence[Test]) -> tuple[Door, ...] | None:
    """Meets each goal in turn. It is the shortest unless the map is too large to be sure."""
    planner = _Planner(chart, goals)
    return planner.search(start, greedy=False) or planner.search(start, greedy=True)


def way_to_nearest(chart: Chart, start: Position, wanted: Test) -> tuple[Door, ...] | None:
    """One that can be walked back is best, and one that spends a key is the last resort."""
    planner, here = _Planner(chart, [wanted]), Leg(start, (), {})
    legs = [leg for leg in planner.legs(here) if leg.end.goals_met or leg.end.paid]
    best = min(
        legs, key=lambda it: (bool(it.end.paid), not planner.is_safe(here, it)), default=None
    )
    return best and best.doors


class _Planner:
    def __init__(self, chart: Chart, goals: Sequence[Test]) -> None:
        self._chart, self._goals = chart, goals

    def search(self, start: Position, greedy: bool) -> tuple[Door, ...] | None:
        """A greedy one goes deep first, and picks up at once whatever it can come back from."""
        order, seen = count(), set[Position]()
        waiting = [((0, 0), next(order), Leg(start, (), {}))]
        while waiting and len(seen) < (_TRIES_FOR_ANY if greedy else _TRIES_FOR_THE_SHORTEST):
            (depth, _), _, here = heappop(waiting)
            if here.end.goals_met == len(self._goals):
                return here.doors
            if here.end in seen:
                continue
            seen.add(here.end)
            legs = list(self.legs(here))
            for leg in self._sure_things(here, legs) if greedy else legs:
                rank = (depth - 1 if greedy else 0, len(leg.doors))
                heappush(waiting, (rank, next(order), leg))
        return None

    def _sure_things(self, here: Leg, legs: list[Leg]) -> list[Leg]:
        last = [leg for leg in legs if leg.end.goals_met == len(self._goals)]
        free = (leg for leg in legs if leg.end.paid == here.end.paid)
        safe = next((leg for leg in free if self.is_safe(here, leg)), None)
        return last[:1] or ([safe] if safe else legs)

    def is_safe(self, here: Leg, leg: Leg) -> bool:
        """Whether the party could walk back to where the leg began."""
        seen, waiting = {leg.end.room}, [leg.end.room]
        while waiting and here.end.room not in seen:
            for door in self._open_doors(waiting.pop(), leg):
                if door.to not in seen and (not door.lock or door.lock in leg.end.paid):
                    seen.add(door.to)
                    waiting.append(door.to)
        return here.end.room in seen

    def legs(self, here: Leg) -> Iterator[Leg]:
        """Nearest first."""
        start, contents = here.end, self._chart.contents
        goal, seen = self._goals[start.goals_met], set()
        waiting: deque[tuple[int, tuple[Door, ...]]] = deque([(start.room, ())])
        while waiting:
            room, walked = waiting.popleft()
            for door in self._open_doors(room, here):
                pays = door.lock and door.lock not in start.paid
                if pays:
                    yield self._after(here, (*walked, door))
                elif door.to not in seen:
                    seen.add(door.to)
                    has_loot = contents[door.to] and door.to not in start.looted
                    if has_loot or goal(door.to, start.held):
                        yield self._after(here, (*walked, door))
                    else:
                        waiting.append((door.to, (*walked, door)))

    def _open_doors(self, room: int, state: Leg) -> Iterator[Door]:
        held, paid = state.end.held, state.end.paid
        for door in self._chart.doors[room]:
            has_key = not door.lock or door.lock in paid or door.lock[0] in held
            if has_key and (not door.test or door.test(room, held)):
                yield door
        if room in state.first_entered_from:
            yield Door(None, state.first_entered_from[room])

    def _after(self, here: Leg, doors: tuple[Door, ...]) -> Leg:
        start, chart, last = here.end, self._chart, doors[-1]
        held, looted, paid = list(start.held), start.looted, start.paid
        if last.lock and last.lock not in paid:
            held.remove(last.lock[0])
            paid |= {last.lock}
        # A room's contents are taken after the goals are tested there.
        met = start.goals_met + bool(self._goals[start.goals_met](last.to, tuple(held)))
        if chart.contents[last.to] and last.to not in looted:
            held += chart.contents[last.to]
            looted |= {last.to}
        entered, room = dict(here.first_entered_from), start.room
        for door in doors:
            if chart.allows_going_back[door.to]:
                entered.setdefault(door.to, room)
            room = door.to
        end = Position(last.to, tuple(sorted(held)), looted, paid, met)
        return Leg(end, here.doors + doors, entered)
