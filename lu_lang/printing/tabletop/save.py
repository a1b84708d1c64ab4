"""Lays the table. A unit of it is an inch of the printed game."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, product
from pathlib import Path
from typing import NamedTuple

from lu_lang import progress
from lu_lang.english import capitalised, plural
from lu_lang.model.components import DOTS_PER_INCH
from lu_lang.model.pack import Pack
from lu_lang.model.plain_cards import PlainCard
from lu_lang.model.values import DeckCard
from lu_lang.printing.edition import Edition, file_names
from lu_lang.printing.lettering import Face
from lu_lang.printing.pieces import Printable
from lu_lang.printing.rulebook import numbered_dice
from lu_lang.printing.stock import Stock
from lu_lang.printing.table import game_name, most_heroes
from lu_lang.printing.tabletop import objects
from lu_lang.printing.tabletop.dice import MOST_SIDES, STOCK_SIDES, CustomDie
from lu_lang.printing.tabletop.objects import State
from lu_lang.printing.tabletop.pictures import Pictures, cards_a_sheet, outline

_WIDTH, _DEPTH = 84, 48
"""The part of the table that is used."""
_GAP = 0.8
_HEROES_SPREAD = 16
_DICE_OF_EACH = 3
_SEATS = ("White", "Red", "Brown", "Orange", "Green", "Blue", "Purple", "Pink")


class Laid(NamedTuple):
    state: State
    width: float
    depth: float


def save_of(
    pack: Pack,
    edition: Edition,
    images: Sequence[Path],
    dice: Sequence[tuple[CustomDie, Path]],
    booklet: Path | None,
    pictures: Pictures,
) -> bytes:
    """`images` has one for each plate of the edition."""
    flats = {
        kind: [
            _tile(piece, images[at], pictures)
            for at, piece in enumerate(edition.pieces)
            if piece.kind == kind
            for _ in range(piece.copies)
        ]
        for kind in ("board", "token")
    }
    books = [
        objects.book(pictures.add("booklet", "pdf", it.read_bytes())) for it in [booklet] if it
    ]
    decks, others, heroes = _piles(edition, _cards(edition, images, pictures))
    rows = [
        [*flats["board"], *decks, *(Laid(book, 8, 9) for book in books), *others],
        flats["token"],
        list(_dice(pack, dice, pictures)),
        heroes,
    ]
    places = product((-34, 34), (-10, 10, -30, 30))
    seats = list(zip(_SEATS, places, strict=True))[: max(2, most_heroes(pack))]
    states = _arranged(rows) + [objects.hand(colour, x, z) for colour, (z, x) in seats]
    _number(states, count(1))
    save = {
        "SaveName": objects.as_text(game_name(pack)),
        "GameMode": objects.as_text(game_name(pack)),
        "Date": "",
        "VersionNumber": "",
        "Gravity": 0.5,
        "PlayArea": 0.5,
        "Table": "Table_Custom",
        "TableURL": pictures.add_cloth(),
        "Sky": "Sky_Museum",
        "Note": "Shuffle each deck before you start.",
        "Rules": "",
        "LuaScript": "",
        "XmlUI": "",
        "ObjectStates": states,
    }
    return json.dumps(save, ensure_ascii=False, indent=1).encode() + b"\n"


def _inches(stock: Stock) -> tuple[float, float]:
    width, height = outline(stock)
    return width / DOTS_PER_INCH, height / DOTS_PER_INCH


def _stem(*words: str) -> str:
    return file_names({0: " ".join(words)})[0]


def _tile(piece: Printable, image: Path, pictures: Pictures) -> Laid:
    address = pictures.add_piece(_stem(piece.name), image, piece.stock)
    width, height = _inches(piece.stock)
    tile = objects.tile(capitalised(piece.name), address, height, piece.stock.hexagon)
    return Laid(tile | {"Locked": piece.kind == "board"}, width, height)


def _cards(edition: Edition, images: Sequence[Path], pictures: Pictures) -> dict[int, State]:
    """By their place in the edition. The cards of a sheet share a back."""
    by_back: dict[int, list[int]] = defaultdict(list)
    for at, (piece, back) in enumerate(zip(edition.pieces, edition.backs, strict=True)):
        if piece.back and back is not None:
            by_back[back].append(at)
    sheets = [
        (back, fronts[first : first + most])
        for back, fronts in by_back.items()
        for most in [cards_a_sheet(edition.plates[back].stock)]
        for first in range(0, len(fronts), most)
    ]
    cards = {}
    for number, (back, fronts) in enumerate(progress.each("Laying the table", sheets), 1):
        stock = edition.plates[back].stock
        stem = _stem(stock.name, Path(edition.files[back]).stem)
        sheet = pictures.add_sheet(stem, [images[at] for at in fronts], images[back], stock)
        for slot, at in enumerate(fronts):
            name, text = edition.pieces[at].name, words_on(edition.plates[at].face)
            height = _inches(stock)[1]
            cards[at] = objects.card(name, text, number, sheet, slot, height, stock.hexagon)
    return cards


def _piles(edition: Edition, cards: dict[int, State]) -> tuple[list[Laid], list[Laid], list[Laid]]:
    """The decks, the other piles, and the heroes."""
    piles: dict[tuple[str, Stock], list[int]] = defaultdict(list)
    for at in sorted(cards):
        piece = edition.pieces[at]
        piles[_pile_name(piece), piece.stock] += [at] * piece.copies
    decks: list[Laid] = []
    others: list[Laid] = []
    heroes: list[Laid] = []
    for (name, stock), held in piles.items():
        first, (width, height) = edition.pieces[held[0]], _inches(stock)
        if first.kind == "hero" and len(held) <= _HEROES_SPREAD:
            heroes += [Laid(objects.pile(name, [cards[at]], False), width, height) for at in held]
        else:
            is_deck = bool(first.deck) or isinstance(first.about, PlainCard)
            pile = objects.pile(name, [cards[at] for at in held], face_down=is_deck)
            (decks if is_deck else others).append(Laid(pile, width, height))
    return decks, others, heroes


def _pile_name(piece: Printable) -> str:
    if piece.deck:
        return f"{capitalised(piece.deck)} deck"
    if isinstance(piece.about, PlainCard) and piece.back and piece.back.about:
        return piece.back.about.name  # Only their backs tell the decks of such a game apart.
    if piece.kind == "spare":
        return "Spares"
    if isinstance(piece.about, DeckCard) and piece.about.set_aside:
        return "Set aside"
    return capitalised(plural(piece.kind))


def _dice(pack: Pack, dice: Sequence[tuple[CustomDie, Path]], pictures: Pictures) -> Iterator[Laid]:
    sides = [it for it in STOCK_SIDES if it in numbered_dice(pack)]
    states = [objects.thing(f"Die_{it}", f"d{it}") for it in sides]
    for die, image in dice:
        if len(die.shown) > MOST_SIDES:
            yield Laid(objects.lots(die), 3, 3)
        else:
            model = pictures.add(_stem(die.name), "obj", die.model)
            texture = pictures.add_piece(_stem(die.name), image, die.plate.stock)
            states.append(objects.die(die, model, texture))
    for state in states:
        yield Laid(objects.endless(state), 3, 3)
        yield from [Laid(state, 1.6, 1)] * _DICE_OF_EACH


def _arranged(rows: Sequence[Sequence[Laid]]) -> list[State]:
    """From the far side, which leaves the near side for play. A large game is scaled down."""
    scale = 1.0
    while True:
        places, x, top, bottom = [], 0.0, 0.0, 0.0
        for row in rows:
            for at, laid in enumerate(row):
                width, depth = ((side + _GAP) * scale for side in (laid.width, laid.depth))
                if at == 0 or x + width > _WIDTH:
                    x, top = 0, bottom
                places.append((laid.state, x + width / 2, top + depth / 2))
                x, bottom = x + width, max(bottom, top + depth)
        if bottom <= _DEPTH:
            break
        scale *= 0.9
    return [
        _moved(state, scale, {"posX": round(x - _WIDTH / 2, 3), "posZ": round(_DEPTH / 2 - z, 3)})
        for state, x, z in places
    ]


def _moved(state: State, scale: float, place: dict[str, float]) -> State:
    old = state["Transform"]
    sizes = {key: round(old[key] * scale, 4) for key in ("scaleX", "scaleY", "scaleZ")}
    moved = state | {"Transform": old | sizes | place}
    if inner := state.get("ContainedObjects"):
        moved["ContainedObjects"] = [_moved(each, scale, {}) for each in inner]
    return moved


def _number(states: Sequence[State], numbers: Iterator[int]) -> None:
    for state in states:
        state["GUID"] = f"{next(numbers):06x}"
        _number(state.get("ContainedObjects", ()), numbers)


def words_on(face: Face) -> str:
    """All that a card says below its name."""

    def plain(runs: Sequence[str | Face]) -> str:
        return "".join(
            it if isinstance(it, str) else it.get("bold") or it.get("word") or it.get("name", "")
            for it in runs
        )

    lines = [capitalised(plain(face["kind"]))]
    lines += [f"{stat['label']}: {plain(stat['value'])}" for stat in face.get("stats", ())]
    lines += map(plain, face["text"])
    for label, parts in (
        ("Exits", [way["words"] for way in face.get("exits", ())]),
        ("Slots", [" or ".join(sockets) for sockets in face.get("slots", ())]),
        ("Darkness", [face["darkness"]["words"]] if face["darkness"] else []),
    ):
        lines += [f"{label}: {', '.join(parts)}"] * bool(parts)
    lines += [face["aside"], face.get("flavour", "")]
    return "\n".join(filter(None, lines)).replace("\N{NO-BREAK SPACE}", " ")
