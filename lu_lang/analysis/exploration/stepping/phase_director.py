"""Stands for the party, the decks and the course of fights while a part of a turn is played."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import compress
from typing import NamedTuple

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
    words_for,
)
from lu_lang.analysis.exploration.stepping.forks import Decider
from lu_lang.analysis.exploration.stepping.parts import (
    DRAWN_DECKS,
    Happened,
    Offered,
    Stirred,
)
from lu_lang.analysis.exploration.stepping.replays import Replayer
from lu_lang.analysis.exploration.stepping.situations import TableKeys
from lu_lang.engine.rules import turns as engine
from lu_lang.engine.rules.abilities import fight_abilities, hook_of, use, uses_of
from lu_lang.engine.rules.flow import carry_out
from lu_lang.engine.rules.gear import rearrange
from lu_lang.engine.rules.health import fall
from lu_lang.engine.rules.triggers import fire
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.decisions import Decision
from lu_lang.engine.state.decks import Wanted
from lu_lang.engine.state.pieces import Figure, Piece
from lu_lang.engine.state.table import Table
from lu_lang.engine.state.watcher import Watcher
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.base import Declared
from lu_lang.model.fields import phrases
from lu_lang.model.figures import Encounter
from lu_lang.model.footprints import Arrival
from lu_lang.model.formulas import Pronoun
from lu_lang.model.values import DeckCard

_MOST_IN_A_FIGHT = 30
_FIGHT_HOOKS = f"after {IN_A_FIGHT.name}"


class _Offer(NamedTuple):
    offered: Offered
    left: int
    """How many different cards can come."""
    groups: Mapping[Hashable, DeckCard | None]
    """One card of each likeness."""


class NewsWatcher(Watcher):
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


class PhaseDirector(Replayer):
    def __init__(self, small: SmallPack, likeness: Likeness, keys: TableKeys) -> None:
        super().__init__(small, likeness)
        self._keys = keys
        self._rearranging: Hashable = None
        self._moves = 0
        self._offers: dict[Hashable, _Offer] = {}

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
        matches = tuple(map(wanted, self._cards[deck.name]))
        if (key := (deck.name, matches, deck.drawn)) not in self._offers:
            self._offers[key] = self._offer(deck, [*compress(self._cards[deck.name], matches)])
        offered, left, groups = self._offers[key]
        if self._may_give_nothing(deck.name, left) and () not in groups:
            groups = {**groups, (): None}
        answers = sorted(groups, key=lambda likeness: isinstance(likeness, str))
        self.news.append(offered)
        at = self.answer(Decider.DECK, GETS, answers)
        self.news.pop()
        card = groups[answers[at]]
        if card is None:
            return None
        if deck.name == "treasure" and small.bearing.tells(card):
            deck.drawn += (card.name,) * (card.name not in self._inserted)
        self.table.watcher.drew(deck.name, card, 0)
        return small.own(card)

    def _offer(self, deck: ForgetfulDeck, matching: list[DeckCard]) -> _Offer:
        names, withheld = frozenset([card.name for card in matching]), self._withheld(deck)
        left = [it for it in matching if it.name not in withheld and _is_left(deck, it)]
        groups = {likeness: cards[0] for likeness, cards in grouped(left, self.likeness).items()}
        return _Offer(Offered(deck.name, names, names & withheld), len(left), groups)

    def stir(self, deck: ForgetfulDeck, discarded: int | None) -> None:
        """Only whoever samples the decks needs to hear of it."""
        if self.small.focus.detail is Detail.SAMPLED:
            self.news.append(Stirred(deck.name, discarded))
            self.answer(Decider.DECK, GETS, [()])
            self.news.pop()

    def _withheld(self, deck: ForgetfulDeck) -> frozenset[str]:
        focus = self.small.focus
        if deck.name != "treasure" or focus.most_found is None:
            return frozenset()
        asked = {thing.name for thing in focus.asked}
        if sum(name not in asked for name in deck.drawn) < focus.most_found:
            return frozenset()
        told = self.small.told_treasure
        return frozenset(it.name for it in told if it.name not in asked and _is_left(deck, it))

    def _may_give_nothing(self, deck: str, left: int) -> bool:
        """Treasure runs out. Encounters come back, unless an effect moves them."""
        on_the_map = sum(isinstance(figure.card, Encounter) for figure in self.table.figures)
        is_short = self._moves_encounters or left <= on_the_map
        return deck == "treasure" or is_short or self.small.ignores_other_encounters

    @cached_property
    def _moves_encounters(self) -> bool:
        return bool(self.small.bearing.in_play.writing(Thing(Aspect.DECK, "encounter")))

    @cached_property
    def _cards(self) -> dict[str, list[DeckCard]]:
        return {deck: self.small.deck_cards(deck) for deck in DRAWN_DECKS}

    @cached_property
    def _inserted(self) -> set[str]:
        effects = self.small.bearing.in_play.effects
        brought = (card for effect in effects for card in effect.footprint.brings)
        return {card.name for card in brought if card.arrival is Arrival.IN_DECK}

    # Fights

    def fight(self, table: Table) -> None:
        """The monsters fall in any order, and meanwhile any effect of a fight may go off."""
        for _ in range(len(table.monsters)):
            if first := self._may_as_well_fall(table.monsters):
                fall(table, first, table.party)
        if table.monsters:
            self._go_any_way(table, lambda: self._fallings(table), lambda: not table.monsters)

    def _may_as_well_fall(self, monsters: Sequence[Figure]) -> Figure | None:
        """One that can go first with no way lost."""
        small = self.small
        others = (it for it in monsters if not small.bearing.tells(it.card))
        if small.ignores_other_encounters and (other := next(others, None)):
            return other
        are_alike = small.ignores_other_encounters and len({id(it.card) for it in monsters}) == 1
        is_plain = len(monsters) == 1 or are_alike or not small.heeds_falls
        return monsters[0] if monsters and is_plain and not small.bearing.in_fights else None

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
