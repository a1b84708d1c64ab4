"""How many of each card a game can call for from outside the decks."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from heapq import nlargest
from typing import NamedTuple, assert_never

from lu_lang import limits
from lu_lang.analysis.dice.bounds import bounds_of
from lu_lang.compile.places import key_of
from lu_lang.compile.scope import Key
from lu_lang.model.base import Declared, Phrase
from lu_lang.model.figures import Hero
from lu_lang.model.footprints import Arrival, Brought, When
from lu_lang.model.formulas import Extremum
from lu_lang.model.pack import Pack
from lu_lang.model.values import DeckCard
from lu_lang.model.vocabulary import Die
from lu_lang.printing.table import most_heroes
from lu_lang.rules.card_effects import CardEffect, brought_card, card_effects
from lu_lang.rules.formulas import NeedsGame


class Spares(NamedTuple):
    taken: Counter[Key]
    """Those that go straight to a hero or into a fight."""
    shuffled_in: Counter[Key]
    unbounded: list[tuple[CardEffect, Key]]
    """The effects whose count has no known greatest value. Each counts as one for each hero."""


def spares_of(pack: Pack) -> Spares:
    """Enough for any party of different heroes, and for each effect to happen once."""
    spares = Spares(Counter(), Counter(), [])
    seats = most_heroes(pack)
    starting_gear: dict[Key, Counter[str]] = defaultdict(Counter)
    summoned: set[Key] = set()
    for effect, brought, key in _all_brought(pack):
        owner = effect.card
        most = _most(brought.copies, pack)
        if most is None and brought.arrival in (Arrival.HELD, Arrival.IN_DECK):
            spares.unbounded.append((effect, key))
        count = (seats if most is None else most) * (
            owner.copies if isinstance(owner, DeckCard) else 1
        )
        match brought.arrival:
            case Arrival.HELD if effect.when is When.SET_UP and isinstance(owner, Hero):
                starting_gear[key][owner.name] += count
            case Arrival.HELD:
                spares.taken[key] += count
            case Arrival.IN_DECK:
                spares.shuffled_in[key] += count
            case Arrival.ON_MAP:
                summoned.add(key)  # One card serves all its figures.
            case Arrival.NO_COPY | Arrival.LAID:
                pass
            case _:
                assert_never(brought.arrival)
    for key, by_hero in starting_gear.items():
        spares.taken[key] += sum(nlargest(seats, by_hero.values()))
    spares.taken.update(summoned)
    return spares


def _all_brought(pack: Pack) -> Iterator[tuple[CardEffect, Brought, Key]]:
    for owner in pack.every(Declared):
        for effect in card_effects(pack, owner):
            for brought in effect.footprint.brings:
                if card := brought_card(pack, brought):
                    yield effect, brought, key_of(card)


def _most(copies: Phrase | int, pack: Pack) -> int | None:
    """None for a formula that only a game in progress can work out."""
    if isinstance(copies, int):
        return copies
    if isinstance(copies, Extremum) and copies.which == "min":
        # One known operand is enough to hold it down.
        ends = (_most(operand, pack) for operand in copies.operands)
        return min((end for end in ends if end is not None), default=None)
    games = (pack.settings, *pack.missions)
    variables = {
        "heroes": (1, most_heroes(pack)),
        "darkness": (0, max(it.darkness_scale.high for it in games)),
        "turn": (0, max(it.last_turn for it in games)),
    }
    try:
        return min(max(0, bounds_of(copies, variables, pack.named(Die))[1]), limits.COPIES)
    except NeedsGame:
        return None
