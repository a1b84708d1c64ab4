"""Where a sensible player stands: out of the monsters' reach, or else in front of the weak.

A set of hexes is the bits of an integer, since sets are crossed at nearly every action.
"""

from functools import lru_cache

from lu_lang.bots.worth import Worth
from lu_lang.engine.rules.monsters import nearest
from lu_lang.engine.rules.movement import approach, speed_of
from lu_lang.engine.rules.standing import range_of
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.board import Board
from lu_lang.engine.state.pieces import MONSTERS, PARTY, Figure
from lu_lang.engine.state.profiles import Arm
from lu_lang.engine.state.table import Table

_STURDIER = 1.3
"""How many times as many blows a figure must stand, to be the one that takes them."""
_PATIENT_ROUNDS = 6
"""After these, nobody waits for a monster to come."""


class Footwork:
    def __init__(self, worth: Worth) -> None:
        self._worth = worth

    def before_acting(self, table: Table, hero: Figure, goal: Figure, reach: int) -> Action | None:
        """A move to a better hex, for an action that must be within reach of a goal."""
        board, here, speed = table.board, hero.hex, speed_of(table, hero)
        if board.apart[goal.hex][here] > reach:
            here = approach(table, hero, goal, speed, reach)
        exposed = _exposed(table)
        if not exposed >> here & 1:
            return None
        foe = main_foe(table, hero)
        places = _within(board, hero.hex, speed) & _within(board, goal.hex, reach)
        place = None
        if safe := places & ~exposed:
            place = _first_free(table, hero, safe, board.retreats(hero.hex, foe.hex, speed))
        if place is None:
            place = self._place_in_line(table, hero, foe, here, places, speed)
        return _move(board, hero, place)

    def _place_in_line(
        self, table: Table, hero: Figure, foe: Figure, here: int, places: int, speed: int
    ) -> int | None:
        """Monsters go for the nearest, so the sturdy stand nearer than the weak."""
        others = table.sides[PARTY].copy()
        others.remove(hero)
        if not others or not foe.profile.arms:
            return None
        board, prey = table.board, nearest(table, foe, others)
        gap, theirs = board.apart[foe.hex][here], board.apart[foe.hex][prey.hex]
        if (gap, hero.health) <= (theirs, prey.health):
            places &= ~_within(board, foe.hex, gap)
            if places and self._any_is_sturdier(others, hero, foe):
                return _first_free(table, hero, places, board.retreats(hero.hex, foe.hex, speed))
        elif theirs > 1:
            places &= _within(board, foe.hex, theirs - 1)
            if places and self._any_is_sturdier([hero], prey, foe):
                order = board.approaches(hero.hex, foe.hex, speed, theirs - 1)
                return _first_free(table, hero, places, order)
        return None

    def _any_is_sturdier(self, figures: list[Figure], than: Figure, foe: Figure) -> bool:
        arm = foe.profile.arms[0]
        blow = self._worth.strength(arm.part)
        least = _STURDIER * _blows_to_fell(than, arm, blow)
        return any(_blows_to_fell(it, arm, blow) > least for it in figures)


def main_foe(table: Table, hero: Figure) -> Figure:
    foes = table.sides[MONSTERS]
    return table.boss if table.boss and table.boss in foes else nearest(table, hero, foes)


def advance(table: Table, hero: Figure) -> Action | None:
    """For a hero who can't attack yet. A monster that is left to come can be struck first."""
    board, prey = table.board, nearest(table, hero, table.sides[MONSTERS])
    exposed = _exposed(table)
    is_engaged = any(exposed >> it.hex & 1 for it in table.sides[PARTY])
    can_wait = not is_engaged and speed_of(table, prey) and table.round <= _PATIENT_ROUNDS
    order = board.approaches(hero.hex, prey.hex, speed_of(table, hero), 1)
    return _move(board, hero, _first_free(table, hero, ~exposed if can_wait else ~0, order))


def _exposed(table: Table) -> int:
    """The hexes that a monster can strike in its next activation."""
    board, hexes = table.board, 0
    for foe in table.sides[MONSTERS]:
        if "instead of activate" not in foe.profile.hooks:
            threat = 0
            if arms := foe.profile.arms:
                reach = arms[0].reach or range_of(table, foe, arms[0].source)
                threat = speed_of(table, foe) + reach
            hexes |= _within(board, foe.hex, threat)
    return hexes


def _blows_to_fell(figure: Figure, arm: Arm, blow: float) -> float:
    left = blow
    for resisted in figure.profile.resistances[arm.packet].worths:
        left -= blow if resisted is None else resisted
    return figure.health / max(left, 0.5)


def _first_free(table: Table, hero: Figure, places: int, order: tuple[int, ...]) -> int | None:
    occupants = table.occupants
    for place in order if places else ():
        if places >> place & 1 and (occupants[place] is None or place == hero.hex):
            return place
    return None


def _move(board: Board, hero: Figure, place: int | None) -> Action | None:
    return None if place is None or place == hero.hex else board.moves[place]


@lru_cache(maxsize=65_536)
def _within(board: Board, centre: int, most: int) -> int:
    return sum(1 << place for place in board.around(centre, min(most, board.width)))
