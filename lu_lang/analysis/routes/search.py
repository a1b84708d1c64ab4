"""Tries real routes through the finite deck, depth first, most promising move first."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from lu_lang.analysis.routes.dungeon import Dungeon, Shape
from lu_lang.analysis.routes.goals import Goal, union
from lu_lang.analysis.routes.masks import highest, lowest
from lu_lang.analysis.routes.outlook import Outlook, outlook_of
from lu_lang.analysis.routes.supply import Supply
from lu_lang.analysis.routes.witness import AGAIN, BACK, NEW, Move, Witness, witness_of
from lu_lang.model.items import Quest
from lu_lang.model.rooms import Room
from lu_lang.rules.exploration import next_darkness, quest_has_time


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
    def __init__(self, dungeon: Dungeon, goal: Goal) -> None:
        self.dungeon, self.goal = dungeon, goal
        telling = dungeon.telling_traits.union(*(stage.traits for stage in goal.stages))
        alike: dict[Shape, list[Room]] = {}
        for shape, rooms in dungeon.deck.items():
            alike.setdefault(Shape(*shape[:3], shape.traits & telling), []).extend(rooms)
        self._rooms = list(alike.values())
        self._shapes = [*alike, dungeon.hall]
        self._supply = Supply(list(alike), self._rooms, dungeon.scale.range)
        self._timed = goal.card if isinstance(goal.card, Quest) and goal.card.within else None
        self._remembers = any(stage.uses_previous for stage in goal.stages)
        self._failed: dict[State, int] = {}
        self._outlook: Outlook | None = None
        self._direct = True
        self._deadline = self._effort = 0

    def probe(self, effort: int) -> Witness | None:
        """A quick try that proves nothing if it fails."""
        self._direct, self._outlook = True, None
        try:
            return self._run(self.dungeon.mission.last_turn, effort)
        except OutOfEffort:
            return None
        finally:
            self._failed.clear()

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
        options: list[tuple[int, int, int, Move, State]] = []
        for move, following in self._moves(state):
            if following is None:
                return [move]
            room, stage = following.room, following.stage
            if self._outlook is None or (
                self._outlook[following.turn][stage][room.shape] >> room.darkness & 1
            ):
                options.append((-stage, self._gap(room, stage), len(options), move, following))
        self._effort -= 1 + len(state.room.unused) * len(self._rooms)
        if self._effort < 0:
            raise OutOfEffort
        for *_, move, following in sorted(options):
            if (moves := self._finish_from(following)) is not None:
                moves.append(move)
                return moves
        self._failed[state] = self._deadline
        return None

    def _moves(self, state: State) -> Iterator[tuple[Move, State | None]]:
        """Each legal move, with the state that it leads to, or None if it finishes the goal."""
        turn = state.turn + 1
        late = self._timed and state.stage and not quest_has_time(self._timed, state.since, turn)
        if turn > self._deadline or late:
            return
        yield from self._new_rooms(state, turn)
        stage = self.goal.stages[state.stage]
        for move, room, behind in self._old_rooms(state):
            traits = self._shapes[room.shape].traits
            if stage.anywhere and stage.met_at(traits, turn, 0) >> room.darkness & 1:
                yield move, None
            elif self.dungeon.goes_on(traits, turn) >> room.darkness & 1:
                may_turn_back = move.way == BACK or not self._direct
                moved = State(room, behind, state.drawn, turn, *state[4:7], may_turn_back)
                yield move, moved

    def _old_rooms(self, state: State) -> Iterator[tuple[Move, Laid, tuple[Laid, ...]]]:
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

    def _new_rooms(self, state: State, turn: int) -> Iterator[tuple[Move, State | None]]:
        room, at, direct = state.room, state.stage, self._direct
        stage, last = self.goal.stages[at], at + 1 == len(self.goal.stages)
        scale = self.dungeon.scale.range
        since = turn if self._timed and at == 0 else state.since
        draws = [
            (index, shape, drawn, self.dungeon.goes_on(shape.traits, turn), met)
            for index, shape, drawn in self._supply.left(state.drawn)
            for met in [stage.met_at(shape.traits, turn, state.previous)]
        ]
        for number in dict.fromkeys(room.unused):
            used = room.unused.index(number)
            unused = room.unused[:used] + room.unused[used + 1 :]
            way_back = (*state.behind, Laid(*room[:2], unused, (*room.beyond, None)))
            for index, shape, drawn, goes_on, met_at in draws:
                darkness = next_darkness(room.darkness, number, shape.shift, scale)
                survives, met = goes_on >> darkness & 1, met_at >> darkness & 1
                if met and last and (survives or not stage.is_draw):
                    yield Move(NEW, number, index, met=True), None
                if not survives:
                    continue
                new = Laid(index, darkness, shape.exits)
                behind = way_back if shape.lets_back and not (direct and last) else ()
                if met:
                    previous = darkness * self._remembers
                    advanced = State(new, behind, drawn, turn, at + 1, previous, since, True)
                    yield Move(NEW, number, index, met=True), advanced
                if not met or stage.is_draw:
                    stayed = State(new, behind, drawn, turn, *state[4:7], not direct)
                    yield Move(NEW, number, index), stayed

    @cached_property
    def _doors_wanted(self) -> list[int]:
        """For each stage, the Darkness after an exit from which some tile could meet it."""
        scale, last_turn = self.dungeon.scale, self.dungeon.mission.last_turn
        tiles = {(shape.traits, shape.shift) for shape in self._shapes[:-1]}
        return [
            union(
                scale.before(stage.could_be_met_at(traits, turn, scale.everything), (shift,))
                for traits, shift in tiles
                for turn in range(1, last_turn + 1 if stage.uses_turn else 2)
            )
            for stage in self.goal.stages
        ]

    @cached_property
    def _gaps(self) -> dict[tuple[int, int, int], int]:
        return {}

    def _gap(self, room: Laid, stage: int) -> int:
        """How far the room's best exit falls short of the next stage."""
        key = (room.shape, room.darkness, stage)
        if key not in self._gaps:
            doors = self.dungeon.scale.after(1 << room.darkness, self._shapes[room.shape].exits)
            wanted, gap = self._doors_wanted[stage], 0
            while doors and wanted and not doors & wanted:
                wanted, gap = wanted | wanted << 1 | wanted >> 1, gap + 1
            self._gaps[key] = gap if doors else self.dungeon.scale.range.high
        return self._gaps[key]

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
            for wanted in self._doors_wanted[state.stage :]
        )

    def _open_doors(self, room: Laid) -> int:
        doors = self.dungeon.scale.after(1 << room.darkness, room.unused)
        return doors | union(self._open_doors(other) for other in room.beyond if other)
