"""The best exit policy's table: backward induction over turn, Darkness and the party's health.

Values are logarithms of the party's strength against the boss's, so that gear, health and the
boss's growth add up. They rest on a `Forecast`, which is rough: this is a good plan, not the best.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lu_lang.bots.forecast import Forecast
from lu_lang.model.missions import Mission
from lu_lang.rules.exploration import next_darkness

Values = NDArray[np.float64]
Arrivals = Iterable[tuple[int, float]]
"""Each Darkness that a step may end at, with its chance."""

_GREED = 0.55
"""How much of a room's treasure still counts when the boss comes."""
STEPS = 10
"""Health is kept in tenths."""
_WIN, _LOSS = 2.0, -2.5
_FALTERING = 0.4
"""How much more a room costs a spent party, whose heroes fall and stop fighting."""
_LUCK = (0.2, 0.5, 0.8, 1.2, 2.3)
"""A room costs one of these times what is usual."""


class ExitPlan:
    """Each table is indexed by turn, by Darkness less the lightest, and by health."""

    def __init__(self, mission: Mission, forecast: Forecast, full: int, actions: int) -> None:
        """`full` is the party's health at the start, and `actions` are those of a round."""
        self._scale, self._last = mission.darkness_scale, forecast.last_turn
        levels = list(self._scale.numbers())
        health = np.linspace(0, 1, STEPS + 1)
        gains = _GREED * np.array([[forecast.gain(level, actions)] for level in levels])
        rests = np.array([[forecast.rest(level)] for level in levels]) / full
        arrivals = self._arrivals(forecast, levels)
        standing = waiting = np.zeros((len(levels), STEPS + 1))
        entering, returning = [], []
        for turn in range(self._last, 0, -1):
            boss, win, lose = (
                np.array([[chance(level, turn)] for level in levels])
                for chance in (
                    forecast.boss_comes,
                    forecast.likelihood(mission.win).at,
                    forecast.likelihood(mission.lose).at,
                )
            )
            showdown = np.log(0.1 + 0.9 * health) - forecast.boss_growth(turn)
            showdown = np.where(forecast.has_boss, showdown, _LOSS)
            ends = win * _WIN + (1 - win) * (lose * _LOSS + (1 - lose) * boss * showdown)
            goes_on = (1 - win) * (1 - lose) * (1 - boss)
            costs = np.array([[forecast.cost(level, turn, actions)] for level in levels]) / full
            costs = costs * (1 + _FALTERING * (1 - health))
            after = sum(
                _after_a_room(standing + gains, health - luck * costs, rests) for luck in _LUCK
            )
            new_room = ends + goes_on * after / len(_LUCK)
            old_room = ends + goes_on * np.maximum(standing, waiting)
            waiting = ends + goes_on * waiting
            by_exit = {
                number: sum(share * new_room[there] for there, share in ways)
                for number, ways in arrivals.items()
            }
            standing = np.zeros_like(standing)
            for exits, copies in Counter(
                tile.exit_numbers for tile in forecast.tiles if tile.exits
            ).items():
                best = np.maximum.reduce([by_exit[number] for number in exits])
                standing += best * copies / len(forecast.tiles)
            entering.append(_plain(new_room))
            returning.append(_plain(old_room))
        self._entering, self._returning = entering[::-1], returning[::-1]

    def values(self, turn: int, fitness: float, is_new: bool) -> Callable[[Arrivals], float]:
        """Of taking a step on a turn, with that share of the party's health."""
        rows = (self._entering if is_new else self._returning)[min(max(turn, 1), self._last) - 1]
        at, low = min(int(fitness * STEPS), STEPS - 1), self._scale.low
        beyond = fitness * STEPS - at

        def value(arrivals: Arrivals) -> float:
            total = 0.0
            for darkness, chance in arrivals:
                row = rows[darkness - low]
                total += chance * (row[at] + (row[at + 1] - row[at]) * beyond)
            return total

        return value

    def _arrivals(
        self, forecast: Forecast, levels: list[int]
    ) -> dict[int, list[tuple[list[int], float]]]:
        """For each exit's number and each shift: where it leads from each Darkness, how often."""
        tiles, scale = forecast.tiles, self._scale
        shifts = Counter(tile.shift for tile in tiles)
        return {
            number: [
                (
                    [next_darkness(at, number, shift, scale) - scale.low for at in levels],
                    n / len(tiles),
                )
                for shift, n in shifts.items()
            ]
            for number in {number for tile in tiles for number in tile.exit_numbers}
        }


def _after_a_room(values: Values, left: Values, rest: Values) -> Values:
    """The values at the health that is left, between two steps where need be."""
    position = np.clip(left + rest, 0, 1) * STEPS
    below = np.minimum(position.astype(int), STEPS - 1)
    low, high = (np.take_along_axis(values, at, axis=1) for at in (below, below + 1))
    return np.where(left > 0, low + (high - low) * (position - below), _LOSS)


def _plain(values: Values) -> Any:
    """Rounded, so that a processor's last digit can't break a tie its own way."""
    return values.round(6).tolist()
