"""Everything that is in one copy of the game."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from lu_lang.compile.places import key_of
from lu_lang.model.base import Declared
from lu_lang.model.components import PRINTED_KINDS
from lu_lang.model.items import Base, Item
from lu_lang.model.pack import Pack
from lu_lang.model.plain_cards import PlainCard
from lu_lang.model.rooms import Room
from lu_lang.model.values import Card, DeckCard
from lu_lang.printing import booklet, table
from lu_lang.printing.backs import Backs, Reverse
from lu_lang.printing.faces import Faces
from lu_lang.printing.lettering import Face, Lettering
from lu_lang.printing.spares import spares_of
from lu_lang.printing.stock import Stock, Stocks
from lu_lang.rules.decks import can_be_drawn
from lu_lang.rules.exploration import is_among


@dataclass(frozen=True, eq=False)
class Printable:
    kind: str
    """A kind of card, or `spare`, `stand-in`, `token`, `board`, `booklet` or `box`."""
    name: str
    stock: Stock
    face: Callable[[], Face]
    copies: int = 1
    back: Reverse | None = None
    """A token has its face on both sides."""
    about: Declared | None = None
    deck: str | None = None
    """The one that it starts in."""


def pieces_of(pack: Pack, game: str | None = None) -> list[Printable]:
    """Tokens, a board and a box exist only where a component holds them. Backs name `game`."""
    stocks, lettering = Stocks(pack), Lettering(pack)
    backs = Backs(lettering, pack.name if game is None else game)
    pieces = [piece for piece in _cards(pack, stocks, Faces(lettering), backs) if piece.copies]
    if stocks.holds("token"):
        for name, face, about in table.tokens(lettering):
            pieces.append(Printable("token", name, stocks.of("token"), face.copy, about=about))
    for kind, draw in (("board", table.board), ("box", table.box)):
        if stocks.holds(kind):
            pieces.append(Printable(kind, kind, stocks.of(kind), partial(draw, lettering)))
    paper = stocks.of("booklet")
    return pieces + bound(booklet.pages(lettering, paper, {it.kind for it in pieces}), paper)


def bound(pages: Sequence[booklet.Page], paper: Stock) -> list[Printable]:
    """Numbered, and padded to whole sheets."""
    per_sheet = paper.component.items_per_sheet if paper.component else 1
    pages = [*pages, *[booklet.NOTES] * (-len(pages) % min(per_sheet, 16))]
    return [
        Printable(
            "booklet", f"page {at:02}", paper, partial(booklet.numbered, page, at), about=page.about
        )
        for at, page in enumerate(pages, 1)
    ]


def _cards(pack: Pack, stocks: Stocks, faces: Faces, backs: Backs) -> Iterator[Printable]:
    cards = [card for card in pack.every(Card) if card.keyword in PRINTED_KINDS]
    homes = [stocks.of(card.keyword, card.name) for card in cards]
    spares = spares_of(pack)
    used: dict[str | None, set[str]] = defaultdict(set)
    for card, stock in zip(cards, homes, strict=True):
        if not isinstance(card, DeckCard) or card.copies or spares.shuffled_in[key_of(card)]:
            used[_deck_of(pack, card)].add(stock.name)
    added = {it for mission in pack.missions for it in mission.adds}
    for card, stock in zip(cards, homes, strict=True):
        copies = card.copies if isinstance(card, DeckCard | PlainCard) else 1
        deck, is_set_aside = _deck_of(pack, card), isinstance(card, DeckCard) and card.set_aside
        taken, shuffled_in = spares.taken[key_of(card)], spares.shuffled_in[key_of(card)]
        if not deck or (isinstance(card, DeckCard) and is_set_aside and not is_among(card, added)):
            # It never starts in a deck, so it is its own spare.
            copies, taken, shuffled_in = max(copies, taken + shuffled_in), 0, 0
        word = deck or card.keyword
        if not deck and isinstance(card, Item) and not isinstance(card, Base):
            word = "treasure"
        if not deck and isinstance(card, Room):
            word, copies = "map", 1
        back = backs.of(word, card.keyword, card.name)
        starts_in = None if is_set_aside else deck
        piece = Printable(
            card.keyword, card.name, stock, partial(faces.of, card), copies, back, card, starts_in
        )
        # Cards of two sizes can't be shuffled together, so the odd one has a stand-in in the deck.
        if deck and len(used[deck]) > 1 and stock.name != stocks.of(deck).name:
            face = partial(faces.stand_in, card)
            stand_in = replace(piece, kind="stand-in", stock=stocks.of(deck), face=face)
            stand_in = replace(stand_in, back=backs.of(deck))
            yield from _with_spares(stand_in, 0, shuffled_in)
            back = backs.of(card.keyword, card.keyword, card.name)
            yield replace(piece, copies=copies + taken + shuffled_in, back=back, deck=None)
        else:
            yield from _with_spares(piece, taken, shuffled_in)


def _with_spares(piece: Printable, taken: int, shuffled_in: int) -> Iterator[Printable]:
    """A spare is marked, so that it never swells its deck. It has a Darkness if it can be drawn."""
    yield piece
    if count := taken + shuffled_in:
        marks: Face = {"aside": "Spare"} | ({} if shuffled_in else {"darkness": None})
        yield replace(
            piece, kind="spare", copies=count, deck=None, face=lambda: piece.face() | marks
        )


def _deck_of(pack: Pack, card: Card) -> str | None:
    return card.deck if isinstance(card, DeckCard) and can_be_drawn(pack, card) else None
