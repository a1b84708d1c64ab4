"""A few games that are set up to bring the boss early, or to keep it away, on one turn.

Each follows a plan: a card that could tip the roll, and when to come by it. Where the party must
be on each turn is worked out backwards, as if the deck were endless.
"""

from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import islice
from typing import NamedTuple

from lu_lang import progress
from lu_lang.analysis.exploration.conditions import Traits
from lu_lang.analysis.exploration.cutting.small_pack import SmallPack
from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.exploration.goals import EludingBoss, Finishing, Goal, MeetingBoss
from lu_lang.analysis.exploration.masks import mask_of, union
from lu_lang.analysis.exploration.stepping.directors import IN_THE_FIGHT
from lu_lang.analysis.exploration.stepping.forks import Cue, Decider
from lu_lang.analysis.exploration.witnesses.improvising import Improviser
from lu_lang.analysis.exploration.witnesses.playthrough import Astray, Playthrough, Playthroughs
from lu_lang.analysis.exploration.witnesses.routes import Played
from lu_lang.engine.rules.turns import way_of
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.table import Table
from lu_lang.model import aspects as a
from lu_lang.model.aspects import Aspect
from lu_lang.model.base import Declared
from lu_lang.model.figures import Boss, Encounter
from lu_lang.model.footprints import Way, When
from lu_lang.model.items import Item, Quest
from lu_lang.model.rooms import Room
from lu_lang.rules.exploration import drawn_at

BossGoal = MeetingBoss | EludingBoss
_MOST_PLANS = 12
_MOST_NUDGE = 6
_TIPPING = (
    *(Aspect.BOSS_ROLL, Aspect.BOSS, Aspect.TURN, Aspect.ENDING),
    *(Aspect.SETTING, Aspect.TRACK, Aspect.COUNTER, Aspect.STATUS),
)


class _Plan(NamedTuple):
    party: tuple[str, ...]
    card: Declared | None = None
    lead: int | None = None
    """How many turns before the deciding one the card comes. With None, as soon as it can."""
    dives: bool = False
    """The party keeps as dark as it may."""


class _Course(NamedTuple):
    plan: _Plan
    inside: dict[int, dict[str, int]]
    """By turn and tile, the Darkness from which the rest can still be done."""
    turn: int
    """The deciding one."""


def rigged_game(plays: Playthroughs, small: SmallPack, goal: BossGoal) -> Played | None:
    """Raises `TooManyOutcomes`."""
    last = small.dungeon.mission.last_turn
    turn = goal.turn if isinstance(goal, EludingBoss) else (goal.before or last + 1) - 1
    wishes, helpers = _Wishes(small, goal, min(turn, last)), _helpers(small, goal)
    for course in filter(None, map(wishes.course, islice(_plans(small, helpers), _MOST_PLANS))):
        progress.pulse()
        game = _Rigged(small, goal, course, {id(card) for card in helpers})
        if played := game.play(plays.setup(small, course.plan.party)):
            return played
    return None


def _helpers(small: SmallPack, goal: BossGoal) -> list[Declared]:
    """The cards that could tip it, by more than moving the party."""
    against = Way.LOWER if isinstance(goal, MeetingBoss) else Way.RAISE
    no_help = {(a.BOSS_ROLL, against), (a.TURN, Way.LOWER)}
    cards = {
        id(effect.card): effect.card
        for effect, _ in small.bearing.kept
        if effect.when is not When.CONSULTED and not isinstance(effect.card, Boss)
        for thing, way, *_ in effect.footprint.writes
        if thing.aspect in _TIPPING and (thing, way) not in no_help
        if small.bearing.hangs_on(thing)
    }
    return list(cards.values())


def _plans(small: SmallPack, helpers: list[Declared]) -> Iterator[_Plan]:
    party, in_decks = small.dungeon.smallest_party, small.dungeon.in_play.in_decks
    drawn = [card for card in helpers if a.presence(card) in in_decks]
    for card in drawn:
        leads = (0, 1, None) if isinstance(card, Room) else (1, None)
        yield from (_Plan(party, card, lead) for lead in leads)
    yield _Plan(party, dives=True)
    yield _Plan(party)
    yield from (_Plan(party, card, dives=True) for card in drawn)
    yield from (_Plan(other) for other in small.parties.names if other != party)


class _Wishes:
    def __init__(self, small: SmallPack, goal: BossGoal, turn: int) -> None:
        self._dungeon, self._goal, self._turn = small.dungeon, goal, turn
        self._rolls = cache(self._where_it_rolls)

    def course(self, plan: _Plan) -> _Course | None:
        """To where the deciding roll needs the least help from cards."""
        dungeon, scale = self._dungeon, self._dungeon.scale
        first = scale.after(1 << dungeon.start, dungeon.entrance.exit_numbers)
        for nudge in (*range(_MOST_NUDGE + 1), None):
            inside, doors = {}, 0
            for turn in range(self._turn, 0, -1):
                inside[turn] = self._inside(plan, turn, nudge, doors)
                rooms = dungeon.rooms
                doors = union(scale.before(inside[turn][it.name], (it.shift,)) for it in rooms)
                if not doors:
                    break
            if doors & first:
                return _Course(plan, inside, self._turn)
        return None

    def _inside(self, plan: _Plan, turn: int, nudge: int | None, doors: int) -> dict[str, int]:
        dungeon, goal, card = self._dungeon, self._goal, plan.card
        comes = isinstance(goal, MeetingBoss)
        masks = {}
        for room in dungeon.rooms:
            traits, _, exits = dungeon.shape_of(room)
            if turn == self._turn:
                mask = self._rolls(turn, traits, comes, nudge)
                mask &= mask_of(goal.darkness) if goal.darkness else mask
            else:
                # Cards may keep away a boss that is otherwise sure to come.
                mask = self._rolls(turn, traits, False, 0 if comes else nudge)
                mask &= dungeon.scale.before(doors, exits)
            if plan.lead is not None and turn == self._turn - plan.lead:
                mask &= _brings(card, room, self._dungeon)
            masks[room.name] = mask
        return masks

    def _where_it_rolls(self, turn: int, traits: Traits, comes: bool, nudge: int | None) -> int:
        roll, scale = self._dungeon.roll, self._dungeon.scale
        if roll is None or roll.terms or nudge is None:
            return scale.everything
        if not traits <= roll.traits or (turn > 1 and not roll.uses_turn):
            return self._rolls(turn if roll.uses_turn else 1, traits & roll.traits, comes, nudge)
        roll = roll.changed(nudge if comes else -nudge, frozenset(), ())
        return scale.where(lambda darkness: roll.at(darkness, turn, traits) != (not comes))


def _brings(card: Declared | None, room: Room, dungeon: Dungeon) -> int:
    """The Darkness at which a tile is the card, or can give it."""
    if isinstance(card, Encounter | Item | Quest):
        traits = dungeon.traits_of(room)
        return mask_of(drawn_at(card, traits, dungeon.boss_traits, dungeon.mission))
    return dungeon.scale.everything * (room is card)


class _Rigged(Playthrough):
    def __init__(
        self, small: SmallPack, goal: BossGoal, course: _Course, helpers: set[int]
    ) -> None:
        super().__init__(small, goal, None, 0)
        self._course = course
        self._improviser = _Follower(small, goal, course, helpers)

    def _play_turn(self) -> None:
        course = self._course
        if self._moves > 2 * course.turn + 1:
            raise Astray
        if course.plan.card and self.table.turn + 1 >= course.turn - 1:
            self._take_cues((Cue(IN_THE_FIGHT, ("use", course.plan.card.name)),))
        super()._play_turn()

    def answer(
        self,
        decider: Decider,
        question: Hashable,
        answers: Sequence[Hashable],
        weights: Sequence[int | Fraction] = (),
    ) -> int:
        """The plan's card does all that it can."""
        running, card = self.table.running, self._course.plan.card
        if running and (running[-1][0].card is card or not card):
            return len(answers) - 1
        return super().answer(decider, question, answers, weights)


class _Follower(Improviser):
    def __init__(self, small: SmallPack, goal: Goal, course: _Course, helpers: set[int]) -> None:
        super().__init__(small.dungeon, goal, None)
        self._course, self._small, self._helpers = course, small, helpers
        self._has_come = False
        self._used: set[tuple[int, int, int]] = set()

    def cards_wanted(self, table: Table) -> list[str]:
        plan, _, turn = self._course
        is_time = plan.lead is None or table.turn >= turn - plan.lead
        return [plan.card.name] if plan.card and is_time else []

    def next_move(
        self, table: Table, options: Sequence[Action], uses: Sequence[Action]
    ) -> tuple[Action, Room | None]:
        for action in uses if table.turn + 1 >= self._course.turn else ():
            key = (table.clock["turn"], action.card.id if action.card else 0, action.number)
            if key not in self._used and action.card and id(action.card.card) in self._helpers:
                self._used.add(key)
                return action, None
        card = self._course.plan.card
        if isinstance(card, Quest) and card.success and any(it.card is card for it in table.quests):
            return Improviser(self._dungeon, Finishing(card), None).next_move(table, options, ())
        return super().next_move(table, options, ())

    def _best(self, table: Table, exits: list[Action], tiles: list[Room]) -> tuple[Action, Room]:
        dungeon, plan = self._dungeon, self._course.plan
        inside = self._course.inside.get(table.turn + 1, {})
        by_number = {way_of(table, action).number: action for action in exits}
        ways = [
            (number, tile, darkness)
            for tile in tiles
            for number, darkness in dungeon.scale.arrivals(
                table.darkness, (*by_number,), tile.shift
            )
            if inside.get(tile.name, 0) >> darkness & 1
        ]
        if not ways:
            return super()._best(table, exits, tiles)
        self._has_come |= any(it.card is plan.card for it in table.pieces())
        is_sought = plan.card and plan.lead is None and not self._has_come

        def rank(way: tuple[int, Room, int]) -> tuple[int, ...]:
            _, tile, darkness = way
            onward = max(tile.exit_numbers, default=0)
            wanted = _brings(plan.card, tile, dungeon) if is_sought else 0
            gap = dungeon.scale.shortfall(darkness, (0,), wanted)
            # A tile with traits or steep exits is better kept for when the course needs it.
            spare = (-darkness - onward,) if plan.dives else (bool(tile.traits), onward)
            return gap, self._small.has_a_part(tile), *spare

        number, tile, _ = min(ways, key=rank)
        self._has_come |= tile is plan.card
        return by_number[number], tile
