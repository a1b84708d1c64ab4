"""Puts all that the engine leaves open, the dice, the decks and the choices, as one question."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from math import comb, prod
from typing import Any, Protocol, Self, TypeVar, cast

from lu_lang.analysis.exploration.cutting.open_steps import Undecided
from lu_lang.analysis.exploration.cutting.small_pack import SmallPack
from lu_lang.analysis.exploration.stand_ins import NEVER
from lu_lang.analysis.exploration.stepping.forks import Decider
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.chance import FaceDown, SymbolDie
from lu_lang.engine.state.context import EffectContext
from lu_lang.engine.state.decisions import Decision
from lu_lang.engine.state.decks import Deck, Wanted
from lu_lang.engine.state.hooks import Compiled, Script
from lu_lang.engine.state.pieces import HeldQuest
from lu_lang.engine.state.table import Table
from lu_lang.model.base import construct
from lu_lang.model.items import Item, Quest
from lu_lang.model.values import DeckCard
from lu_lang.rules.attack import Face, face_value

T = TypeVar("T")
Likeness = Callable[[DeckCard], Hashable]

AT_A_STOP, IN_THE_FIGHT, GETS, BOSS_COMES = "at a stop", "in the fight", "gets", "boss comes"
"""Questions that aren't about the effect of one card."""
LEAVE = "leave"
_LOOKOUT = construct(Quest, {"name": "", "find": (NEVER,)})


def grouped(things: Iterable[T], likeness: Callable[[T], Hashable]) -> dict[Hashable, list[T]]:
    groups: dict[Hashable, list[T]] = {}
    for thing in things:
        groups.setdefault(likeness(thing), []).append(thing)
    return groups


def words_for(action: Action) -> Hashable:
    """The same for an action of the small pack and for its like in the whole game."""
    card, target = action.card, action.target
    which = action.number if action.verb == "use" else action.text
    return action.verb, card and card.card.name, target and target.name.split(" #")[0], which


def post_lookout(table: Table, look: Callable[[EffectContext], None]) -> None:
    """Calls `look` in each new room, just when quests are tested, as the first of them."""
    table.quests.insert(0, lookout(table, look))


def lookout(table: Table, look: Callable[[EffectContext], None]) -> HeldQuest:
    """A quest that is never met, and that calls `look` when it is tested."""

    def test(context: EffectContext) -> int:
        look(context)
        return 0

    script = Script(_LOOKOUT, "quest", frozenset(), tests=(cast(Compiled[int], test),))
    quest = table.maker.make(HeldQuest, script, "")
    quest.drawn_at_move = -1
    return quest


class Director(Undecided):
    """It is a table's chance and its player. The first answer to a question does the least."""

    table: Table

    def __init__(self, small: SmallPack, likeness: Likeness) -> None:
        self.small, self.likeness = small, likeness

    def answer(
        self,
        decider: Decider,
        question: Hashable,
        answers: Sequence[Hashable],
        weights: Sequence[int | Fraction] = (),
    ) -> int:
        """The position of one of at least two answers. With no weights they are equally likely."""
        raise NotImplementedError

    def one_of(
        self,
        decider: Decider,
        question: Hashable,
        groups: dict[Hashable, list[T]],
    ) -> T:
        """The first of a group. Chance goes by their sizes."""
        answers = list(groups)
        if len(answers) == 1:
            return groups[answers[0]][0]
        weights = [len(group) for group in groups.values()]
        return groups[answers[self.answer(decider, question, answers, weights)]][0]

    def _asking(self) -> str | None:
        running = self.table.running
        return running[-1][0].card.name if running else None

    # Choices

    def place_matters(self, decision: Decision) -> bool:
        assert decision.card
        return self.small.gear_matters and self.small.bearing.tells(decision.card.card)

    def choose(self, table: Table, decision: Decision) -> Action:
        options, card = list(decision.options), decision.card
        question = (decision.kind, card and card.card.name)
        words = words_for
        if decision.kind == "may":
            options.reverse()
        elif decision.kind == "place":
            if not self.place_matters(decision):
                return next(action for action in options if action.verb == "give")
        elif decision.kind == "start":
            words = self._words_for_gear
            options.sort(key=lambda action: words(action) != "")
        elif decision.kind == "order":
            words = self._words_for_card
        return self.one_of(Decider.PARTY, question, grouped(options, words))

    def _words_for_gear(self, action: Action) -> Hashable:
        item = self.table.book.pack.named(Item)[action.text]
        return item.name if self.small.bearing.tells(item) or item.price else ""

    def _words_for_card(self, action: Action) -> Hashable:
        decks = self.table.decks.values()
        cards = (card for deck in decks for card in (*deck.pile, *deck.discards))
        return self.likeness(next(card for card in cards if card.name == action.text))

    # Dice

    def number(self, sides: int) -> int:
        return 1 + self.pick(sides)

    def pick(self, count: int) -> int:
        question = (count, self._asking())
        return self.answer(Decider.CHANCE, question, range(count)) if count > 1 else 0

    def faces(self, dice: Sequence[SymbolDie]) -> list[Face]:
        return [
            self.one_of(
                Decider.CHANCE,
                (die.name, self._asking()),
                grouped(sorted(die.sides, key=face_value), lambda face: face),
            )
            for die in dice
        ]

    # Decks

    def shuffle(self, deck: str, cards: list[Any]) -> None:
        """The order is settled only as cards are uncovered."""

    def uncover(self, deck: FaceDown, count: int, wanted: Wanted | None = None) -> None:
        pile, unseen = deck.pile, deck.unseen
        if wanted is None:
            for top in reversed(range(max(0, len(pile) - count), unseen)):
                groups = grouped(pile[: top + 1], self.likeness)
                bring_up(pile, top + 1, [self.one_of(Decider.CHANCE, deck.name, groups)])
        elif not any(map(wanted, pile[unseen:])):
            matching = [card for card in pile[:unseen] if wanted(card)]
            if matching:
                card = self.one_of(Decider.CHANCE, deck.name, grouped(matching, self.likeness))
                others = [it for it in pile[:unseen] if not wanted(it)]
                bring_up(pile, unseen, [card, *self._passed(deck.name, others, len(matching))])

    def _passed(self, deck: str, others: list[DeckCard], matching: int) -> list[DeckCard]:
        """The cards that lie above the first match. Each one above makes the next likelier."""
        if not self.small.discards_matter(deck):
            return []
        passed: list[DeckCard] = []
        below = 0
        for likeness, cards in grouped(others, self.likeness).items():
            counts = range(len(cards) + 1)
            weights = [
                comb(len(cards), count)
                * _rising(len(passed) + 1, count)
                * _rising(below + matching, len(cards) - count)
                for count in counts
            ]
            count = self.answer(Decider.CHANCE, (deck, "passed", likeness), counts, weights)
            passed += cards[:count]
            below += len(cards) - count
        return passed


def _rising(first: int, factors: int) -> int:
    return prod(range(first, first + factors))


def bring_up(pile: list[DeckCard], among: int, cards: Sequence[DeckCard]) -> None:
    """Moves some cards to the top of the bottom part of a pile, the last of them topmost."""
    for card in cards:
        pile.insert(among - 1, pile.pop(next(at for at, it in enumerate(pile) if it is card)))


class ForgetfulDeck(Deck):
    """It has no order and no discards. It only knows which of the cards that tell are gone."""

    __slots__ = ("_dealer", "drawn")

    def __init__(self, table: Table, name: str, dealer: "Dealer") -> None:
        super().__init__(table, name, ())
        self._dealer = dealer
        self.drawn: tuple[str, ...] = ()

    def copy(self, table: Table) -> Self:
        twin = super().copy(table)
        twin._dealer, twin.drawn, twin.discards, twin.out = self._dealer, self.drawn, [], []
        return twin

    def draw(self, wanted: Wanted) -> DeckCard | None:
        return self._dealer.draw_at_will(self, wanted)

    def mill(self, count: int) -> None:
        self._dealer.stir(self, count)

    def reshuffle(self) -> None:
        self._dealer.stir(self, None)


class Dealer(Protocol):
    def draw_at_will(self, deck: ForgetfulDeck, wanted: Wanted) -> DeckCard | None: ...

    def stir(self, deck: ForgetfulDeck, discarded: int | None) -> None: ...
