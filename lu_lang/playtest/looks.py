"""When to look at a growing batch, and intervals that hold wherever it is then stopped.

A look comes after a fixed number of games, so no result depends on how many workers play them.
"""

from collections.abc import Sequence
from dataclasses import replace

from lu_lang.playtest.statistics import Rate, cautious_rate, z_for

LOOKS = (40, 60, 90, 130, 190, 290, 460, 650, 900, 1250, 1700, 2300, 3000)
"""For a claim, which may be settled at any of them."""
EXPERT_LOOKS = (20, 30, 40, 60, 90, 130, 190, 290, 400)
PARTY_LOOKS = (12, 20, 30, 45, 70, 110, 190, 400)
"""For each of many parties, most of which are far from the line."""
Z = 2.75
"""Pocock's bound: an interval this wide holds at all those looks together, 95 times in 100."""
_LONG_RUN, _RISK_OF_A_RUN = 290, 0.01

_EARLY_LOOKS, _FEWEST_GAMES = 3, 25
_EARLY_RISK = 0.2
"""The early looks share this much of the 1 in 20, and the last look has the rest."""


def rate_so_far(count: int, total: int) -> Rate:
    """For any of a claim's looks."""
    found = cautious_rate(count, total, Z)
    if total >= _LONG_RUN and count in (0, total):
        # An unbroken run can mislead only once, however often it is looked at.
        doubt = 1 - _RISK_OF_A_RUN ** (1 / total)
        return replace(found, low=1 - doubt) if count else replace(found, high=doubt)
    return found


def looks_up_to(most: int) -> list[int]:
    """For a batch that is stopped early only if its answer is plain: an eighth, a quarter..."""
    early = (most >> halvings for halvings in range(_EARLY_LOOKS, 0, -1))
    return [*(games for games in early if games >= _FEWEST_GAMES), most]


def z_at(games: int, looks: Sequence[int], comparisons: int = 1) -> float:
    """So that all the comparisons hold at all of these looks together, 95 times in 100."""
    if games < looks[-1]:
        return z_for(comparisons * (len(looks) - 1) / _EARLY_RISK)
    return z_for(comparisons / (1 - _EARLY_RISK) if looks[1:] else comparisons)
