"""A whole turn as a tree, from stepping into a room to being ready to leave it, for one goal."""

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from typing import NamedTuple

from lu_lang.analysis.exploration.conditions import RollOdds
from lu_lang.analysis.exploration.goals import Goal, Spot
from lu_lang.analysis.exploration.stepping import parts as p
from lu_lang.analysis.exploration.stepping.directors import BOSS_COMES, GETS
from lu_lang.analysis.exploration.stepping.forks import (
    SURE,
    Cue,
    Cues,
    Decider,
    Fork,
    Unfollowed,
    fork,
)
from lu_lang.analysis.exploration.stepping.parts import NOT_YET, RoomState, Situation
from lu_lang.analysis.exploration.stepping.phases import Phases
from lu_lang.analysis.exploration.stepping.tiles import Interior, TileKind, Tiles
from lu_lang.analysis.exploration.stepping.trees import (
    MET,
    End,
    Point,
    Progress,
    Ready,
    Tree,
)
from lu_lang.rules.exploration import quest_has_time

PARTY = "party"
"""The question of who plays."""
_MOST_USES_AT_A_STOP = 40
_ALL_DOWN = "all heroes down"


class Manner(NamedTuple):
    """How the party plays, where that isn't as well as it can."""

    idle: bool = False
    """It does the least at every choice, and what may or may not happen doesn't."""
    idle_until_drawn: bool = False


BEST_PLAY = Manner()


class How(NamedTuple):
    boss_meets_goal: bool | None = None
    """For the part in which the boss comes."""
    is_fresh: bool = False
    """The goal's card has only just been drawn, so this room doesn't count for it."""


AS_USUAL = How()
GoOn = Callable[[Interior, Point, Hashable], Tree]
"""What follows a part of a turn, given what that ended with."""


class Turns:
    """Its trees raise `OutOfEffort`, and `TooManyOutcomes` for the boss's roll."""

    def __init__(
        self, phases: Phases, tiles: Tiles, goal: Goal, manner: Manner = BEST_PLAY
    ) -> None:
        self.phases, self.tiles, self.goal, self.manner = phases, tiles, goal, manner
        self.small = phases.small
        self.dungeon = dungeon = self.small.dungeon
        card = goal.card
        self.card_is_played = bool(card and self.small.bearing.tells(card))
        """The engine has the goal's card. Otherwise its draw and its rooms are followed here."""
        self.rooms = [] if self.card_is_played else [dungeon.condition(it) for it in goal.rooms]
        self.boss_can_meet_goal = goal.about_the_end or self.small.bearing.boss_fight_counts
        self._first_room = int(card is not None)
        self._timed = goal.quest if self.rooms and goal.quest and goal.quest.within else None
        self._entered: dict[tuple[Interior, RoomState | None, Point], Tree] = {}
        self._ends: dict[tuple[Interior, Point], Tree] = {}
        self._stops: dict[tuple[Interior, Point], Tree | None] = {}
        self._uses = 0
        self._start: Tree | None = None

    def start(self) -> Tree:
        if self.small.needs_the_map:
            return Unfollowed("the map, which `maps` follows")
        return self.opening()

    def opening(self) -> Tree:
        if self._start is None:
            parties, hall = self.small.parties, self.tiles.entrance.interior
            branches: list[tuple[Fraction, Cues, Tree]] = []
            for party in parties.names:
                results = self.phases.start(party, hall.room)
                point = Point(NOT_YET, self.dungeon.start, 0, Progress())
                tree = self._then(results, hall, point, self._at_stop)
                branches.append((SURE, (Cue(PARTY, party),), tree))
            if not parties.are_all:
                branches.append((SURE, (), Unfollowed("which of very many parties plays")))
            self._start = fork(Decider.PARTY, branches)
        return self._start

    def next_tiles(
        self, situation: Situation, drawn: int
    ) -> Sequence[tuple[Fraction | int, TileKind, Situation, int]]:
        """Each with a weight for its chance, and with the situation and `drawn` after it."""
        if not self.small.holds_tiles:
            return [
                (count, kind, situation, after) for count, kind, after in self.tiles.left(drawn)
            ]
        results = self.phases.next_tile(situation)
        branches = results.branches if isinstance(results, Fork) else [(SURE, (), results)]
        found = []
        for chance, _, result in branches:
            assert isinstance(result, p.Result) and result.situation
            if isinstance(result.end, str):
                found.append((chance, self.tiles.kind_of[result.end], result.situation, drawn))
        return found

    def enter(self, interior: Interior, state: RoomState | None, point: Point) -> Tree:
        """With no state, the room is new. The point has the Darkness and the turn on arriving."""
        key = (interior, state, point)
        tree = self._entered.get(key)
        if tree is None:
            self.phases.effort.spend(3)
            situation, darkness, marker, _progress = point
            results = self.phases.enter(situation, darkness, marker, interior.room, state)
            after = self._in_new_room if state is None else self._in_old_room
            tree = self._then(results, interior, point, after)
            self._entered[key] = tree
        return tree

    def out_of_tiles(self, interior: Interior, ready: Ready) -> Tree:
        """The party takes an unused exit, and the boss comes in place of a tile."""
        return self._boss(interior, ready.point._replace(marker=ready.point.marker + 1), "no tiles")

    # The parts of a turn, in order

    def _in_new_room(self, interior: Interior, point: Point, _: Hashable) -> Tree:
        return self._after_entering(interior, point, self._find_cards)

    def _in_old_room(self, interior: Interior, point: Point, _: Hashable) -> Tree:
        return self._after_entering(interior, point, self._end_turn)

    def _after_entering(
        self, interior: Interior, point: Point, go_on: Callable[[Interior, Point], Tree]
    ) -> Tree:
        situation, darkness, marker, progress = point
        for ending in self.dungeon.endings:
            if ending.holds_at(interior.traits, marker, 0, situation.readings) >> darkness & 1:
                is_won = ending.formula == self.dungeon.mission.win
                return self._over(progress, self.goal.met_by_ending(is_won))

        def roll(interior: Interior, point: Point, changes: Hashable) -> Tree:
            assert isinstance(changes, p.RollAhead)
            return self._roll(interior, point, changes, go_on)

        results = self.phases.boss_roll(situation, darkness, marker)
        return self._then(results, interior, point, roll)

    def _roll(
        self,
        interior: Interior,
        point: Point,
        changes: p.RollAhead,
        go_on: Callable[[Interior, Point], Tree],
    ) -> Tree:
        roll, goal = self._roll_at(point), self.goal
        spot = Spot(interior.traits, point.darkness, point.marker)
        comes = changes.chance(roll, point.situation.readings, *spot) if roll else _NEVER
        if goal.about_the_end and goal.met_by_roll(spot, bool(comes)):
            return MET
        if point.marker >= changes.last_turn:
            return self._boss(interior, point, "last turn")
        if comes == 1:
            return self._boss(interior, point, "roll")
        passes = MET if goal.met_by_passing(spot) else go_on(interior, point)
        if not comes:
            return passes
        boss = self._boss(interior, point, "roll")
        return Fork(Decider.CHANCE, [(_rest(comes), (), passes), (comes, _COMES, boss)])

    def _roll_at(self, point: Point) -> RollOdds | None:
        return self.dungeon.roll

    def _has_boss(self, point: Point) -> bool:
        return self.dungeon.mission.boss is not None

    def _boss(self, interior: Interior, point: Point, why: str) -> Tree:
        situation, darkness, marker, progress = point
        if not self._has_boss(point):
            return self._over(progress, self.goal.met_by_ending(False))
        is_met = self.goal.met_by_boss(Spot(interior.traits, darkness, marker))
        if not self.small.bearing.boss_fight_counts:
            return self._over(progress, is_met, marker)

        def kept_away(interior: Interior, point: Point, _: Hashable) -> Tree:
            is_met = self.goal.met_by_passing(Spot(interior.traits, darkness, marker))
            return MET if is_met else self._end_turn(interior, point)

        results = self.phases.meet_boss(situation, darkness, marker, why)
        return self._then(results, interior, point, kept_away, How(is_met))

    def _find_cards(self, interior: Interior, point: Point) -> Tree:
        situation, darkness, marker, _progress = point
        if self.goal.met_by_search(Spot(interior.traits, darkness, marker)):
            return MET
        results = self.phases.find_cards(situation, darkness, marker)
        return self._then(results, interior, point, self._after_cards)

    def _after_cards(self, interior: Interior, point: Point, _: Hashable) -> Tree:
        return self._end_turn(interior, point)

    def _end_turn(self, interior: Interior, point: Point) -> Tree:
        tree = self._ends.get((interior, point))
        if tree is None:
            situation, darkness, marker, progress = point
            timed = self._timed
            if (
                timed
                and progress.stage
                and not quest_has_time(timed, progress.drawn_on, marker + 1)
            ):
                return self._over(progress)
            results = self.phases.end_turn(situation, darkness, marker)
            tree = self._then(results, interior, point, self._at_stop)
            self._ends[interior, point] = tree
        return tree

    def _at_stop(self, interior: Interior, point: Point, _: Hashable) -> Tree:
        key = (interior, point)
        if key in self._stops or self._uses > _MOST_USES_AT_A_STOP:
            return self._stops.get(key) or Unfollowed("a card that can be used without end")
        situation, darkness, marker, _progress = point
        self._stops[key] = None
        self._uses += 1
        try:
            results = self.phases.stop(situation, darkness, marker)
            tree = self._then(results, interior, point, self._after_stop)
        finally:
            self._uses -= 1
            del self._stops[key]
        self._stops[key] = tree
        return tree

    def _after_stop(self, interior: Interior, point: Point, end: Hashable) -> Tree:
        if isinstance(end, p.Leaving):
            return Ready(point, *end)
        if end == p.NO_WAY_ON:
            return self._boss(interior, point, p.NO_WAY_ON)
        return self._at_stop(interior, point, None)

    def _over(self, progress: Progress, is_met: bool = False, marker: int = 0) -> End:
        if self.manner.idle:
            return End(is_met, progress, marker)
        if is_met:
            return MET
        return End(False, Progress(min(1, progress.stage)))

    # Joining them

    def _then(
        self,
        results: p.Results,
        interior: Interior,
        point: Point,
        go_on: GoOn,
        how: How = AS_USUAL,
    ) -> Tree:
        """The tree of one part of a turn that began at a point, with all that follows."""
        if isinstance(results, Fork):
            return self._forking(results, interior, point, go_on, how)
        if isinstance(results, Unfollowed):
            return results
        situation, darkness, marker, news, end = results
        progress = self._hear(news, interior, point, how) if news else point.progress
        if progress is None:
            return MET
        if situation:
            darkness = point.darkness if darkness is None else darkness
            marker = point.marker if marker is None else marker
            return go_on(interior, Point(situation, darkness, marker, progress), end)
        assert isinstance(end, p.Over)
        if end.reason == _ALL_DOWN and self.small.focus.party is not None:
            return Unfollowed("the health of the heroes")
        if how.boss_meets_goal is not None and end.reason != "no boss":
            return self._over(progress, how.boss_meets_goal, point.marker)
        return self._over(progress, self.goal.met_by_ending(end.is_won))

    def _forking(
        self,
        results: Fork[p.Result | Unfollowed],
        interior: Interior,
        point: Point,
        go_on: GoOn,
        how: How,
    ) -> Tree:
        decider, branches, card = results.decider, results.branches, self.goal.card
        may_come = decider is Decider.DECK and card and not point.progress.stage
        if self._is_idle_at(results, point.progress):
            branches = [(SURE, *branches[0][1:])]
        if len(branches) == 1 and not may_come and (decider is Decider.DECK or self.manner.idle):
            return self._then(branches[0][2], interior, point, go_on, how)
        trees = [
            (chance, cues, self._then(branch, interior, point, go_on, how))
            for chance, cues, branch in branches
        ]
        if not may_come:
            return fork(decider, trees)
        offered = results.after[-1]
        assert card and isinstance(offered, p.Offered)
        if not self.card_is_played and offered.deck == card.deck and card.name in offered.names:
            tree: Tree = MET
            if self.rooms:
                drawn = point._replace(progress=self._drawn(point))
                tree = self._then(
                    branches[0][2], interior, drawn, go_on, how._replace(is_fresh=True)
                )
            trees.append((SURE, (Cue(GETS, card.name),), tree))
        return Fork(decider, trees, (offered,))

    def _is_idle_at(self, choice: Fork[p.Result | Unfollowed], progress: Progress) -> bool:
        if self.manner.idle:
            return choice.decider is not Decider.CHANCE
        if not self.manner.idle_until_drawn or choice.decider is not Decider.PARTY:
            return False
        return not progress.stage and not any(map(self._is_the_draw, choice.after))

    def _is_the_draw(self, news: Hashable) -> bool:
        card = self.goal.card
        what = "taken" if self.goal.quest else "drawn"
        return card is not None and news == p.Happened(what, card.keyword, card.name)

    def _hear(
        self, news: Sequence[Hashable], interior: Interior, point: Point, how: How
    ) -> Progress | None:
        """None once the goal is met."""
        progress: Progress | None = point.progress
        quest = self.goal.quest
        for item in news:
            if isinstance(item, p.Tested):
                is_tested = self.rooms and not how.is_fresh
                progress = self._test(item, interior, point) if is_tested else progress
            elif self._is_the_draw(item):
                progress = Progress(1) if quest else None
            elif quest and item == p.Happened("completed", "quest", quest.name):
                progress = None
            if progress is None:
                break
        return progress

    def _test(self, tested: p.Tested, interior: Interior, point: Point) -> Progress | None:
        progress = point.progress
        at = progress.stage - self._first_room
        if not 0 <= at < len(self.rooms):
            return progress
        darkness = point.darkness if tested.darkness is None else tested.darkness
        marker = point.marker if tested.marker is None else tested.marker
        mask = self.rooms[at].holds_at(interior.traits, marker, progress.previous, tested.readings)
        is_late = self._timed and not quest_has_time(self._timed, progress.drawn_on, marker)
        if is_late or not mask >> darkness & 1:
            return progress
        if at + 1 == len(self.rooms):
            return None
        previous = darkness * self.rooms[at + 1].uses_previous
        return Progress(progress.stage + 1, previous, progress.drawn_on)

    def _drawn(self, point: Point) -> Progress:
        previous = point.darkness * self.rooms[0].uses_previous
        return Progress(1, previous, point.marker if self._timed else 0)


_COMES = (Cue(BOSS_COMES, True),)
_NEVER = Fraction()


def _rest(chance: Fraction) -> Fraction:
    return Fraction(chance.denominator - chance.numerator, chance.denominator)
