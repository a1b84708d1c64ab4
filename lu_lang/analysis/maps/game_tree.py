"""Every position that a mission with a map can come to, for as long as the effort lasts."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from lu_lang.analysis.exploration.searching.search import TOO_MANY_ROUTES, Found, Trail, route_of
from lu_lang.analysis.exploration.stepping.forks import Cues, Decider, Fork, OutOfEffort, Unfollowed
from lu_lang.analysis.exploration.stepping.trees import MET, End, Ready, Tree, leaves
from lu_lang.analysis.exploration.stepping.turns import PARTY
from lu_lang.analysis.exploration.witnesses.routes import Move, Way
from lu_lang.analysis.maps.cut_off import CutOff
from lu_lang.analysis.maps.map_turns import MapTurns, Option
from lu_lang.engine.state.table import Table

_STEPS_A_POSITION = 10
_WALKS_AROUND, _LONGEST_WALK = 12, 100
"""Of the positions that are tried around a stop, and on the way from it to a win."""


def shortest_route(turns: MapTurns, most: int | None = None) -> Found:
    """It doesn't raise `OutOfEffort`, but tells what it has ruled out."""
    order, moves, doubt = count(), 0, None
    waiting: list[tuple[int, int, int, Ready | End | Unfollowed, Trail]] = []
    soonest: dict[Ready, int] = {}

    def arrive(moves: int, tree: Tree, move: Move, trail: Trail | None) -> None:
        for end, cues in leaves(tree).items():
            if isinstance(end, End) and not end.is_met:
                continue
            if isinstance(end, Ready):
                place, marker = turns.apart_from_the_turn(end), end.point.marker
                if soonest.get(place, marker + 1) <= marker:
                    continue
                soonest[place] = marker
            reached = (trail, move, cues)
            heappush(waiting, (moves, isinstance(end, Ready), next(order), end, reached))

    try:
        arrive(0, turns.start(), Move(Way.NEW), None)
        while waiting:
            moves, _, _, end, trail = heappop(waiting)
            if isinstance(end, End):
                return Found(route_of(trail, turns), *(doubt or (moves, "")))
            if isinstance(end, Unfollowed):
                doubt = doubt or (moves, end.why)
            elif most is None or moves < most:
                turns.phases.effort.spend(_STEPS_A_POSITION)
                for option in turns.options(end):
                    arrive(moves + 1, option.tree, option.move, trail)
    except OutOfEffort:
        doubt = doubt or (moves + bool(soonest), TOO_MANY_ROUTES)
    return Found(None, *doubt) if doubt else Found(None, None)


class Blunder(NamedTuple):
    """A choice that loses a game which another would have been sure to win."""

    way: list[Ready]
    """Each stop before it, from the entrance."""
    move: Move | None
    cues: Cues
    """If it is no move, but a choice that a card offers."""
    after: Tree


class GameTree:
    """Its turns have no last turn. Past the `horizon`, the turn makes no difference."""

    def __init__(self, turns: MapTurns, horizon: int | None) -> None:
        self._turns, self._horizon = turns, horizon
        self._options: dict[Ready, list[Option]] = {}
        self._drawn: set[Ready] = set()
        """The positions whose options have every tile in them."""
        self._is_cut_off = CutOff(turns.map_pack.access)
        self._known: set[Ready] = set()
        self._has_seen_a_win = False
        self.is_whole = False
        """As `blunder` last found it."""

    def grow(self) -> None:
        """Every position, the nearest first. Raises `OutOfEffort`."""
        self._grow_from(self._turns.start(), None, draws=True)

    def blunder_near(self, table: Table, may_need_luck: bool) -> Blunder | None:
        """Near a stop of some game. Raises `OutOfEffort`.

        Tiles are dear to try. It does so near a win, or wherever one `may_need_luck`.
        """
        start, self._has_seen_a_win = self._turns.resumed(table), False
        self._grow_from(start, _WALKS_AROUND, draws=False)
        here = self._stops_in(start)
        for ready in here[:1]:
            self._walk_to_a_win(ready)
        walks = (option for ready in here for option in self._options_at(ready, draws=False))
        around = [ready for option in walks for ready in self._stops_in(option.tree)]
        # The last of the ways to spend a stop does the most, and is the likeliest mistake.
        for ready in (*here[::-1], *around) if self._has_seen_a_win or may_need_luck else ():
            if blunder := self.blunder(start):
                return blunder
            for option in self._options_at(ready, draws=True):
                drawn = self._stops_in(option.tree)
                for after in drawn if may_need_luck else ():
                    if not self._wins_next(after):
                        break
        return self.blunder(start)

    def _wins_next(self, ready: Ready) -> bool:
        options = (it for draws in (False, True) for it in self._options_at(ready, draws))
        return any(leaves(it.tree).keys() == {MET} for it in options)

    def _walk_to_a_win(self, ready: Ready) -> None:
        """Back toward the entrance and, where the last turn brings a boss, to and fro till then."""
        has_boss = self._turns.dungeon.mission.boss
        for _ in range(_LONGEST_WALK):
            options = self._options_at(ready, draws=False)[::-1]
            walks = (it.tree for it in options if has_boss or it.move.way is Way.BACK)
            if not (stops := next(filter(None, map(self._stops_in, walks)), None)):
                return
            ready = stops[0]

    def _grow_from(self, tree: Tree, most: int | None, draws: bool) -> None:
        waiting = deque(self._stops_in(tree))
        seen = set(waiting)
        while waiting and (most is None or len(seen) - len(waiting) < most):
            for option in self._options_at(waiting.popleft(), draws):
                fresh = [it for it in self._stops_in(option.tree) if it not in seen]
                seen.update(fresh)
                waiting += fresh

    def _stops_in(self, tree: Tree) -> list[Ready]:
        stops = dict.fromkeys(self._timeless(it) for it in leaves(tree) if isinstance(it, Ready))
        self._has_seen_a_win |= leaves(tree).keys() == {MET}
        for ready in stops.keys() - self._known:
            self._known.add(ready)
            if self._is_cut_off(ready.point.situation.table):
                self._options[ready] = []
                self._drawn.add(ready)
        return list(stops)

    def _timeless(self, ready: Ready) -> Ready:
        if self._horizon is None or ready.point.marker <= self._horizon:
            return ready
        return ready._replace(point=ready.point._replace(marker=self._horizon))

    def _options_at(self, ready: Ready, draws: bool) -> list[Option]:
        self._turns.phases.effort.spend(_STEPS_A_POSITION)
        if ready not in (self._drawn if draws else self._options):
            self._options[ready] = list(self._turns.options(ready, draws))
            self._drawn |= {ready} if draws else set()
        return self._options[ready]

    def _branches(self, tree: Tree) -> Iterator[tuple[Move | None, Cues, Tree]]:
        branches: list[tuple[Move | None, Cues, Tree]] = []
        if isinstance(tree, Fork):
            branches = [(None, cues, branch) for _, cues, branch in tree.branches]
        elif isinstance(tree, Ready):
            branches = [(it.move, (), it.tree) for it in self._options.get(tree, ())]
        for move, cues, branch in branches:
            yield move, cues, self._timeless(branch) if isinstance(branch, Ready) else branch

    def blunder(self, start: Tree | None = None) -> Blunder | None:
        """The nearest. What hasn't been followed is taken neither to win nor to lose."""
        start = start or self._turns.start()
        start = self._timeless(start) if isinstance(start, Ready) else start
        came_from: dict[Tree, Tree | None] = {start: None}
        parents: dict[Tree, list[Tree]] = defaultdict(list)
        in_order, waiting = [], deque([start])
        while waiting:
            in_order.append(tree := waiting.popleft())
            for _, _, branch in self._branches(tree):
                parents[branch].append(tree)
                if branch not in came_from:
                    came_from[branch] = tree
                    (waiting.append if isinstance(tree, Ready) else waiting.appendleft)(branch)
        won = [it for it in in_order if isinstance(it, End) and it.is_met]
        unknown = [
            it
            for it in in_order
            if isinstance(it, Unfollowed) or (isinstance(it, Ready) and it not in self._options)
        ]
        self.is_whole = not unknown
        hopeful = _leading_to([*won, *unknown], parents, set(in_order))
        sure: set[Tree] = set()
        allowed = set(in_order)
        while allowed != (sure := _leading_to(won, parents, allowed)):
            allowed = _without_risks(sure, allowed, parents)
        for tree in in_order:
            for move, cues, branch in self._branches(tree) if tree in sure else ():
                if branch not in hopeful and not any(it.question == PARTY for it in cues):
                    return Blunder(_stops_before(tree, came_from), move, cues, branch)
        return None


def _leading_to(
    ends: Sequence[Tree], parents: dict[Tree, list[Tree]], among: set[Tree]
) -> set[Tree]:
    found, waiting = set(ends), list(ends)
    while waiting:
        fresh = {it for it in parents[waiting.pop()] if it in among and it not in found}
        found |= fresh
        waiting += fresh
    return found


def _without_risks(kept: set[Tree], among: set[Tree], parents: dict[Tree, list[Tree]]) -> set[Tree]:
    """Less those from which chance can lead to a position that isn't kept."""
    kept, waiting = set(kept), list(among - kept)
    while waiting:
        for parent in parents[waiting.pop()]:
            if parent in kept and isinstance(parent, Fork) and parent.decider is not Decider.PARTY:
                kept.remove(parent)
                waiting.append(parent)
    return kept


def _stops_before(tree: Tree | None, came_from: dict[Tree, Tree | None]) -> list[Ready]:
    stops = []
    while tree is not None:
        stops += [tree] if isinstance(tree, Ready) else []
        tree = came_from[tree]
    return stops[::-1]
