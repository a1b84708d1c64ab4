"""Which deck a card belongs to, and how many are drawn."""

from lu_lang.model.figures import Encounter
from lu_lang.model.items import Item, Quest
from lu_lang.model.pack import Pack
from lu_lang.model.rooms import Room
from lu_lang.model.values import DeckCard

DECKS: dict[str, tuple[type[DeckCard], ...]] = {
    "room": (Room,),
    "encounter": (Encounter,),
    "treasure": (Item, Quest),
}


def card_of_deck(pack: Pack, deck: str, name: str) -> DeckCard | None:
    """The card of that name, if it is of a kind that the deck holds."""
    return next((pack.named(kind)[name] for kind in DECKS[deck] if name in pack.named(kind)), None)


def can_be_drawn(pack: Pack, card: DeckCard) -> bool:
    """A room can, unless an exit leads to it. Any other card needs a `darkness`."""
    if isinstance(card, Room):
        return card.name not in pack.named_rooms
    return isinstance(card, Encounter | Item | Quest) and card.darkness is not None


def cards_for(heroes: int, heroes_each: int) -> int:
    """How many a room gives: one card for so many heroes, rounded up."""
    return -(-heroes // heroes_each)
