"""Changes to a pack's cards, each of which lifts one thing that could stand in the way."""

from collections.abc import Callable, Sequence

from lu_lang import limits
from lu_lang.analysis.exploration.stand_ins import changed
from lu_lang.model.base import Declared
from lu_lang.model.figures import Boss
from lu_lang.model.items import Quest
from lu_lang.model.missions import Mission
from lu_lang.model.rooms import Room
from lu_lang.rules.card_effects import CardEffect

_PLENTY = 40
"""More turns, and more copies, than a route across the whole scale could want."""

Change = Callable[[Declared], Declared]


def without(effects: Sequence[CardEffect]) -> Change:
    def change(card: Declared) -> Declared:
        for effect in [it for it in effects if it.card is card]:
            field = card.__dict__[effect.attribute]
            card = changed(
                card, **{effect.attribute: tuple(it for it in field if it is not effect.phrase)}
            )
        return card

    return change


def with_ways_back(card: Declared) -> Declared:
    if isinstance(card, Mission):
        return changed(card, going_back=True)
    return changed(card, one_way=False) if isinstance(card, Room) else card


def without_rolls(card: Declared) -> Declared:
    return changed(card, appears=None) if isinstance(card, Boss) else card


def without_endings(card: Declared) -> Declared:
    return changed(card, win=None, lose=None) if isinstance(card, Mission) else card


def longer(card: Declared) -> Declared:
    if not isinstance(card, Mission):
        return card
    return changed(card, last_turn=min(card.last_turn + _PLENTY, limits.TURNS))


def with_plenty(card: Declared) -> Declared:
    return changed(card, copies=_PLENTY) if isinstance(card, Room) and card.copies else card


def without_time_limits(card: Declared) -> Declared:
    return changed(card, within=None) if isinstance(card, Quest) else card
