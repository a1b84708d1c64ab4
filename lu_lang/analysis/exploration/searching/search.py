"""Tries real routes through the finite deck and the map, the shortest first."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from lu_lang.analysis.exploration.conditions import Traits
from lu_lang.analysis.exploration.masks import union
from lu_lang.analysis.exploration.searching.outline import Outline
from lu_lang.analysis.exploration.searching.reach_of_tiles import ReachOfTiles
from lu_lang.analysis.exploration.stepping.forks import Cues, OutOfEffort, Unfollowed
from lu_lang.analysis.exploration.stepping.parts import RoomState
from lu_lang.analysis.exploration.stepping.tiles import TileKind
from lu_lang.analysis.exploration.stepping.trees import End, Point, Ready, Tree, leaves
from lu_lang.analysis.exploration.stepping.turns import Turns
from lu_lang.analysis.exploration.witnesses.routes import Move, Route, Way
from lu_lang.model import aspects as a
from lu_lang.model.footprints import When
from lu_lang.rules.exploration import next_darkness

TOO_MANY_ROUTES = "too many routes"
ENDLESS = "a game that never ends"
_FEW_TILE_SETS = 40
_TIGHT_DEADLINES = 3
_UNUSED = -1


class Laid(NamedTuple):
    kind: TileKind
    darkness: int
    state: RoomState
    parent: int
    leads_to: tuple[int, ...]
    """For each exit, the position of a room among those laid."""


class State(NamedTuple):
    rooms: tuple[Laid, ...]
    here: int
    drawn: int
    ready: Ready
    is_new: bool
    may_turn_back: bool


class Found(NamedTuple):
    route: Route | None
    fewest_moves: int | None
    """No game meets the goal in fewer. None if no game meets it at all."""
    doubt: str = ""
    """What kept the search from being thorough."""


Trail = tuple["Trail | None", Move | None, Cues]
_Next = tuple[Move, Tree, tuple[Laid, ...], int, int]
"""A move and its turn, with the rooms, the party's place and the tiles drawn."""


class Search:
    def __init__(self, turns: Turns, outline: Outline | None = None) -> None:
        self._turns, self._outline = turns, outline
        self._scale, self._reach = turns.dungeon.scale, ReachOfTiles(turns)
        self.fewest_moves = 0
        """As far as it has got, for when it runs out of effort."""

    def run(self, at_least: int = 0, at_most: int | None = None) -> Found:
        """Depth first as far as the fewest moves that it could take. Raises `OutOfEffort`."""
        turns, order = self._turns, count()
        waiting: list[tuple[int, int, int, int, State | End | Unfollowed, Trail]] = []
        fewest: dict[State, int] = {}

        def arrive(moves: int, left: State | None, step: _Next, trail: Trail | None) -> None:
            move, tree, rooms, here, drawn = step
            for end, cues in leaves(tree).items():
                state: State | End | Unfollowed
                if isinstance(end, Ready):
                    state, total = self._state(left, move, rooms, here, drawn, end), moves + 1
                    if fewest.get(state, total) <= moves or not self._is_hopeful(moves, state):
                        continue
                    fewest[state] = moves
                elif isinstance(end, End) and not end.is_met:
                    continue
                else:
                    state, total = end, moves
                if at_most is None or total <= at_most:
                    fuss = len(cues) + (move.way is not Way.NEW)
                    rank = (max(total, at_least), -moves, fuss, next(order))
                    heappush(waiting, (*rank, state, (trail, move, cues)))

        hall = turns.tiles.entrance
        first = Laid(hall, 0, RoomState(), _UNUSED, (_UNUSED,) * len(hall.exits))
        arrive(0, None, (Move(Way.NEW), turns.start(), (first,), 0, 0), None)
        doubt: tuple[int, str] | None = None
        while waiting:
            total, depth, _, _, state, trail = heappop(waiting)
            self.fewest_moves = doubt[0] if doubt else total
            if isinstance(state, Unfollowed):
                doubt = doubt or (total, state.why)
            elif isinstance(state, End):
                return Found(route_of(trail, turns), *(doubt or (total, "")))
            elif fewest[state] == -depth:
                for step in self._steps(state):
                    turns.phases.effort.spend(2)
                    arrive(1 - depth, state, step, trail)
        return Found(None, *doubt) if doubt else Found(None, None)

    def is_hopeless(self) -> bool:
        """Whether the whole deck can't move Darkness far enough."""
        exits = self._turns.tiles.entrance.exits
        return all(
            not self._reach.allows(0, 0, self._scale.after(1 << end.point.darkness, exits))
            if isinstance(end, Ready)
            else isinstance(end, End) and not end.is_met
            for end in leaves(self._turns.start())
        )

    def _state(
        self,
        left: State | None,
        move: Move,
        rooms: tuple[Laid, ...],
        here: int,
        drawn: int,
        ready: Ready,
    ) -> State:
        room = rooms[here]._replace(darkness=ready.point.darkness, state=ready.state)
        stage = ready.point.progress.stage
        has_met = left is not None and stage > left.ready.point.progress.stage
        may_turn_back = not self._is_direct or has_met or move.way is Way.BACK
        is_last_stretch = self._is_direct and stage >= self._last_stage and not may_turn_back
        is_cut_off = move.way is Way.NEW and (room.kind.one_way or not self._can_go_back)
        if is_last_stretch or is_cut_off:
            rooms, here = (room._replace(parent=_UNUSED, leads_to=_none_used(room)),), 0
        else:
            rooms = (*rooms[:here], room, *rooms[here + 1 :])
        return State(rooms, here, drawn, ready, move.way is Way.NEW, may_turn_back)

    def _is_hopeful(self, moves: int, state: State) -> bool:
        outline, kind = self._outline, state.rooms[state.here].kind
        if outline and not outline.is_hopeful(moves, state.drawn, kind, state.is_new, state.ready):
            return False
        return self._is_in_reach(state)

    def _steps(self, state: State) -> Iterator[_Next]:
        turns, rooms, here = self._turns, state.rooms, state.here
        room = rooms[here]
        situation, darkness, marker, progress = state.ready.point
        numbers = room.kind.exits
        unused = {numbers[at]: at for at, to in enumerate(room.leads_to) if to == _UNUSED}
        tiles = turns.next_tiles(situation, state.drawn) if unused else ()
        for number, at in unused.items():
            leads_to = (*room.leads_to[:at], len(rooms), *room.leads_to[at + 1 :])
            linked = (*rooms[:here], room._replace(leads_to=leads_to), *rooms[here + 1 :])
            for _, kind, after, drawn in tiles:
                arrived = next_darkness(darkness, number, kind.shift, self._scale.range)
                tree = turns.enter(kind.interior, None, Point(after, arrived, marker + 1, progress))
                new = Laid(kind, arrived, RoomState(), here, (_UNUSED,) * len(kind.exits))
                yield Move(Way.NEW, number, kind), tree, (*linked, new), len(rooms), drawn
        if unused and (not tiles or turns.tiles.vary):
            tree = turns.out_of_tiles(room.kind.interior, state.ready)
            yield Move(Way.NEW, next(iter(unused))), tree, rooms, here, state.drawn
        for move, to in self._neighbours(state):
            other = rooms[to]
            point = Point(situation, other.darkness, marker + 1, progress)
            yield move, turns.enter(other.kind.interior, other.state, point), rooms, to, state.drawn

    def _neighbours(self, state: State) -> Iterator[tuple[Move, int]]:
        room = state.rooms[state.here]
        if room.parent != _UNUSED and state.ready.going_back and state.may_turn_back:
            yield Move(Way.BACK), room.parent
        # With one room to find after the draw, a direct route never returns to a branch.
        if not self._is_direct or self._last_stage > 1:
            used = sorted(to for to in room.leads_to if to != _UNUSED)
            yield from ((Move(Way.AGAIN, nth), to) for nth, to in enumerate(used))

    # Shortcuts

    @cached_property
    def _can_go_back(self) -> bool:
        going_back = a.Thing(a.Aspect.SETTING, "going back")
        return self._turns.dungeon.mission.going_back or bool(
            self._turns.small.bearing.writes(going_back)
        )

    @cached_property
    def _last_stage(self) -> int:
        goal = self._turns.goal
        return len(goal.rooms) + (goal.card is not None) - 1

    @cached_property
    def _is_direct(self) -> bool:
        """With no effects, and where sooner is never worse, a detour never helps."""
        turns, dungeon = self._turns, self._turns.dungeon
        kept, roll = turns.small.bearing.kept, dungeon.roll
        conditions = [*turns.rooms, *dungeon.endings]
        if (
            self._last_stage < 0
            or turns.card_is_played
            or any(it.effect.when is not When.CONSULTED for it in kept)
            or any(it.uses_previous or it.terms for it in conditions)
            or (roll and roll.terms)
        ):
            return False

        def stopped_at(traits: Traits, turn: int) -> int:
            certain = self._scale.where(lambda it: roll and roll.at(it, turn, traits) == 1)
            return certain | union(ending.holds_at(traits, turn) for ending in dungeon.endings)

        def ever_widens(mask_at: Callable[[Traits, int], int]) -> bool:
            return any(
                mask_at(traits, turn + 1) & ~mask_at(traits, turn)
                for traits in {
                    kind.interior.traits for kind in (*turns.tiles.kinds, turns.tiles.entrance)
                }
                for turn in range(1, dungeon.mission.last_turn)
            )

        tests: list[Callable[[Traits, int], int]] = [it.holds_at for it in turns.rooms]
        return not any(map(ever_widens, [lambda *place: ~stopped_at(*place), *tests]))

    def _is_in_reach(self, state: State) -> bool:
        doors = union(
            self._scale.after(1 << room.darkness, (number,))
            for room in state.rooms
            for number, to in zip(room.kind.exits, room.leads_to, strict=True)
            if to == _UNUSED
        )
        return self._reach.allows(state.ready.point.progress.stage, state.drawn, doors)


def route_of(last: Trail, turns: Turns) -> Route:
    moves: list[Move] = []
    trail: Trail | None = last
    while trail:
        trail, move, cues = trail
        assert move
        moves.append(move._replace(cues=cues))
    start, *rest = reversed(moves)
    return Route(start.cues, tuple(rest), turns)


def _none_used(room: Laid) -> tuple[int, ...]:
    return (_UNUSED,) * len(room.leads_to)


def find_route(turns: Turns, at_most: int | None = None) -> Found:
    """The shortest. It doesn't raise `OutOfEffort`, but tells what it has ruled out."""
    effort, fewest = turns.phases.effort, 0
    has_few_tiles = turns.tiles.sets_gone() <= _FEW_TILE_SETS
    ways: list[bool | None] = [True] if has_few_tiles else [False, True]
    ways = [None] if turns.small.holds_tiles else ways
    share = effort.left // len(ways)
    for counts_tiles in ways:
        effort.left, attempt = share, _Attempt(turns, fewest)
        with suppress(OutOfEffort):
            return attempt.run(counts_tiles, at_most)
        fewest = attempt.ruled_out()
    return Found(None, fewest, TOO_MANY_ROUTES)


class _Attempt:
    def __init__(self, turns: Turns, fewest: int) -> None:
        self._turns, self._fewest, self._search = turns, fewest, Search(turns)

    def ruled_out(self) -> int:
        return max(self._fewest, self._search.fewest_moves)

    def run(self, counts_tiles: bool | None, at_most: int | None) -> Found:
        """With None, it makes no outline."""
        if self._search.is_hopeless():
            return Found(None, None)
        if counts_tiles is None:
            return self._search.run(0, at_most)
        outline = Outline(self._turns, counts_tiles)
        self._search = Search(self._turns, outline)
        while outline.fewest_moves is None and not outline.is_whole and outline.moves != at_most:
            outline.grow(outline.moves + 1)
            self._fewest = max(self._fewest, outline.moves)
        if outline.fewest_moves is None:
            return Found(None, None, ENDLESS * outline.is_endless)
        # A tight deadline prunes best, so the first few are tried one by one.
        for deadline in range(self._fewest, self._fewest + _TIGHT_DEADLINES):
            if at_most is not None and deadline > at_most:
                return Found(None, None)
            outline.grow(deadline)
            found = self._search.run(deadline, deadline)
            if found.route:
                return found
            if found.doubt:
                break
            self._fewest = deadline + 1
        outline.grow(at_most)
        found = self._search.run(self._fewest, at_most)
        return found._replace(doubt=found.doubt or ENDLESS * outline.is_endless)
