"""The boss's roll for a party that uses no cards: one roll, and the turn on which it comes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from lu_lang import limits
from lu_lang.analysis.dice.weights import Chances, TooManyOutcomes
from lu_lang.analysis.exploration.conditions import NO_TRAITS, Traits
from lu_lang.analysis.exploration.cutting.focus import Detail
from lu_lang.analysis.exploration.games import Games, Level
from lu_lang.analysis.exploration.goals import MeetingBoss
from lu_lang.analysis.exploration.stepping import parts as p
from lu_lang.analysis.exploration.stepping.forks import Decider, Effort, Fork, OutOfEffort
from lu_lang.analysis.exploration.stepping.tiles import TileKind
from lu_lang.analysis.exploration.stepping.trees import End, Point, Ready
from lu_lang.analysis.exploration.stepping.turns import Manner, Turns
from lu_lang.model.aspects import BOSS_ROLL, DARKNESS, Aspect, Thing
from lu_lang.model.footprints import When, footprint_of

_ANY_TIME = MeetingBoss(None, range(limits.DARKNESS + 1))
_STEPS_A_FRACTION = 8


class Arrival(NamedTuple):
    turns: Chances
    """The chance of each. They add up to less than 1 if the game can end without the boss."""
    left_out: tuple[str, ...] = ()
    """Cards that could change that unasked, and that are taken not to."""
    unused: tuple[str, ...] = ()
    """Cards with which the party could change it."""


def _spread(tree: object, chance: Fraction) -> Iterator[tuple[object, Fraction]]:
    """Whoever else decides takes the first branch."""
    if not isinstance(tree, Fork):
        yield tree, chance
    elif tree.decider is not Decider.CHANCE:
        yield from _spread(tree.branches[0][2], chance)
    else:
        for share, _, branch in tree.branches:
            yield from _spread(branch, chance * share)


class Rolls:
    """Everything here raises `TooManyOutcomes`."""

    def __init__(self, games: Games) -> None:
        self._games, self.dungeon = games, games.dungeon
        self._kept: dict[Detail, Turns] = {}

    def _turns(self, detail: Detail) -> Turns:
        games, effort = self._games, Effort(limits.SEARCH_MOVES)
        if detail not in self._kept:
            small = games.small_pack(_ANY_TIME, Level(detail, self.dungeon.party, idle=True))
            self._kept[detail] = games.turns(small, _ANY_TIME, effort, Manner(idle=True), False)
        self._kept[detail].phases.effort = effort
        return self._kept[detail]

    @cached_property
    def traits(self) -> Traits:
        """Those of a room that the roll can tell apart."""
        roll, small = self.dungeon.roll, self._turns(Detail.ROUGH).small
        by_effects = small.traits_in_effects if self.changed_by else NO_TRAITS
        return (roll.traits if roll else NO_TRAITS) | by_effects - {""}

    @cached_property
    def changed_by(self) -> tuple[str, ...]:
        """The cards that change the roll or the last turn unasked."""
        bearing = self._turns(Detail.ROUGH).small.bearing
        effects = (*bearing.writes(BOSS_ROLL), *bearing.writes(Thing(Aspect.SETTING, "last turn")))
        return tuple(dict.fromkeys(it.card.name for it in effects if it.when is not When.CONSULTED))

    @cached_property
    def uses_darkness(self) -> bool:
        kept = self._turns(Detail.ROUGH).small.bearing.kept
        return footprint_of(tuple(it.phrases for it in kept)).reads_any(DARKNESS)

    def kinds_of_room(self, rooms: Iterable[Traits]) -> list[Traits]:
        """Those that the roll can tell apart, the plainest first."""
        kinds = {traits & self.traits for traits in rooms}
        return sorted(kinds, key=lambda kind: (len(kind), sorted(kind)))

    # One roll

    def of_roll(self, darkness: int, turn: int, traits: Traits) -> Fraction:
        """In a new room, with the cards that are in play from the start."""
        return self._chance(darkness, turn, traits, counts_last_turn=False)

    def of_coming(self, darkness: int, turn: int, traits: Traits) -> Fraction:
        """The same, but certain from the last turn on."""
        return self._chance(darkness, turn, traits, counts_last_turn=True)

    @cached_property
    def last_turn(self) -> int:
        """As the game starts."""
        ends = (it.end for it, _ in self._rolled(self.dungeon.start, 1, NO_TRAITS))
        lasts = (end.last_turn for end in ends if isinstance(end, p.RollAhead))
        return max(lasts, default=self.dungeon.mission.last_turn)

    def _chance(self, darkness: int, turn: int, traits: Traits, counts_last_turn: bool) -> Fraction:
        dungeon, roll = self.dungeon, self.dungeon.roll
        if not self.changed_by and not (roll and roll.terms):
            if counts_last_turn and turn >= dungeon.mission.last_turn:
                return Fraction(1)
            return roll.at(darkness, turn, traits) if roll else Fraction()
        chance = Fraction()
        for (situation, *_, changes), share in self._rolled(darkness, turn, traits):
            assert situation and isinstance(changes, p.RollAhead)
            if counts_last_turn and turn >= changes.last_turn:
                chance += share
            elif roll:
                chance += share * changes.chance(roll, situation.readings, traits, darkness, turn)
        return chance

    def _rolled(self, darkness: int, turn: int, traits: Traits) -> list[tuple[p.Result, Fraction]]:
        turns = self._turns(Detail.ROUGH)
        phases, room = turns.phases, turns.tiles.plain_kind(traits).interior.room
        found = []
        try:
            opening = phases.start(self.dungeon.party, turns.tiles.entrance.interior.room)
            for start, first in _going_on(opening, Fraction(1)):
                assert start.situation
                passage = phases.moved_on(start.situation)
                for entered, second in _going_on(
                    phases.enter(passage, darkness, turn, room, None), first
                ):
                    assert entered.situation
                    found += _going_on(phases.boss_roll(entered.situation, darkness, turn), second)
        except OutOfEffort:
            raise TooManyOutcomes from None
        return found

    # The turn on which it comes

    def arrival(self, darkness: Sequence[int], traits: Traits | None) -> Arrival:
        """For the Darkness on each turn. Without `traits`, rooms come from the shuffled deck.

        A deck that runs out is shuffled anew, as a party would walk through its rooms again.
        """
        try:
            return self._arrival(self._turns(Detail.EXACT), darkness, traits)
        except OutOfEffort:
            pass
        try:
            return self._arrival(self._turns(Detail.ROUGH), darkness, traits)
        except OutOfEffort:
            raise TooManyOutcomes from None

    def _arrival(self, turns: Turns, darkness: Sequence[int], traits: Traits | None) -> Arrival:
        small = turns.small
        unused = tuple(dict.fromkeys(it.card.name for it in small.bearing.left_out))
        left_out = tuple(dict.fromkeys(it.card.name for it in small.unfollowed))
        if small.needs_the_map:
            kept = (it.effect for it in small.bearing.kept if it.effect.when is not When.CONSULTED)
            left_out = tuple(dict.fromkeys(effect.card.name for effect in kept))
        only = None
        if traits is not None or not turns.tiles.size:
            only = turns.tiles.plain_kind(traits or NO_TRAITS)
        arrives: Chances = defaultdict(Fraction)
        waiting = [(turns.opening(), 0, Fraction(1))]
        for _ in range(limits.GAME_MOVES):
            ready: dict[tuple[Point, int], Fraction] = defaultdict(Fraction)
            for tree, drawn, chance in waiting:
                for end, share in _spread(tree, chance):
                    if isinstance(end, Ready):
                        ready[end.point._replace(darkness=0), drawn] += share
                    elif isinstance(end, End) and end.is_met:
                        arrives[end.marker] += share
            waiting = []
            for ((situation, _, marker, progress), drawn), chance in ready.items():
                depth = darkness[min(marker, len(darkness) - 1)]
                tiles = self._next_tiles(turns, situation, drawn, only)
                if not tiles:
                    arrives[marker + 1] += chance
                turns.phases.effort.spend(_STEPS_A_FRACTION * len(tiles))
                whole = sum(tile[0] for tile in tiles)
                for weight, kind, after, gone in tiles:
                    tree = turns.enter(
                        kind.interior, None, Point(after, depth, marker + 1, progress)
                    )
                    waiting.append((tree, gone, chance * weight / whole))
            if not waiting:
                break
        return Arrival(dict(sorted(arrives.items())), left_out, unused)

    def _next_tiles(
        self, turns: Turns, situation: p.Situation, drawn: int, only: TileKind | None
    ) -> Sequence[tuple[Fraction | int, TileKind, p.Situation, int]]:
        if only:
            return [(1, only, situation, 0)]
        return turns.next_tiles(situation, drawn) or turns.next_tiles(situation, 0)


def _going_on(results: p.Results, chance: Fraction) -> list[tuple[p.Result, Fraction]]:
    ends = _spread(results, chance)
    return [(end, share) for end, share in ends if isinstance(end, p.Result) and end.situation]
