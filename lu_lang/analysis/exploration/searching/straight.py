"""The shortest route by exits and shifts alone, on which the party needn't walk back.

Where no card changes Darkness, those bound the moves. A route that is no longer than that bound,
and that the engine plays, needs no search through the cards. Elsewhere it is the route to beat.
"""

from collections.abc import Iterator, Sequence

from lu_lang.analysis.exploration.masks import mask_of
from lu_lang.analysis.exploration.stepping.directors import GETS
from lu_lang.analysis.exploration.stepping.forks import Cue
from lu_lang.analysis.exploration.stepping.tiles import TileKind
from lu_lang.analysis.exploration.stepping.turns import PARTY, Turns
from lu_lang.analysis.exploration.witnesses.routes import Move, Route, Way
from lu_lang.model.aspects import DARKNESS, Aspect, Thing

_WALKING_BACK = 2
"""The fewest moves that it adds to the way to the last room: one aside, and one back."""
_MOST_TRIED = 300
_RANGES = Thing(Aspect.RANGES, "treasure")

Stage = dict[TileKind, int]
"""The Darkness at which each kind of tile gives the goal's card, or meets one of its rooms."""


def straight_route(turns: Turns) -> tuple[Route | None, int]:
    """With a number of moves that no game beats. Only playing it can show that it is a route."""
    if not (stages := _stages(turns)):
        return None, 0
    to_last_room = _Doors(turns, stages[-1:]).fewest(turns.dungeon.mission.last_turn)
    doors = _Doors(turns, stages)
    fewest = to_last_room and doors.fewest(to_last_room + _WALKING_BACK)
    if not (moves := fewest and doors.route(fewest)):
        return None, 0
    route = Route((Cue(PARTY, turns.dungeon.party),), moves, turns)
    if turns.card_is_played:
        return route, 0
    can_be_bettered = any(map(turns.small.bearing.writes, (DARKNESS, _RANGES)))
    return route, len(turns.rooms) + bool(turns.goal.card) if can_be_bettered else len(moves)


def _stages(turns: Turns) -> list[Stage]:
    """None at all if it takes more than a tile and a Darkness to tell whether one is met."""
    card, kinds = turns.goal.card, turns.tiles.kinds
    rooms = [turns.dungeon.condition(it) for it in turns.goal.rooms]
    if not rooms or any(room.terms or room.uses_turn or room.uses_previous for room in rooms):
        return []
    stages = [{it: room.holds_at(it.interior.traits, 1) for it in kinds} for room in rooms]
    if card and card.darkness:
        stages.insert(0, dict.fromkeys(kinds, mask_of(card.darkness.numbers())))
    return stages


class _Doors:
    """Where an exit must lead for the goal to be met in so many moves, with an endless deck."""

    def __init__(self, turns: Turns, stages: Sequence[Stage]) -> None:
        self._turns, self._stages, self._scale = turns, stages, turns.dungeon.scale
        self._good = [[0] * len(stages)]
        """By the moves that are left, and then by the stage that is next."""
        self._tried = 0

    def fewest(self, at_most: int) -> int | None:
        first = self._scale.after(1 << self._turns.dungeon.start, self._turns.tiles.entrance.exits)
        for moves in range(1, at_most + 1):
            self._good.append([self._doors(moves, stage) for stage in range(len(self._stages))])
            if self._good[moves][0] & first:
                return moves
        return None

    def _doors(self, moves: int, stage: int) -> int:
        doors = 0
        for kind in self._turns.tiles.kinds:
            meeting, passing = self._inside(moves, stage, kind)
            doors |= self._scale.before(meeting | passing, (kind.shift,))
        return doors

    def _inside(self, moves: int, stage: int, kind: TileKind) -> tuple[int, int]:
        """The Darkness in a tile from which to go on, if it meets the stage and if it does not."""
        before, later, meets = self._scale.before, self._good[moves - 1], self._stages[stage][kind]
        if stage + 1 < len(self._stages):
            meets &= before(later[stage + 1], kind.exits)
        return meets, before(later[stage], kind.exits)

    def route(self, moves: int) -> tuple[Move, ...] | None:
        """Through the real deck."""
        turns = self._turns
        ways = self._ways(moves, 0, turns.dungeon.start, turns.tiles.entrance.exits, 0)
        return next(ways, None)

    def _ways(
        self, moves: int, stage: int, darkness: int, exits: tuple[int, ...], drawn: int
    ) -> Iterator[tuple[Move, ...]]:
        if stage == len(self._stages):
            yield ()
            return
        self._tried += 1
        card = self._turns.goal.card
        for _, kind, after in self._turns.tiles.left(drawn) if self._tried < _MOST_TRIED else ():
            meeting, passing = self._inside(moves, stage, kind)
            for number, there in self._scale.arrivals(darkness, exits, kind.shift):
                is_met = meeting >> there & 1
                if is_met or passing >> there & 1:
                    cues = (Cue(GETS, card.name),) if card and is_met and not stage else ()
                    for rest in self._ways(moves - 1, stage + is_met, there, kind.exits, after):
                        yield (Move(Way.NEW, number, kind, cues), *rest)
