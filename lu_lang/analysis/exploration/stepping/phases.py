"""The parts of a turn, as the engine plays them with the small pack. Each is played only once."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property, partial
from typing import NamedTuple, cast

from lu_lang.analysis.exploration.conditions import Readings, RollOdds, Traits
from lu_lang.analysis.exploration.cutting.bearing import Kept
from lu_lang.analysis.exploration.cutting.focus import Detail
from lu_lang.analysis.exploration.cutting.open_steps import CannotFollow
from lu_lang.analysis.exploration.cutting.small_pack import SmallPack
from lu_lang.analysis.exploration.cutting.timing import IN_A_FIGHT
from lu_lang.analysis.exploration.stepping.directors import (
    AT_A_STOP,
    GETS,
    IN_THE_FIGHT,
    LEAVE,
    ForgetfulDeck,
    Likeness,
    grouped,
    post_lookout,
    words_for,
)
from lu_lang.analysis.exploration.stepping.forks import Decider, Effort, Fork, Unfollowed
from lu_lang.analysis.exploration.stepping.other_quests import finish_one, finishing_at_will
from lu_lang.analysis.exploration.stepping.replays import Replayer
from lu_lang.analysis.exploration.stepping.situations import TableKeys
from lu_lang.engine.rules import turns as engine
from lu_lang.engine.rules.abilities import fight_abilities, hook_of, use, uses_of
from lu_lang.engine.rules.fights import fight_any
from lu_lang.engine.rules.finds import tile_beyond
from lu_lang.engine.rules.flow import carry_out
from lu_lang.engine.rules.gear import rearrange
from lu_lang.engine.rules.health import fall
from lu_lang.engine.rules.standing import rules
from lu_lang.engine.rules.triggers import fire
from lu_lang.engine.setup import NOWHERE
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.context import NO_EVENT, EffectContext
from lu_lang.engine.state.decisions import Decision
from lu_lang.engine.state.decks import Wanted
from lu_lang.engine.state.dungeon import Dungeon, PlacedExit, PlacedRoom
from lu_lang.engine.state.pieces import Piece, SpentKey
from lu_lang.engine.state.table import GameOver, Table
from lu_lang.engine.state.watcher import Watcher
from lu_lang.model import aspects as a
from lu_lang.model import effects as e
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.base import Declared
from lu_lang.model.fields import phrases
from lu_lang.model.figures import Encounter
from lu_lang.model.footprints import Arrival, Phase, When, footprint_of
from lu_lang.model.formulas import Expression, Formula, Pronoun
from lu_lang.model.rooms import Room, Tile
from lu_lang.model.spelling import spell
from lu_lang.model.values import DeckCard
from lu_lang.rules.boss_roll import BossRollChanges

_MOST_IN_A_FIGHT = 30
_FIGHT_HOOKS = f"after {IN_A_FIGHT.name}"


class Part(Enum):
    START = auto()
    TILE = auto()
    ENTERING = auto()
    ROLL = auto()
    BOSS = auto()
    CARDS = auto()
    TURN_END = auto()
    STOP = auto()


class Situation:
    """All of a game but its Darkness, its turn, its map and, as a rule, its tiles."""

    __slots__ = ("readings", "table")

    def __init__(self, table: Table, readings: Readings) -> None:
        self.table, self.readings = table, readings


NOT_YET = Situation.__new__(Situation)
"""Before the game starts."""


class RoomState(NamedTuple):
    """What a room keeps for when it is entered again."""

    counters: frozenset[tuple[str, int]] = frozenset()
    spent_for_good: frozenset[SpentKey] = frozenset()
    gone: bool = False


# News: what a goal may want to hear of. None stands for a Darkness or a turn that is unchanged.


class Tested(NamedTuple):
    """Quests are about to be tested in a new room."""

    darkness: int | None
    marker: int | None
    readings: Readings


class Offered(NamedTuple):
    """The last news before a fork that a deck decides: any of these cards could come."""

    deck: str
    names: frozenset[str]
    withheld: frozenset[str]
    """Those that bear and have no branch, as the game holds its `most_found` already."""


class Happened(NamedTuple):
    what: str
    """`drawn` or, for a quest, `taken` or `completed`."""
    kind: str
    name: str


# What a part ends with.


class RollAhead(NamedTuple):
    changes: BossRollChanges
    last_turn: int

    def chance(
        self, roll: RollOdds, readings: Readings, traits: Traits, darkness: int, turn: int
    ) -> Fraction:
        """That the roll brings the boss."""
        bonus, rerolls, keeps = self.changes
        once = roll.changed(bonus, keeps, readings).at(darkness, turn, traits)
        return once ** (1 + rerolls) if rerolls else once


class Leaving(NamedTuple):
    state: RoomState
    going_back: bool


class Over(NamedTuple):
    reason: str
    is_won: bool


NO_WAY_ON = "no way on"


class Result(NamedTuple):
    situation: Situation | None
    """None once the game is `Over`."""
    darkness: int | None
    marker: int | None
    news: tuple[Hashable, ...]
    end: Hashable


Results = Result | Unfollowed | Fork[Result | Unfollowed]


class Phases:
    """Each part raises `OutOfEffort`."""

    def __init__(
        self,
        small: SmallPack,
        terms: Sequence[Formula],
        likeness: Likeness,
        keys: TableKeys | None = None,
    ) -> None:
        self.small, self.likeness = small, likeness
        self.effort = Effort(0)
        self._terms = [
            (spell(term), small.book.formulas.value(cast(Expression, term))) for term in terms
        ]
        self._keys = keys or TableKeys(small, likeness)
        self._director = _PhaseDirector(small, likeness, self._keys)
        self._watcher = _NewsWatcher(self._director)
        self._situations: dict[Hashable, Situation] = {}
        self._results: dict[Hashable, Results] = {}
        self._needs = _needs_by_part(small, self._keys.remembers_darkness)

    def start(self, party: tuple[str, ...], entrance: Room) -> Results:
        def play() -> Result:
            director = self._director
            table = self.small.setup(party).table(director.choose, director, self._watcher)
            director.table, table.settle_fight = table, director.fight
            for name in ("encounter", "treasure"):
                if not self.small.remembers(name):
                    table.decks[name] = ForgetfulDeck(table, name, director.draw_at_will)
            self._set_out(table, entrance)
            engine.set_up(table)
            return self._result(table, Part.START, self._ending(table, _first_fight))

        return self._director.every_way(play, self.effort)

    def _set_out(self, table: Table, entrance: Room) -> None:
        _into_passage(table, table.darkness)
        table.room = self._lay(table, entrance)

    def next_tile(self, situation: Situation) -> Results:
        """It ends with the tile's name, or with None if there is none."""
        return self._part(Part.TILE, situation, 0, 0, _turn_tile_over)

    def enter(
        self, situation: Situation, darkness: int, marker: int, room: Room, state: RoomState | None
    ) -> Results:
        """With no state, the room is new. The Darkness and the turn are those on arriving."""
        play = partial(self._enter, room=room, state=state)
        return self._part(Part.ENTERING, situation, darkness, marker, play, (id(room), state))

    def boss_roll(self, situation: Situation, darkness: int, marker: int) -> Results:
        return self._part(Part.ROLL, situation, darkness, marker, _roll_changes)

    def meet_boss(self, situation: Situation, darkness: int, marker: int, why: str) -> Results:
        return self._part(
            Part.BOSS,
            situation,
            darkness,
            marker,
            lambda t: carry_out(t, engine.meet_boss, why),
            why,
        )

    def find_cards(self, situation: Situation, darkness: int, marker: int) -> Results:
        return self._part(Part.CARDS, situation, darkness, marker, _search_room)

    def end_turn(self, situation: Situation, darkness: int, marker: int) -> Results:
        return self._part(Part.TURN_END, situation, darkness, marker, _end_turn)

    def stop(self, situation: Situation, darkness: int, marker: int) -> Results:
        """It ends with `Leaving`, with `NO_WAY_ON` or, once one card has been used, with None."""
        return self._part(Part.STOP, situation, darkness, marker, self._stop)

    def finish_another(self, situation: Situation, darkness: int, marker: int) -> Results:
        """A quest that isn't followed is completed in the room that the party has just entered."""
        return self._part(Part.ENTERING, situation, darkness, marker, finish_one, "another quest")

    def needs(self, part: Part) -> tuple[bool, bool]:
        """Whether it can read or change Darkness, and the turn."""
        return self._needs[part]

    def moved_on(self, situation: Situation) -> Situation:
        """The party has left its room, and has used no card there."""
        left = self._part(Part.TILE, situation, 0, 0, self._leave, "leaving")
        assert isinstance(left, Result) and left.situation
        return left.situation

    def _part(
        self,
        part: Part,
        situation: Situation,
        darkness: int,
        marker: int,
        play: Callable[[Table], Hashable],
        detail: Hashable = None,
    ) -> Results:
        needs_darkness, needs_marker = self._needs[part]
        key = (part, situation, needs_darkness and darkness, needs_marker and marker, detail)
        found = self._results.get(key)
        if found is None:

            def afresh() -> Result:
                table = self._director.table = situation.table.copy(self._watcher)
                table.room.darkness, table.turn = darkness, marker
                return self._result(table, part, self._ending(table, play))

            found = self._results[key] = self._director.every_way(afresh, self.effort)
        return found

    def _ending(self, table: Table, play: Callable[[Table], Hashable]) -> Hashable:
        with suppress(GameOver):
            if not table.outcome:
                return play(table)
        assert table.outcome
        return Over(table.outcome.reason, table.outcome.result == "won")

    def _result(self, table: Table, part: Part, end: Hashable) -> Result:
        situation = None
        if not table.outcome:
            key = self._keys.of(table)
            if (situation := self._situations.get(key)) is None:
                situation = self._situations[key] = Situation(table, self._readings(table))
        return Result(situation, *self._place_of(table, part), tuple(self._director.news), end)

    def _place_of(self, table: Table, part: Part) -> tuple[int | None, int | None]:
        needs_darkness, needs_marker = self._needs[part]
        return table.darkness if needs_darkness else None, table.turn if needs_marker else None

    def _readings(self, table: Table) -> Readings:
        context = EffectContext(table, table.party, None, NO_EVENT)
        return tuple([(name, int(value(context))) for name, value in self._terms])

    def _enter(self, table: Table, room: Room, state: RoomState | None) -> None:
        # The engine moves the turn on itself.
        table.turn -= 1
        passage = table.room
        if state is None:
            self._enter_new_room(table, room, passage.exits[0])
            return
        placed = self._lay(table, room)
        placed.has_contents = False
        placed.counters, placed.gone = dict(state.counters), state.gone
        placed.spent = dict.fromkeys(state.spent_for_good, table.clock["game"])
        engine.enter_again(table, Action("back", None, placed))

    def _enter_new_room(self, table: Table, tile: Tile, way: PlacedExit) -> None:
        post_lookout(table, self._note_test)
        with finishing_at_will(table, self.small.bearing.quests_at_will):
            engine.enter_new_room(table, tile, way)
        del table.quests[0]

    def _lay(self, table: Table, room: Room) -> PlacedRoom:
        placed = table.dungeon.lay(table.book.script(room), table.room, table.room.exits[0])
        if room.name == self.small.dungeon.entrance.name:
            placed.parent = None
        return placed

    def _note_test(self, context: EffectContext) -> None:
        table = context.table
        tested = Tested(*self._place_of(table, Part.ENTERING), self._readings(table))
        self._director.news.append(tested)

    def _leave(self, table: Table) -> Leaving:
        room, going_back = table.room, rules(table).going_back
        state = RoomState(
            frozenset(counter for counter in room.counters.items() if counter[1]),
            frozenset(spent for spent in room.spent if spent[1] == "game"),
            room.gone,
        )
        # What was spent for this turn comes back now, so that it tells no two situations apart.
        engine.start_turn(table)
        table.turn -= 1
        _into_passage(table, room.darkness)
        return Leaving(state, going_back)

    def _stop(self, table: Table) -> Hashable:
        director = self._director
        if not engine.ways_on(table):
            return NO_WAY_ON
        action = director.at_a_stop(table, may_rearrange=self.small.gear_matters)
        if action is engine.REARRANGE:
            director.rearrange(table)
            action = director.at_a_stop(table, may_rearrange=False)
        if action is None:
            return self._leave(table)
        assert action.card
        use(table, None, action.card, hook_of(action), action.target)
        carry_out(table, fight_any)
        return None


def _into_passage(table: Table, darkness: int) -> None:
    """The map stays outside, so the table holds no more than a passage and the room it leads to."""
    left, traits = table.room, table.setup.boss_traits
    table.dungeon = Dungeon(table.book.script(NOWHERE), table.settings, traits, table.maker)
    table.room = table.dungeon.rooms[0]
    table.room.darkness = darkness
    table.caches.cards_changed([left])


def _first_fight(table: Table) -> None:
    carry_out(table, fight_any)


def _turn_tile_over(table: Table) -> str | None:
    return tile_beyond(table, table.room.exits[0]).name if table.decks["room"].pile else None


def _roll_changes(table: Table) -> RollAhead:
    last_turn = rules(table).last_turn
    return RollAhead(engine.take_boss_roll_changes(table), last_turn)


def _search_room(table: Table) -> None:
    carry_out(table, engine.search_room)


def _end_turn(table: Table) -> None:
    for task in (fight_any, engine.end_turn, fight_any):
        carry_out(table, task)


def _needs_by_part(small: SmallPack, remembers_darkness: bool) -> dict[Part, tuple[bool, bool]]:
    """Whether each part can read or change Darkness, and the turn. If not, one play serves all."""
    bearing = small.bearing
    quests = [it for it in small.dungeon.pack.quests if bearing.tells(it)]
    needs = {part: [remembers_darkness, any(it.within for it in quests)] for part in Part}
    needs[Part.START], needs[Part.TILE] = [True, True], [False, False]
    needs[Part.CARDS][0] |= any(bearing.hangs_on(Thing(Aspect.DECK, it)) for it in _DRAWN_DECKS)
    needs[Part.ENTERING][0] |= bearing.focus.detail is Detail.GENEROUS and bool(bearing.left_out)
    for kept in bearing.kept:
        footprint = footprint_of(kept.phrases, kept.effect.card)
        for at, thing in enumerate((a.DARKNESS, a.TURN)):
            if footprint.reads_any(thing) or footprint.writes_to(thing):
                is_loose = kept.effect in bearing.on_any_quest
                for part in (Part.ENTERING,) if is_loose else _parts_of(kept):
                    needs[part][at] = True
    return {part: (darkness, turn) for part, (darkness, turn) in needs.items()}


_DRAWN_DECKS = ("encounter", "treasure")
_PART_OF_PHASE = {
    Phase.START: Part.START,
    Phase.ENTERING: Part.ENTERING,
    Phase.TURN_END: Part.TURN_END,
}
_EVERY_PART = tuple(part for part in Part if part is not Part.TILE)


def _parts_of(kept: Kept) -> Sequence[Part]:
    """Those in which an effect can act. Where that isn't plain, it is all of them."""
    effect, phrase = kept.effect, kept.effect.phrase
    if effect.when in (When.HAZARD, When.FIND):
        return (Part.ENTERING,)
    if effect.when is When.CONSULTED and effect.footprint.writes_to(a.BOSS_ROLL, a.ENDING):
        return ()
    if isinstance(phrase, e.Trigger) and phrase.event.phase in _PART_OF_PHASE:
        return (_PART_OF_PHASE[phrase.event.phase],)
    if isinstance(phrase, e.Action) and phrase.cost == "between rooms":
        return (Part.STOP,)
    writes = footprint_of(kept.phrases).writes
    if isinstance(phrase, e.Standing) and writes and all(it.thing == a.BOSS_ROLL for it in writes):
        return (Part.ROLL,)
    return _EVERY_PART


class _NewsWatcher(Watcher):
    """Notes what happens to the cards that the question names."""

    def __init__(self, director: Replayer) -> None:
        self._director = director
        self._asked = {thing.name for thing in director.small.focus.asked}

    def drew(self, deck: str, card: Declared | None, passed_over: int) -> None:
        if card and card.name in self._asked:
            self._director.news.append(Happened("drawn", card.keyword, card.name))

    def quest_changed(self, quest: Piece, how: str, stage: int) -> None:
        if quest.name in self._asked and how in ("taken", "completed"):
            self._director.news.append(Happened(how, "quest", quest.name))


class _PhaseDirector(Replayer):
    def __init__(self, small: SmallPack, likeness: Likeness, keys: TableKeys) -> None:
        super().__init__(small, likeness)
        self._keys = keys
        self._rearranging: Hashable = None
        self._moves = 0

    # Stops

    def at_a_stop(self, table: Table, may_rearrange: bool) -> Action | None:
        """None is to leave."""
        options: dict[Hashable, list[Action | None]] = {LEAVE: [None]}
        for action in engine.options_at_a_stop(table, ((), 0)):
            if action is not engine.REARRANGE or may_rearrange:
                # Two copies of a card may have different uses left.
                words = words_for(action)
                while words in options:
                    words = (words,)
                options[words] = [action]
        return self.one_of(Decider.PARTY, AT_A_STOP, options)

    def rearrange(self, table: Table) -> None:
        self._rearranging, self._moves = self.start_loop(), 0
        carry_out(table, rearrange)

    def choose(self, table: Table, decision: Decision) -> Action:
        if decision.kind != "gear":
            return super().choose(table, decision)
        self._moves += 1
        self.must_be_new(self._rearranging, self._keys.of(table), self._moves)
        tells = self.small.bearing.tells
        options = (it for it in decision.options if not it.card or tells(it.card.card))
        return self.one_of(Decider.PARTY, ("gear", None), grouped(options, _with_holder))

    # Forgetful decks

    def draw_at_will(self, deck: ForgetfulDeck, wanted: Wanted) -> DeckCard | None:
        small = self.small
        if not small.bearing.hangs_on(Thing(Aspect.DECK, deck.name)):
            return None
        matching = [card for card in self._cards[deck.name] if wanted(card)]
        names, withheld = frozenset([card.name for card in matching]), self._withheld(deck)
        left = [it for it in matching if it.name not in withheld and _is_left(deck, it)]
        groups = cast(dict[Hashable, list[DeckCard | None]], grouped(left, self.likeness))
        if self._may_give_nothing(deck.name, left) and () not in groups:
            groups[()] = [None]
        groups = dict(sorted(groups.items(), key=lambda group: isinstance(group[0], str)))
        answers = list(groups)
        self.news.append(Offered(deck.name, names, names & withheld))
        at = self.answer(Decider.DECK, GETS, answers)
        self.news.pop()
        card = groups[answers[at]][0]
        if card is None:
            return None
        if deck.name == "treasure" and small.bearing.tells(card):
            deck.drawn += (card.name,) * (card.name not in self._inserted)
        self.table.watcher.drew(deck.name, card, 0)
        return small.own(card)

    def _withheld(self, deck: ForgetfulDeck) -> frozenset[str]:
        focus = self.small.focus
        if deck.name != "treasure" or focus.most_found is None:
            return frozenset()
        asked = {thing.name for thing in focus.asked}
        if sum(name not in asked for name in deck.drawn) < focus.most_found:
            return frozenset()
        told = self.small.told_treasure
        return frozenset(it.name for it in told if it.name not in asked and _is_left(deck, it))

    def _may_give_nothing(self, deck: str, left: list[DeckCard]) -> bool:
        """Treasure runs out. Encounters come back, unless an effect moves them."""
        on_the_map = sum(isinstance(figure.card, Encounter) for figure in self.table.figures)
        return deck == "treasure" or self._moves_encounters or len(left) <= on_the_map

    @cached_property
    def _moves_encounters(self) -> bool:
        return bool(self.small.bearing.in_play.writing(Thing(Aspect.DECK, "encounter")))

    @cached_property
    def _cards(self) -> dict[str, list[DeckCard]]:
        return {deck: self.small.deck_cards(deck) for deck in _DRAWN_DECKS}

    @cached_property
    def _inserted(self) -> set[str]:
        effects = self.small.bearing.in_play.effects
        brought = (card for effect in effects for card in effect.footprint.brings)
        return {card.name for card in brought if card.arrival is Arrival.IN_DECK}

    # Fights

    def fight(self, table: Table) -> None:
        """The monsters fall in any order, and meanwhile any effect of a fight may go off."""
        if len(table.monsters) == 1 and not self.small.bearing.in_fights:
            fall(table, table.monsters[0], table.party)
        if table.monsters:
            self._go_any_way(table, lambda: self._fallings(table), lambda: not table.monsters)

    def skirmish(self, table: Table) -> None:
        over: list[bool] = []
        ends: dict[Hashable, Callable[[], object]] = {LEAVE: lambda: over.append(True)}
        self._go_any_way(table, lambda: ends, lambda: bool(over))

    def _go_any_way(
        self,
        table: Table,
        endings: Callable[[], dict[Hashable, Callable[[], object]]],
        is_over: Callable[[], bool],
    ) -> None:
        loop, was_unknown, self.all_unknown = self.start_loop(), self.all_unknown, True
        for rounds in range(_MOST_IN_A_FIGHT):
            if is_over():
                self.all_unknown = was_unknown
                return
            table.clock["round"] += 1
            table.clock["activation"] += 1
            self.must_be_new(loop, (self._keys.of(table), table.darkness, table.turn), rounds)
            ways = {words: [way] for words, way in (*endings().items(), *self._blows(table))}
            self.one_of(Decider.UNKNOWN, IN_THE_FIGHT, ways)()
        untimed = self.small.bearing.in_fights
        raise CannotFollow(untimed[0].card if untimed else table.monsters[0].card)

    def _fallings(self, table: Table) -> dict[Hashable, Callable[[], object]]:
        return {("fall", it.name): partial(fall, table, it, table.party) for it in table.monsters}

    def _blows(self, table: Table) -> Iterator[tuple[Hashable, Callable[[], object]]]:
        for piece, hook in table.hooks(_FIGHT_HOOKS):
            parts = phrases(hook.phrase)
            has_target = any(isinstance(it, Pronoun) and it.word == "target" for it in parts)
            targets: Sequence[Piece | None] = list(table.figures) if has_target else [None]
            for target in targets:
                words = ("fire", piece.id, hook.serial, target and target.id)
                yield words, partial(fire, table, [(piece, hook)], None, target)
        for figure in (*table.sides[0], *table.sides[1]):
            for action in uses_of(table, fight_abilities(table, figure)):
                assert action.card
                play = partial(use, table, figure, action.card, hook_of(action), action.target)
                yield ("use", action.card.card.name, action.card.id, _with_holder(action)), play


def _is_left(deck: ForgetfulDeck, card: DeckCard) -> bool:
    return card.copies > deck.drawn.count(card.name)


def _with_holder(action: Action) -> Hashable:
    holder = action.card.holder if action.card else None
    return words_for(action), holder and holder.name, action.target and action.target.name
