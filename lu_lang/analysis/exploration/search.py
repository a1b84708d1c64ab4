"""Tries real routes through the finite deck and the map, the shortest first."""

from collections.abc import Callable, Iterator
from functools import cached_property
from heapq import heappop, heappush
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from lu_lang.analysis.exploration.conditions import Traits
from lu_lang.analysis.exploration.forks import Cues, OutOfEffort, Unfollowed
from lu_lang.analysis.exploration.masks import highest, lowest, union
from lu_lang.analysis.exploration.phases import RoomState
from lu_lang.analysis.exploration.routes import Move, Route, Way
from lu_lang.analysis.exploration.tiles import TileKind
from lu_lang.analysis.exploration.turns import End, Point, Ready, Tree, Turns, leaves
from lu_lang.model import aspects as a
from lu_lang.model.footprints import Way as Change
from lu_lang.model.footprints import When
from lu_lang.rules.exploration import drawn_at, next_darkness

if TYPE_CHECKING:
    from lu_lang.analysis.exploration.outline import Outline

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


_Trail = tuple["_Trail | None", Move | None, Cues]
_Next = tuple[Move, Tree, tuple[Laid, ...], int, int]
"""A move and its turn, with the rooms, the party's place and the tiles drawn."""


class Search:
    def __init__(self, turns: Turns, outline: "Outline | None" = None) -> None:
        self._turns, self._outline = turns, outline
        self._scale = turns.dungeon.scale
        self.fewest_moves = 0
        """As far as it has got, for when it runs out of effort."""
        self.goes_in_circles = False

    def run(self, most_moves: int | None = None) -> Found:
        """Raises `OutOfEffort`."""
        turns, order = self._turns, count()
        waiting: list[tuple[int, int, int, int, State | End | Unfollowed, _Trail]] = []
        fewest: dict[State, int] = {}

        def arrive(moves: int, left: State | None, step: _Next, trail: _Trail | None) -> None:
            move, tree, rooms, here, drawn = step
            for end, cues in leaves(tree).items():
                state: State | End | Unfollowed
                if isinstance(end, Ready):
                    state = self._state(left, move, rooms, here, drawn, end)
                    if fewest.get(state, moves + 1) <= moves:
                        continue
                    fewest[state] = moves
                    more = self._moves_left(moves, state)
                elif isinstance(end, End) and not end.is_met:
                    continue
                else:
                    state, more = end, 0
                if more is not None and (most_moves is None or moves + more <= most_moves):
                    effort = len(cues) + (move.way is not Way.NEW)
                    entry = (moves + more, more, effort, next(order), state, (trail, move, cues))
                    heappush(waiting, entry)

        hall = turns.tiles.entrance
        first = Laid(hall, 0, RoomState(), _UNUSED, (_UNUSED,) * len(hall.exits))
        arrive(0, None, (Move(Way.NEW), turns.start(), (first,), 0, 0), None)
        doubt: tuple[int, str] | None = None
        while waiting:
            total, more, _, _, state, trail = heappop(waiting)
            self.fewest_moves = doubt[0] if doubt else max(self.fewest_moves, total)
            if isinstance(state, Unfollowed):
                doubt = doubt or (total, state.why)
            elif isinstance(state, End):
                return Found(self._route(trail), *(doubt or (total, "")))
            elif fewest[state] == total - more:
                for step in self._steps(state):
                    turns.phases.effort.spend(3)
                    arrive(total - more + 1, state, step, trail)
        return Found(None, *doubt) if doubt else Found(None, None)

    def _route(self, last: _Trail) -> Route:
        moves: list[Move] = []
        trail: _Trail | None = last
        while trail:
            trail, move, cues = trail
            assert move
            moves.append(move._replace(cues=cues))
        start, *rest = reversed(moves)
        return Route(start.cues, tuple(rest), self._turns)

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

    def _moves_left(self, moves: int, state: State) -> int | None:
        from lu_lang.analysis.exploration.outline import Stop

        if self._outline is None:
            return 1
        stop = Stop(state.drawn, state.rooms[state.here].kind, state.ready, state.is_new)
        more = self._outline.moves_left(moves, stop)
        return more if more is None or self._is_in_reach(state) else None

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
        return self._turns.dungeon.mission.going_back or bool(self._bearing_writes(going_back))

    def _bearing_writes(self, thing: a.Thing) -> set[Change]:
        effects = self._turns.small.bearing.writes(thing)
        return {write.way for it in effects for write in it.footprint.writes_to(thing)}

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

    @cached_property
    def _doors_wanted(self) -> list[int]:
        """For each stage, the Darkness after an exit from which some tile could meet it."""
        turns, dungeon, card = self._turns, self._turns.dungeon, self._turns.goal.card
        ranges = a.Thing(a.Aspect.RANGES)
        if turns.card_is_played or self._bearing_writes(a.DARKNESS) or self._bearing_writes(a.TURN):
            return []
        everything, last = self._scale.everything, dungeon.mission.last_turn
        tiles = {(kind.interior.traits, kind.shift) for kind in turns.tiles.kinds}
        wanted = []
        if card:
            is_plain = card.deck == "treasure" and not self._bearing_writes(ranges)
            is_plain &= not self._bearing_writes(a.ANY_QUEST)
            matches = drawn_at(card, frozenset(), (), dungeon.mission)
            mask = self._scale.where(matches.__contains__) if is_plain else everything
            wanted.append(union(self._scale.before(mask, (shift,)) for _, shift in tiles))
        for room in turns.rooms:
            if room.terms or (room.uses_turn and self._bearing_writes(a.Thing(a.Aspect.SETTING))):
                return []
            wanted.append(
                union(
                    self._scale.before(room.might_hold_at(traits, turn), (shift,))
                    for traits, shift in tiles
                    for turn in range(1, last + 1 if room.uses_turn else 2)
                )
            )
        return wanted

    def _is_in_reach(self, state: State) -> bool:
        """False if the tiles that are left can't move Darkness far enough."""
        wanted = self._doors_wanted[state.ready.point.progress.stage :]
        if not wanted:
            return True
        doors = union(
            self._scale.after(1 << room.darkness, (number,))
            for room in state.rooms
            for number, to in zip(room.kind.exits, room.leads_to, strict=True)
            if to == _UNUSED
        )
        if not doors:
            return False
        low, high = self._turns.tiles.extremes(state.drawn, lowest(doors), highest(doors))
        return all(mask and lowest(mask) <= high and highest(mask) >= low for mask in wanted)


def _none_used(room: Laid) -> tuple[int, ...]:
    return (_UNUSED,) * len(room.leads_to)


def search_within_outline(turns: Turns) -> Found:
    """For a generous game. It doesn't raise `OutOfEffort`, but tells what it has ruled out."""
    # It imports networkx, which a pack with nothing impossible never has to wait for.
    from lu_lang.analysis.exploration.outline import Outline

    effort, fewest = turns.phases.effort, 0
    spare = effort.left // 2
    effort.left -= spare
    for counts_tiles in (False, True):
        search = None
        try:
            outline = Outline(turns, counts_tiles)
            for whole in (False, True):
                outline.grow(whole)
                if outline.fewest_moves is None:
                    return Found(None, None, ENDLESS * outline.is_endless)
                fewest = max(fewest, outline.fewest_moves)
                search = Search(turns, outline)
                found = search.run(None if outline.is_whole else outline.fewest_moves)
                if found.route or outline.is_whole:
                    return found._replace(doubt=found.doubt or ENDLESS * outline.is_endless)
                fewest = max(fewest, found.fewest_moves or fewest + 1)
        except OutOfEffort:
            fewest = max(fewest, search.fewest_moves if search else 0)
            effort.left = spare
    return Found(None, fewest, TOO_MANY_ROUTES)


TOO_MANY_ROUTES = "too many routes"
ENDLESS = "a game that never ends"
