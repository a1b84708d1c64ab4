"""Spends a limited effort on a search: first on any route, then on the shortest."""

from typing import NamedTuple

from lu_lang.analysis.routes.dungeon import Dungeon
from lu_lang.analysis.routes.goals import Goal
from lu_lang.analysis.routes.search import OutOfEffort, Search
from lu_lang.analysis.routes.witness import Witness

_PROBE_MOVES = 1_500


class Found(NamedTuple):
    witness: Witness | None
    settled: bool
    """With a witness, there is no shorter one. Without, there is none at all."""


def find_route(dungeon: Dungeon, goal: Goal, effort: int, shortest: bool) -> Found:
    witness = Search(dungeon, goal, few_tiles=True).probe(_PROBE_MOVES)
    if witness and not shortest:
        return Found(witness, False)
    search = Search(dungeon, goal)
    if witness is None:
        try:
            witness = search.within(dungeon.mission.last_turn, effort // 2)
        except OutOfEffort:
            return _deepening(search, dungeon.mission.last_turn, effort // 2)
    if witness is None or not shortest:
        return Found(witness, witness is None)
    shorter = _deepening(search, len(witness) - 1, effort)
    return shorter if shorter.witness else Found(witness, shorter.settled)


def _deepening(search: Search, last_turn: int, effort: int) -> Found:
    """A tight deadline prunes best, so try each in turn."""
    try:
        for deadline in range(1, last_turn + 1):
            if witness := search.within(deadline, effort):
                return Found(witness, True)
            effort = search.effort_left
    except OutOfEffort:
        return Found(None, False)
    return Found(None, True)
