"""Every position that a mission with a map can come to, for as long as the effort lasts."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from heapq import heappop, heappush
from itertools import count
from random import Random
from typing import NamedTuple

from lu_lang.analysis.exploration.searching.search import TOO_MANY_ROUTES, Found, Trail, route_of
from lu_lang.analysis.exploration.stepping.forks import Cues, Decider, Fork, OutOfEffort, Unfollowed
from lu_lang.analysis.exploration.stepping.turns import PARTY, End, Ready, Tree, leaves
from lu_lang.analysis.exploration.witnesses.routes import Move, Way
from lu_lang.analysis.maps.map_turns import MapTurns, Option

_STEPS_A_POSITION = 10
_MOST_IN_A_DIVE = 60
_NEAR_THE_END = 12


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
        self.is_whole = False

    def grow(self) -> None:
        """The nearest positions first. If there are too many, those near the ends of some games."""
        effort = self._turns.phases.effort
        spare = effort.left // 2
        effort.left -= spare
        with suppress(OutOfEffort):
            self._grow_from(self._turns.start(), None)
            self.is_whole = True
            return
        effort.left, lot = spare, Random(0)
        with suppress(OutOfEffort):
            while True:
                for ready in reversed(self._dive(lot)[-3:]):
                    self._grow_from(ready, _NEAR_THE_END)

    def _grow_from(self, tree: Tree, most: int | None) -> None:
        waiting = deque(self._stops_in(tree))
        seen = set(waiting)
        while waiting and (most is None or len(seen) - len(waiting) < most):
            for option in self._options_at(waiting.popleft()):
                fresh = [it for it in self._stops_in(option.tree) if it not in seen]
                seen.update(fresh)
                waiting += fresh

    def _dive(self, lot: Random) -> list[Ready]:
        way, stops = list[Ready](), self._stops_in(self._turns.start())
        while stops and len(way) < _MOST_IN_A_DIVE:
            # One with more cards, and further in its objective, is nearer to a win.
            way.append(max(lot.choices(stops, k=8), key=_progress))
            options = self._options_at(way[-1])
            stops = self._stops_in(lot.choice(options).tree)
        return way

    def _stops_in(self, tree: Tree) -> list[Ready]:
        return list(
            dict.fromkeys(self._timeless(it) for it in leaves(tree) if isinstance(it, Ready))
        )

    def _timeless(self, ready: Ready) -> Ready:
        if self._horizon is None or ready.point.marker <= self._horizon:
            return ready
        return ready._replace(point=ready.point._replace(marker=self._horizon))

    def _options_at(self, ready: Ready) -> list[Option]:
        self._turns.phases.effort.spend(_STEPS_A_POSITION)
        if ready not in self._options:
            self._options[ready] = list(self._turns.options(ready))
        return self._options[ready]

    def _branches(self, tree: Tree) -> Iterator[tuple[Move | None, Cues, Tree]]:
        branches: list[tuple[Move | None, Cues, Tree]] = []
        if isinstance(tree, Fork):
            branches = [(None, cues, branch) for _, cues, branch in tree.branches]
        elif isinstance(tree, Ready):
            branches = [(it.move, (), it.tree) for it in self._options.get(tree, ())]
        for move, cues, branch in branches:
            yield move, cues, self._timeless(branch) if isinstance(branch, Ready) else branch

    def blunder(self) -> Blunder | None:
        """The nearest. What hasn't been followed is taken neither to win nor to lose."""
        start = self._turns.start()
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
        self.is_whole &= not unknown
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


def _progress(ready: Ready) -> int:
    table = ready.point.situation.table
    first = table.setup.mission.objective
    quests = (it for it in table.quests if first and it.name in table.setup.objectives)
    done = (it.stage + it.tally + 10 * (not first or it.name != first.quest) for it in quests)
    return sum(done) + sum(len(hero.items) for hero in table.heroes)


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
