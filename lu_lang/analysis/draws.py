"""What a room draws from a freshly shuffled deck."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from lu_lang.model.figures import Encounter
from lu_lang.model.items import Item, Quest
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.rules import exploration as rules

_LONGEST_TABLE = 200


class CardOdds(NamedTuple):
    name: str
    copies: int
    chance: Fraction
    widened: bool
    """It matches only because it shares a trait with the room."""


class DeckOdds(NamedTuple):
    size: int
    cards: list[CardOdds]
    """Those that match, the likeliest first."""
    turned: dict[int, Fraction]
    """The chance of turning over each number of cards, the match included, up to 200."""
    mean_turned: Fraction


class DrawOdds(NamedTuple):
    mission: str
    darkness: int
    traits: tuple[str, ...]
    encounters: DeckOdds
    treasures: DeckOdds


def draw_odds(pack: Pack, mission: Mission, traits: frozenset[str], darkness: int) -> DrawOdds:
    of_boss = rules.boss_traits(pack, mission)

    def odds(deck: Sequence[Encounter | Item | Quest]) -> DeckOdds:
        drawn = [c for c in deck if darkness in rules.drawn_at(c, traits, of_boss, mission)]
        size, matches = sum(card.copies for card in deck), sum(card.copies for card in drawn)
        cards = [
            CardOdds(c.name, c.copies, Fraction(c.copies, matches), not c.darkness.holds(darkness))
            for c in sorted(drawn, key=lambda card: (-card.copies, card.name))
            if c.darkness
        ]
        mean = Fraction(size + 1, matches + 1) if matches else Fraction(size)
        return DeckOdds(size, cards, _turned(size, matches), mean)

    decks = rules.deck_cards(pack, mission, Encounter), rules.treasure_cards(pack, mission)
    return DrawOdds(mission.name, darkness, tuple(sorted(traits)), odds(decks[0]), odds(decks[1]))


def _turned(size: int, matches: int) -> dict[int, Fraction]:
    if not matches:
        return {size: Fraction(1)}
    turned, none_yet = {}, Fraction(1)
    for passed in range(min(size - matches + 1, _LONGEST_TABLE)):
        turned[passed + 1] = none_yet * matches / (size - passed)
        none_yet -= turned[passed + 1]
    return turned
