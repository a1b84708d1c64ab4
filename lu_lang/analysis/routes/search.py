"""Tries real routes through the finite deck, depth first, most promising move first."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from lu_lang.analysis.routes.dungeon import Dungeon
from lu_lang.analysis.routes.goals import Goal, Stage, union
from lu_lang.analysis.routes.masks import highest, lowest
from lu_lang.analysis.routes.outlook import Outlook, outlook_of
from lu_lang.analysis.routes.witness import AGAIN, BACK, NEW, Move, Witness, witness_of
from lu_lang.model.items import Quest
from lu_lang.rules.exploration import quest_has_time


class Laid(NamedTuple):
    """A room on the table, with the rooms that its used exits lead to."""

    shape: int
    darkness: int
    unused: tuple[int, ...]
    beyond: tuple["Laid | None", ...] = ()
    """The one that the party is in, or has gone on through, is None."""


class State(NamedTuple):
    room: Laid
    behind: tuple[Laid, ...]
    """The rooms to which it can go back, nearest last."""
    drawn: int
    turn: int
    stage: int
    previous: int
    since: int
    """The turn on which the quest was drawn, where that matters."""
    may_turn_back: bool


class OutOfEffort(Exception):
    pass


class Search:
    def __init__(self, dungeon: Dungeon, goal: Goal, few_tiles: bool = False) -> None:
        """With `few_tiles`, failing proves nothing: the rest lie at the bottom of the deck."""
        self.dungeon, self.goal = dungeon, goal
        telling = dungeon.telling_traits.union(*(stage.traits for stage in goal.stages))
        self._supply = dungeon.supply(telling, few_tiles)
        self._rooms = self._supply.rooms
        self._shapes = [*self._supply.shapes, dungeon.hall]
        self._timed = goal.card if isinstance(goal.card, Quest) and goal.card.within else None
        self._remembers = any(stage.uses_previous for stage in goal.stages)
        self._failed: dict[State, int] = {}
        self._outlook: Outlook | None = None
        self._direct = True
        self._deadline = self._effort = 0

    def probe(self, effort: int) -> Witness | None:
        """A quick try that proves nothing if it fails."""
        self._direct, self._outlook = not self.goal.stages[-1].anywhere, None
        try:
            return self._run(self.dungeon.mission.last_turn, effort)
        except OutOfEffort:
            return None

    def within(self, deadline: int, effort: int) -> Witness | None:
        """A route of at most `deadline` turns, or None if there is none. Raises `OutOfEffort`."""
        self._direct = self._sooner_is_better
        self._outlook = outlook_of(self.dungeon, self.goal, self._shapes, deadline, self._direct)
        return self._run(deadline, effort)

    @property
    def effort_left(self) -> int:
        return self._effort

    def _run(self, deadline: int, effort: int) -> Witness | None:
        self._deadline, self._effort = deadline, effort
        hall = Laid(len(self._rooms), self.dungeon.start, self.dungeon.hall.exits)
        moves = self._finish_from(State(hall, (), 0, 0, 0, 0, 0, False))
        return None if moves is None else witness_of(moves[::-1], self._rooms, self.dungeon)

    @cached_property
    def _sooner_is_better(self) -> bool:
        """Then a detour never helps, unless it meets a stage."""
        dungeon, stages = self.dungeon, self.goal.stages
        return not self._remembers and not any(
            dungeon.goes_on(traits, turn + 1) & ~dungeon.goes_on(traits, turn)
            or any(s.met_at(traits, turn + 1, 0) & ~s.met_at(traits, turn, 0) for s in stages)
            for traits in {shape.traits for shape in self._shapes}
            for turn in range(1, dungeon.mission.last_turn)
        )

    def _finish_from(self, state: State) -> list[Move] | None:
        """The moves that finish the goal, last first."""
        if self._failed.get(state, -1) >= self._deadline or not self._in_reach(state):
            return None
        turn = state.turn + 1
        late = self._timed and state.stage and not quest_has_time(self._timed, state.since, turn)
        if turn > self._deadline or late:
            return None
        self._effort -= 1 + len(state.room.unused) * len(self._rooms)
        for move, following in chain(self._new_rooms(state, turn), self._old_rooms(state, turn)):
            if following is None:
                return [move]
            if self._effort < 0:
                raise OutOfEffort
            if (moves := self._finish_from(following)) is not None:
                moves.append(move)
                return moves
        self._failed[state] = self._deadline
        return None

    def _new_rooms(self, state: State, turn: int) -> Iterator[tuple[Move, State | None]]:
        """Each move with the state that it leads to, or with None if it finishes the goal."""
        room, at = state.room, state.stage
        stage, last = self.goal.stages[at], at + 1 == len(self.goal.stages)
        scale, outlook, options = self.dungeon.scale, self._outlook, []
        for index, (exits, shift, _, traits) in self._supply.left(state.drawn):
            goes_on = self.dungeon.goes_on(traits, turn)
            met_at = stage.met_at(traits, turn, state.previous)
            for number, darkness in scale.arrivals(room.darkness, room.unused, shift):
                survives, met = goes_on >> darkness & 1, met_at >> darkness & 1
                if met and last and (survives or not stage.is_draw):
                    yield Move(NEW, number, index, met=True), None
                # A card can be left in the deck, but a room that meets a stage always counts.
                for then in (at,) if not met else (at + 1, at) if stage.is_draw else (at + 1,):
                    if survives and (not outlook or outlook[turn][then][index] >> darkness & 1):
                        gap = scale.shortfall(darkness, exits, self._aims[then])
                        options.append((-then, gap, index, number, darkness))
        for negated, _, index, number, darkness in sorted(options):
            move = Move(NEW, number, index, met=-negated > at)
            yield move, self._after(state, move, darkness)

    def _after(self, state: State, move: Move, darkness: int) -> State:
        room, shape, turn = state.room, self._shapes[move.shape], state.turn + 1
        behind: tuple[Laid, ...] = ()
        if shape.lets_back and not (self._direct and state.stage + 1 == len(self.goal.stages)):
            used = room.unused.index(move.number)
            unused = room.unused[:used] + room.unused[used + 1 :]
            behind = (*state.behind, Laid(*room[:2], unused, (*room.beyond, None)))
        progress = state[4:7]
        if move.met:
            since = turn if self._timed and state.stage == 0 else state.since
            progress = (state.stage + 1, darkness * self._remembers, since)
        new, drawn = (
            Laid(move.shape, darkness, shape.exits),
            self._supply.draw(state.drawn, move.shape),
        )
        return State(new, behind, drawn, turn, *progress, move.met or not self._direct)

    def _old_rooms(self, state: State, turn: int) -> Iterator[tuple[Move, State | None]]:
        stage = self.goal.stages[state.stage]
        for move, room, behind in self._neighbours(state):
            traits = self._shapes[room.shape].traits
            if stage.anywhere and stage.met_at(traits, turn, 0) >> room.darkness & 1:
                yield move, None
            survives = self.dungeon.goes_on(traits, turn) >> room.darkness & 1
            hope = self._outlook[turn][state.stage][room.shape] if self._outlook else -1
            if survives and hope >> room.darkness & 1:
                may_turn_back = move.way == BACK or not self._direct
                yield move, State(room, behind, state.drawn, turn, *state[4:7], may_turn_back)

    def _neighbours(self, state: State) -> Iterator[tuple[Move, Laid, tuple[Laid, ...]]]:
        room = state.room
        if state.behind and state.may_turn_back:
            parent = state.behind[-1]
            beyond = tuple(other or room for other in parent.beyond)
            yield Move(BACK), parent._replace(beyond=beyond), state.behind[:-1]
        # With one stage after the draw, a direct route never returns to a branch that it left.
        if not self._direct or len(self.goal.stages) > 2:
            for at, child in enumerate(room.beyond):
                left = room._replace(beyond=(*room.beyond[:at], None, *room.beyond[at + 1 :]))
                if child:
                    yield Move(AGAIN, at), child, (*state.behind, left)

    @cached_property
    def _aims(self) -> list[int]:
        """For each stage, the Darkness after an exit to head for."""
        # For a stage that waits on the turn, being dark is as good a guess as any.
        darkest = 1 << self.dungeon.scale.range.high
        return [darkest if it.anywhere else self._doors_wanted(it) for it in self.goal.stages]

    def _doors_wanted(self, stage: Stage) -> int:
        """The Darkness after an exit from which some tile could meet a stage, on some turn."""
        scale = self.dungeon.scale
        tiles = {(shape.traits & stage.traits, shape.shift) for shape in self._supply.shapes}
        turns = range(1, self.dungeon.mission.last_turn + 1 if stage.uses_turn else 2)
        return union(stage.doors(scale, tiles, turn) for turn in turns)

    def _in_reach(self, state: State) -> bool:
        """False if the tiles that are left can't move Darkness far enough in time."""
        if self.goal.stages[-1].anywhere:
            return True
        doors = union(map(self._open_doors, (state.room, *state.behind)))
        if not doors:
            return False
        turns = self._deadline - state.turn
        low, high = self._supply.extremes(state.drawn, lowest(doors), highest(doors), turns - 1)
        return all(
            wanted and lowest(wanted) <= high and highest(wanted) >= low
            for wanted in self._aims[state.stage :]
        )

    def _open_doors(self, room: Laid) -> int:
        doors = self.dungeon.scale.after(1 << room.darkness, room.unused)
        return doors | union(self._open_doors(other) for other in room.beyond if other)
