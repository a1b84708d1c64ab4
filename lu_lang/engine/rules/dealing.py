"""Deals afresh all that the players can't see, for a bot that looks ahead."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import cast

from lu_lang.engine.rules.finds import wanted_beyond_exits
from lu_lang.engine.state.chance import Chance
from lu_lang.engine.state.decks import Deck, Glimpse
from lu_lang.engine.state.table import Table
from lu_lang.engine.state.watcher import NOBODY
from lu_lang.model.rooms import Room
from lu_lang.model.values import DeckCard

_name = attrgetter("name")


def deal_afresh(table: Table, seed: int) -> None:
    """The unseen cards are sorted before the shuffle, so that no trace of their order is left."""
    table.chance = Chance(f"{seed} dealt")
    for deck in table.decks.values():
        deck.discards.sort(key=_name)
        unseen = sorted(deck.pile[: deck.unseen], key=_name)
        table.chance.shuffle(deck.name, unseen)
        deck.glimpses = tuple(it for it in deck.glimpses if _still_tells(it, unseen))
        deck.pile[: len(unseen)] = _arranged(unseen, deck.glimpses) or unseen
        deck.previews = ()
    if table.revealed.keys() - {"room"}:
        watcher = table.watcher
        table.watch(NOBODY)
        _keep_revealed(table)
        table.watch(watcher)


def _still_tells(glimpse: Glimpse, unseen: Sequence[DeckCard]) -> bool:
    return sum(map(glimpse.wanted, unseen)) == sum(map(glimpse.wanted, glimpse.among))


def _arranged(cards: Sequence[DeckCard], glimpses: Iterable[Glimpse]) -> list[DeckCard] | None:
    """The cards, moved no more than they must be for the glimpses to be true, if they can be."""
    left, from_top, waiting = list(cards), [], list(glimpses)
    while waiting:
        free = (at for at in reversed(range(len(left))) if _may_come(left[at], waiting))
        at = next(free, None)
        if at is None:
            return None
        from_top.append(left.pop(at))
        waiting = [it for it in waiting if it.first is not from_top[-1]]
    return left + from_top[::-1]


def _may_come(card: DeckCard, glimpses: Iterable[Glimpse]) -> bool:
    return all(card is it.first or not it.wanted(card) for it in glimpses)


def _keep_revealed(table: Table) -> None:
    """What lies beyond an exit depends on the next tile, so that must be one that agrees."""
    tiles = table.decks["room"].pile
    is_seen = table.decks["room"].unseen < len(tiles)
    decks = [table.decks[name] for name in sorted(table.revealed) if name != "room"]
    if is_seen or not tiles:
        for deck in decks:
            _fit_to(table, deck, cast(Room, tiles[-1]) if tiles else None)
        return
    for at in reversed(range(len(tiles))):
        if all(_fit_to(table, deck, cast(Room, tiles[at])) for deck in decks):
            tiles.append(tiles.pop(at))
            return


def _fit_to(table: Table, deck: Deck, tile: Room | None) -> bool:
    """Arranges a deck to give the cards that were revealed, if it can after this tile."""
    unseen, seen = deck.pile[: deck.unseen], deck.pile[deck.unseen :]
    previews = []
    beyond = wanted_beyond_exits(table, deck.name, tile)
    for wanted, shown in zip(beyond, table.revealed[deck.name], strict=True):
        if wanted is None:
            continue
        fitting = [*filter(wanted, unseen)]
        known = next(filter(wanted, reversed(seen)), None)
        if known or not fitting:
            if known is not shown:
                return False
        elif first := next((card for card in fitting if card is shown), None):
            previews.append(Glimpse(first, wanted, unseen))
        else:
            return False
    arranged = _arranged(unseen, [*deck.glimpses, *previews])
    if arranged is None:
        return False
    deck.pile[: len(unseen)], deck.previews = arranged, tuple(previews)
    return True
