"""The three decks."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple, Self

from lu_lang.model.values import DeckCard

if TYPE_CHECKING:
    from lu_lang.engine.state.table import Table

Wanted = Callable[[DeckCard], bool]


class Glimpse(NamedTuple):
    """What a look into a deck showed: which of the wanted cards lies nearest the top."""

    first: DeckCard
    wanted: Wanted
    among: list[DeckCard]
    """The cards that were unseen then. Once a wanted one has turned up, it says no more."""


class Deck:
    __slots__ = (
        "_table",
        "_unseen",
        "added",
        "discards",
        "glimpses",
        "name",
        "out",
        "pile",
        "previews",
    )

    def __init__(self, table: Table, name: str, cards: Iterable[DeckCard]) -> None:
        self._table = table
        self.name = name
        self.pile = list(cards)
        """The top card is the last."""
        self.discards: list[DeckCard] = []
        self.out: list[DeckCard] = []
        """Its cards that have left the game."""
        self.added: list[DeckCard] = []
        """The cards that effects have put in."""
        self._unseen = len(self.pile)
        self.glimpses: tuple[Glimpse, ...] = ()
        """What the players know of the unseen cards."""
        self.previews: tuple[Glimpse, ...] = ()
        """The glimpses behind the latest `reveal`. They are known once the next tile is."""

    def copy(self, table: Table) -> Self:
        twin = object.__new__(type(self))
        twin._table, twin.name, twin._unseen = table, self.name, self._unseen
        twin.pile, twin.discards = self.pile.copy(), self.discards.copy()
        twin.out, twin.added = self.out.copy(), self.added.copy()
        twin.glimpses, twin.previews = self.glimpses, self.previews
        return twin

    @property
    def unseen(self) -> int:
        """How many cards, from the bottom of the pile, lie in an order that nobody knows."""
        return min(self._unseen, len(self.pile))

    def show(self, count: int) -> None:
        """The players look at the top cards."""
        self._table.chance.uncover(self, count)
        self._unseen = max(0, min(self._unseen, len(self.pile) - count))

    def take_top(self) -> DeckCard:
        self._table.chance.uncover(self, 1)
        return self.pile.pop()

    def take_first(self, wanted: Wanted) -> DeckCard:
        """There must be one. Cards that are passed over are shuffled back in."""
        self._table.chance.uncover(self, 1, wanted)
        at = max(at for at, card in enumerate(self.pile) if wanted(card))
        card = self.pile.pop(at)
        if at < len(self.pile):
            self.shuffle()
        return card

    def shuffle(self) -> None:
        self._unseen, self.glimpses = len(self.pile), ()
        self._table.chance.shuffle(self.name, self.pile)
        self._table.watcher.shuffled(self.name, self.pile)
        self._table.revealed.clear()

    def reshuffle(self) -> None:
        self.pile += self.discards
        self.discards = []
        self.shuffle()

    def draw(self, wanted: Wanted) -> DeckCard | None:
        """Turns cards over until one is wanted. A whole pass with no match gives none."""
        if not self.pile and not self.discards:
            return None
        passed = 0
        card = None
        for again in (False, True):
            if again:
                self.reshuffle()
            self._table.chance.uncover(self, 1, wanted)
            pile = self.pile
            while pile:
                top = pile.pop()
                if wanted(top):
                    card = top
                    break
                self.discards.append(top)
                passed += 1
            if card:
                break
        self._table.watcher.drew(self.name, card, passed)
        return card

    def peek(self, wanted: Wanted) -> DeckCard | None:
        """What `draw` would give, or None if that waits on a reshuffle."""
        self._table.chance.uncover(self, 1, wanted)
        return next(filter(wanted, reversed(self.pile)), None)

    def preview(self, wanted: Wanted) -> DeckCard | None:
        """Peeks on the players' behalf."""
        card, unseen = self.peek(wanted), self.unseen
        if card and not any(map(wanted, self.pile[unseen:])):
            self.previews += (Glimpse(card, wanted, self.pile[:unseen]),)
        return card

    def mill(self, count: int) -> None:
        for _ in range(min(count, len(self.pile))):
            self.discards.append(self.take_top())
            self._changed(self.discards[-1], -1)

    def insert(self, card: DeckCard, copies: int, on_top: bool) -> None:
        self.added += [card] * copies
        self._unseen = self.unseen
        at = len(self.pile) if on_top else 0
        self.pile[at:at] = [card] * copies
        self._changed(card, copies)
        if not on_top:
            self.shuffle()

    def remove(self, card: DeckCard) -> None:
        before = len(self.out)
        self._unseen = sum(other is not card for other in self.pile[: self._unseen])
        for cards in (self.pile, self.discards):
            self.out += [other for other in cards if other is card]
            cards[:] = [other for other in cards if other is not card]
        self._changed(card, before - len(self.out))

    def _changed(self, card: DeckCard, copies: int) -> None:
        self._table.revealed.clear()
        self._table.watcher.deck_changed(self.name, card, copies)
