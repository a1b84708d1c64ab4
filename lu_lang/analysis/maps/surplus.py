"""Tells when a party has so many keys that no waste could leave it short."""

from collections import Counter
from collections.abc import Callable

from lu_lang.analysis.exploration.masks import union
from lu_lang.analysis.maps.chart import Chart, Position, bits, flood


def key_surplus(chart: Chart) -> Callable[[Position, int], bool]:
    """For a roaming chart. The test takes a region's position and its rooms.

    Rooms that are joined by open doors make a wing. Paying any lock of a wing brings all the
    keys in it, so only the locks beyond that number can be a loss.
    """
    view, levers = chart.view(chart.start), chart.start.levers
    ends, onward = view.endings | chart.winning_levers, view.onward
    both_ways = [
        union(1 << to for to in bits(rooms) if onward[to] >> room & 1)
        for room, rooms in enumerate(onward)
    ]
    wing_of: dict[int, int] = {}
    for first in range(len(chart.names)):
        if first not in wing_of:
            wing = flood(both_ways, 1 << first, ends) & ~ends | 1 << first
            wing_of |= dict.fromkeys(bits(wing), wing)
    locks = {
        gate.locks: (
            gate.key,
            wing_of[gate.to if gate.locks == gate.lock else max(gate.room, gate.to)],
        )
        for gates in chart.gates(levers)
        for gate in gates
        if gate.lock
    }
    gives = {
        wing: [*map(sum, zip(*(chart.contents[it] for it in bits(wing)), strict=True))]
        for wing in wing_of.values()
    }
    spending = [door for door in chart.doors if door.way.spending]
    is_plain = not any(
        it.made_by or it.way.closed or it.way.spending in chart.counted for it in spending
    ) and sum(map(int.bit_count, locks)) == len(spending)

    def is_rich(position: Position, rooms: int) -> bool:
        unpaid = Counter(place for own, place in locks.items() if own & ~position.paid)
        waste = Counter[int]()
        for (key, wing), count in unpaid.items():
            back = 0 if wing & (rooms | position.entered) else gives[wing][key]
            waste[key] += max(0, count - back)
        return all(position.held[key] > waste[key] for key, _ in unpaid)

    return is_rich if is_plain else lambda position, rooms: False
