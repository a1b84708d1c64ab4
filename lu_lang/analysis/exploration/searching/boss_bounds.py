"""Proofs, with no search, that a boss can't come early or stay away.

Each goes through the ways in which the engine can bring the boss, or end a game without it. A
card counts only for the way in which it pushes, and only as far as its budget goes.
"""

from collections.abc import Iterator
from math import inf
from typing import cast

from lu_lang import limits
from lu_lang.analysis.dice.bounds import Bounds, bounds_of
from lu_lang.analysis.exploration.conditions import rewritten
from lu_lang.analysis.exploration.cutting.focus import ROOM_DECK
from lu_lang.analysis.exploration.cutting.small_pack import SmallPack
from lu_lang.analysis.exploration.goals import EludingBoss, MeetingBoss
from lu_lang.analysis.exploration.searching.budgets import (
    amount_of,
    budget_for,
    budget_of,
    times_taken,
)
from lu_lang.model import aspects as a
from lu_lang.model import effects as e
from lu_lang.model import formulas as f
from lu_lang.model import steps as s
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.base import construct
from lu_lang.model.footprints import Played, Way, When, Write, footprints
from lu_lang.model.rooms import Room
from lu_lang.model.vocabulary import Die, Track
from lu_lang.rules.attack import first_die
from lu_lang.rules.card_effects import CardEffect
from lu_lang.rules.exploration import can_go_back_from
from lu_lang.rules.formulas import NeedsGame

_LAST_TURN, _GOING_BACK = (Thing(Aspect.SETTING, it) for it in ("last turn", "going back"))
_BONUS = construct(f.Variable, {"name": "bonus"})
_HUGE = limits.NUMBER**3


def cannot_come(small: SmallPack, goal: MeetingBoss) -> bool:
    """An ending, or whatever keeps the boss away, has no say."""
    if goal.before is None:
        return False
    regained = budget_for(small.bearing, a.TURN, Way.LOWER).in_a_game
    early = _Stretch(small, goal.before - 1 + regained)
    tiles = sum(room.copies for room in small.dungeon.rooms if not room.darkness)
    return (
        early.last_turn[0] >= goal.before
        and early.ways(a.ANY_BOSS) <= {Way.LOWER, Way.PREVENT}
        and tiles - early.tiles_lost >= early.moves
        and not _can_strand(small, bool(early.ways(_GOING_BACK)))
        and not any(roll[1] for roll in early.rolls(goal.darkness, range(goal.before)))
    )


def must_come(small: SmallPack, goal: EludingBoss) -> bool:
    """The tiles have no say: if they run out, it only comes sooner."""
    dungeon, bearing = small.dungeon, small.bearing
    if goal.darkness:
        # Any roll that it survives there will do, however the party got to it.
        game = _Stretch(small, inf)
        turns, depths = range(goal.turn, game.last_turn[1]), goal.darkness
        is_sure = all(roll[0] for roll in game.rolls(depths, turns))
        return is_sure and game.ways(a.ANY_BOSS) <= {Way.LOWER, Way.RAISE}
    moves = goal.turn + budget_for(bearing, a.TURN, Way.LOWER).in_a_game
    if moves >= limits.GAME_MOVES or dungeon.endings or dungeon.mission.objective:
        return False
    game = _Stretch(small, moves)
    if game.ways(a.ENDING) or not game.ways(a.ANY_BOSS) <= {Way.LOWER, Way.RAISE}:
        return False
    # The marker can't get past the turn without a roll on one of these, or on turn 0's move.
    first = goal.turn - budget_for(bearing, a.TURN, Way.RAISE).over(1)
    if first < 1:
        return False
    turns = range(int(first), min(goal.turn + 1, game.last_turn[1]))
    return all(roll[0] for roll in game.rolls(dungeon.scale.range.numbers(), turns))


def _can_strand(small: SmallPack, may_bar_going_back: bool) -> bool:
    dungeon = small.dungeon
    if small.needs_the_map:
        from lu_lang.analysis.maps.stranding import can_strand

        return may_bar_going_back or can_strand(dungeon)
    return not all(
        tile.exits or (can_go_back_from(tile, dungeon.mission) and not may_bar_going_back)
        for tile in (dungeon.entrance, *dungeon.every_room)
    )


class _Stretch:
    """What cards can do from the start of a game to the roll after so many moves."""

    def __init__(self, small: SmallPack, moves: float) -> None:
        self._bearing, self._dungeon, self.moves = small.bearing, small.dungeon, moves

    def ways(self, thing: Thing) -> set[Way]:
        return {write.way for *_, write in self._changes(thing)}

    @property
    def last_turn(self) -> Bounds:
        ends = [self._dungeon.mission.last_turn]
        for *_, write in self._changes(_LAST_TURN):
            ends += self._bounds(write.amount) or (0, limits.GAME_MOVES)
        return min(ends), min(max(ends), limits.GAME_MOVES)

    @property
    def tiles_lost(self) -> float:
        """Other than by being laid."""
        lost: float = 0
        rooms = self._dungeon.pack.named(Room)
        for effect, step, write in self._changes(ROOM_DECK):
            if isinstance(step, s.RemoveCard | s.SendTo):
                room = rooms.get(step.card if isinstance(step, s.RemoveCard) else step.room or "")
                lost += room.copies if room else 0
            elif write.way is Way.LOWER:
                lost += self._in_all(effect, write, self.moves)
        return lost

    def rolls(self, darkness: range, turns: range) -> Iterator[Bounds]:
        """On each turn, whether the boss's formula is sure to be true, and whether it may be."""
        appears, scale = self._dungeon.appears, self._dungeon.scale.range
        die = appears and first_die(cast(f.Expression, appears))
        raised = construct(f.Arithmetic, {"left": die, "operator": "plus", "right": _BONUS})
        formula = appears and rewritten(appears, lambda part: raised if part is die else None)
        known = {
            "darkness": (max(darkness[0], scale.low), min(darkness[-1], scale.high)),
            "bonus": (-self._nudged(Way.LOWER), self._nudged(Way.RAISE)),
        }
        for turn in turns:
            known["turn"] = turn, turn
            yield (self._bounds(formula, known) or (0, 1)) if formula else (0, 0)

    def _nudged(self, way: Way) -> int:
        """How far one roll can be. Rolling again, or twice, gives nothing that one roll can't."""
        nudges = (
            self._in_all(effect, write, self.moves if step.lasts else 1)
            for effect, step, write in self._changes(a.BOSS_ROLL)
            if isinstance(step, s.NudgeBossRoll) and write.way is way
        )
        return int(min(_HUGE, sum(nudges)))

    def _in_all(self, effect: CardEffect, write: Write, moves: float) -> float:
        return times_taken(self._bearing, effect).times(amount_of(self._bearing, write)).over(moves)

    def _changes(self, thing: Thing) -> Iterator[tuple[CardEffect, Played, Write]]:
        # The small pack has its room deck in no order, and leaves out what changes it.
        source = self._bearing.in_play.writing if thing == ROOM_DECK else self._bearing.writes
        for effect in source(thing):
            if effect.when is not When.CONSULTED and self._can_go_off(effect):
                for step, own in footprints(effect.phrase, effect.card):
                    yield from ((effect, step, write) for write in own.writes_to(thing))

    def _can_go_off(self, effect: CardEffect) -> bool:
        card, phrase, bearing = effect.card, effect.phrase, self._bearing
        if isinstance(card, Track) and effect.when is When.ESCALATION and card.limit is not None:
            track = a.presence(card)
            rises = (
                budget_of(bearing, it, track, Way.RAISE) for it in bearing.in_play.writing(track)
            )
            return card.start + sum(it.over(self.moves) for it in rises) >= card.limit
        if isinstance(phrase, e.Trigger | e.Action | e.Standing) and phrase.condition:
            turn = self.moves + budget_for(bearing, a.TURN, Way.RAISE).over(self.moves)
            truth = self._bounds(phrase.condition, {"turn": (0, int(min(_HUGE, turn)))})
            return truth is None or bool(truth[1])
        return True

    def _bounds(self, formula: object, known: dict[str, Bounds] | None = None) -> Bounds | None:
        scale, dice = self._dungeon.scale.range, self._dungeon.pack.named(Die)
        try:
            return bounds_of(formula, {"darkness": (scale.low, scale.high), **(known or {})}, dice)
        except NeedsGame:
            return None
