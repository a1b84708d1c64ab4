"""The three decks."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from lu_lang.model.values import DeckCard

if TYPE_CHECKING:
    from lu_lang.engine.state.table import Table

Wanted = Callable[[DeckCard], bool]


class Deck:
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

    def shuffle(self) -> None:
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
        return next(filter(wanted, reversed(self.pile)), None)

    def mill(self, count: int) -> None:
        for _ in range(min(count, len(self.pile))):
            self.discards.append(self.pile.pop())
            self._changed(self.discards[-1], -1)

    def insert(self, card: DeckCard, copies: int, on_top: bool) -> None:
        self.added += [card] * copies
        at = len(self.pile) if on_top else 0
        self.pile[at:at] = [card] * copies
        self._changed(card, copies)
        if not on_top:
            self.shuffle()

    def remove(self, card: DeckCard) -> None:
        before = len(self.out)
        for cards in (self.pile, self.discards):
            self.out += [other for other in cards if other is card]
            cards[:] = [other for other in cards if other is not card]
        self._changed(card, before - len(self.out))

    def _changed(self, card: DeckCard, copies: int) -> None:
        self._table.revealed.clear()
        self._table.watcher.deck_changed(self.name, card, copies)
