"""Games of a party that could win, and puts it off. Soft locks lie near their ends."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple, cast

from lu_lang.analysis.exploration.cutting.open_steps import CannotFollow
from lu_lang.analysis.exploration.goals import Entering, Goal, Winning
from lu_lang.analysis.exploration.stepping.directors import bring_up
from lu_lang.analysis.exploration.witnesses.playthrough import Astray
from lu_lang.analysis.maps.errands import Errands
from lu_lang.analysis.maps.pursuing import (
    Pursuit,
    cuts_the_way_back,
    first_step,
    is_special,
    with_open_exits,
)
from lu_lang.analysis.maps.trap_pack import TrapPack
from lu_lang.engine.rules.turns import way_of
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.chance import FaceDown
from lu_lang.engine.state.decks import Wanted
from lu_lang.engine.state.dungeon import PlacedRoom
from lu_lang.engine.state.table import Table
from lu_lang.model.rooms import Room
from lu_lang.model.values import DeckCard
from lu_lang.rules.exploration import room_fits

_MOST_MOVES, _LAST_STOPS = 150, 3
_MOVES_FROM_A_WIN = (1, 2, 3)


class Stop(NamedTuple):
    rooms: tuple[str, ...]
    """Those that the party has walked through before it."""
    table: Table


class _Delay(Enum):
    NONE = auto()
    COURTING_DOOM = auto()
    """It does what brings the mission's `lose` about."""
    PACING = auto()
    """It walks to and fro until the time is up."""
    EXPLORING = auto()
    """It lays every tile from which it can come back."""
    EXPLORING_FIRST = auto()
    """It lays all but a few tiles before it sets about winning."""


_ON_THE_CLOCK = (_Delay.COURTING_DOOM, _Delay.PACING)


def last_stops(small: TrapPack, misses: int = 0) -> Iterator[Stop]:
    """Of several games. The first `misses` rooms of each give no card that the party needs."""
    mission = small.dungeon.mission
    # A boss that can come would cut the game short.
    goal = Goal() if mission.boss and not (mission.win or mission.objective) else Winning()

    def game(delay: _Delay, count: int) -> _Dawdle:
        aim = Entering(mission.lose) if mission.lose and delay is _Delay.COURTING_DOOM else goal
        (dawdle := _Dawdle(small, aim, misses, delay, count)).play(small.whole_setup)
        return dawdle

    direct = game(_Delay.NONE, 0)
    yield from [*direct.stops][: 0 if misses or mission.boss else 1]
    moves = len(direct.rooms)
    delays = [(_Delay.PACING, moves - it) for it in _MOVES_FROM_A_WIN if it <= moves]
    delays *= bool(mission.lose) or small.follows_turn
    if mission.lose and not misses:
        delays.insert(0, (_Delay.COURTING_DOOM, 0))
    if small.holds_tiles and not misses:
        delays.append((_Delay.EXPLORING, moves - 1))
        # It may come by some cards on the way, and need fewer rooms in the end.
        delays += [(_Delay.EXPLORING_FIRST, it) for it in range(min(moves - 1, 3), 0, -1)]
    for delay, count in delays:
        if (dawdle := game(delay, count)).rooms != direct.rooms:
            yield from [*dawdle.stops][::-1][: _LAST_STOPS if delay in _ON_THE_CLOCK else 1]


class _Dawdle(Pursuit):
    def __init__(self, small: TrapPack, goal: Goal, misses: int, delay: _Delay, count: int) -> None:
        """`count` is of the moves before the delay or, if that is first, of the tiles to leave."""
        super().__init__(small, goal, 0)
        self._access, self._misses, self._delay, self._count = small.access, misses, delay, count
        self._is_idle, self._of_fights = False, set()
        self._home: PlacedRoom | None = None
        self.rooms: list[str] = []
        self.stops: deque[Stop] = deque(maxlen=_LAST_STOPS)

    def _play_turn(self) -> None:
        table = self.table
        if not table.monsters:
            self.stops.append(Stop(tuple(self.rooms), twin := table.copy()))
            twin.quests = [it for it in twin.quests if it.name]
        self.rooms.append(table.room.name)
        if len(self.rooms) > _MOST_MOVES:
            raise Astray
        with suppress(CannotFollow):
            return super()._play_turn()
        raise Astray

    def _at_a_stop(self, options: Sequence[Action]) -> Action:
        table, delay, moves = self.table, self._delay, len(self.rooms) - 1
        if delay is _Delay.EXPLORING_FIRST:
            is_delayed = len(table.decks["room"].pile) > self._count
        else:
            is_delayed = delay in (_Delay.PACING, _Delay.EXPLORING) and moves >= self._count
        self._is_idle = is_delayed or moves < self._misses
        if not is_delayed or table.passage:
            return super()._at_a_stop(options)
        if action := self._pace(options) if delay is _Delay.PACING else self._explore(options):
            return action
        raise Astray

    def either_way(self) -> bool:
        return False

    def skirmish(self, table: Table) -> None:
        """Nothing goes off in it."""

    def uncover(self, deck: FaceDown, count: int, wanted: Wanted | None = None) -> None:
        """It picks its cards even from a deck that the small pack remembers."""
        unseen = deck.pile[: deck.unseen]
        if deck.name == "room" or wanted is None or unseen != deck.pile:
            super().uncover(deck, count, wanted)
        elif any(map(wanted, unseen)):
            bring_up(deck.pile, deck.unseen, [self._card_to_draw(unseen, wanted)])

    def _card_to_draw(self, pile: list[DeckCard], matches: Wanted) -> DeckCard:
        needed = self._pursuer.cards_wanted(self.table) if self._is_idle else []
        others = [it for it in pile if it.name not in needed]
        return super()._card_to_draw(others if any(map(matches, others)) else pile, matches)

    def _pace(self, options: Sequence[Action]) -> Action | None:
        table = self.table
        errands = Errands(self._access, table, self._goal)
        self._home = self._home or table.room
        if table.room is not self._home:
            return first_step(table, options, errands, [self._home])
        ahead = self._pursuer.next_move(table, options, ())[0]
        others = [it for it in options if it.verb in ("back", "again", "exit") and it is not ahead]
        return min(others, key=lambda it: it.verb == "exit", default=None)

    def _explore(self, options: Sequence[Action]) -> Action | None:
        table = self.table
        pile = cast(list[Room], table.decks["room"].pile)
        if self._delay is _Delay.EXPLORING:
            pile = [it for it in pile if not cuts_the_way_back(self._access, it)]
        exits = [it for it in options if it.verb == "exit" and way_of(table, it).draws_a_tile]
        # The last rooms must be plain, and have exits. A dead end needs an exit to spare.
        can_spare = len(exits) > 1
        pile = sorted(
            pile,
            key=lambda it: (not is_special(it), bool(it.exits) == can_spare, -len(it.exits)),
        )
        for tile, action in ((tile, action) for tile in pile for action in exits):
            darkness = table.dungeon.darkness_beyond(table.room, way_of(table, action), None)
            if room_fits(tile, darkness):
                self._next_tile = tile
                return action
        errands = Errands(self._access, table, Goal())
        rooms = with_open_exits(table, errands) if pile and not exits else []
        return first_step(table, options, errands, rooms)
