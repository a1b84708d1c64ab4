"""Where a sensible player stands: out of the monsters' reach, or else in front of the weak.

A set of hexes is the bits of an integer, since sets are crossed at nearly every action.
"""

from functools import cache

from lu_lang.bots.worth import Worth
from lu_lang.engine.rules.monsters import nearest
from lu_lang.engine.rules.movement import approach, speed_of
from lu_lang.engine.rules.standing import range_of
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.board import Board
from lu_lang.engine.state.pieces import MONSTERS, PARTY, Figure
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
        foes = table.sides[MONSTERS]
        foe = table.boss if table.boss and table.boss in foes else nearest(table, hero, foes)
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
        others = [it for it in table.sides[PARTY] if it is not hero]
        if not others or not foe.profile.arms:
            return None
        board, prey = table.board, nearest(table, foe, others)
        gap, theirs = board.apart[foe.hex][here], board.apart[foe.hex][prey.hex]
        blow = self._worth.strength(foe.profile.arms[0].part)
        mine = _blows_to_fell(hero, foe, blow)
        if (gap, hero.health) <= (theirs, prey.health):
            places &= ~_within(board, foe.hex, gap)
            if places and any(_blows_to_fell(it, foe, blow) > _STURDIER * mine for it in others):
                return _first_free(table, hero, places, board.retreats(hero.hex, foe.hex, speed))
        elif theirs > 1 and mine > _STURDIER * _blows_to_fell(prey, foe, blow):
            order = board.approaches(hero.hex, foe.hex, speed, theirs - 1)
            return _first_free(table, hero, places & _within(board, foe.hex, theirs - 1), order)
        return None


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
            hexes |= _within(board, foe.hex, _threat(table, foe))
    return hexes


def _threat(table: Table, foe: Figure) -> int:
    arms = foe.profile.arms
    return speed_of(table, foe) + range_of(table, foe, arms[0].source) if arms else 0


def _blows_to_fell(figure: Figure, foe: Figure, blow: float) -> float:
    left = blow
    for resisted in figure.profile.resistance_to(foe.profile.arms[0].packet).worths:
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


def _within(board: Board, centre: int, most: int) -> int:
    return _hexes(board, centre, most if most < board.width else board.width)


@cache
def _hexes(board: Board, centre: int, most: int) -> int:
    return sum(1 << place for place in board.around(centre, most))
