"""A *glass* is a card that shows the next tile before the party picks its exit, and no more."""

from typing import NamedTuple

import numpy as np

from lu_lang.analysis.dice.distributions import weights_of
from lu_lang.analysis.exploration.conditions import table_terms
from lu_lang.analysis.exploration.cutting.small_pack import SmallPack
from lu_lang.model import aspects as a
from lu_lang.model import effects as e
from lu_lang.model import steps as s
from lu_lang.model.base import Declared
from lu_lang.model.figures import Hero, Monster
from lu_lang.model.footprints import Way, When, footprint_of
from lu_lang.model.items import Consumable, Item
from lu_lang.model.missions import Mission, Rule
from lu_lang.rules.card_effects import CardEffect
from lu_lang.rules.formulas import Place

_MOST_USES = 4


class Glass(NamedTuple):
    """Cards that are alike in these count as copies of one."""

    keeps: float
    """The chance that the card is still there after a look."""
    uses: int | None
    shows_treasure: bool

    @property
    def lasts(self) -> bool:
        return self.keeps == 1 and self.uses is None


def glass_of(small: SmallPack, effect: CardEffect) -> Glass | None:
    """None unless it is just `between rooms: reveal ...`, perhaps with a roll to discard it."""
    action, card = effect.phrase, effect.card
    if not isinstance(action, e.Action) or action.cost != "between rooms":
        return None
    is_alone = sum(it.card is card for it in small.bearing.left_out) == 1
    is_bare = action.limit in (None, "turn") and not (action.target or action.condition)
    if not (is_alone and is_bare and _is_simply_had(small, card)):
        return None
    reveals = {step.deck for step in action.steps if isinstance(step, s.Reveal)}
    keeps = [_keeps(small, card, it) for it in action.steps if not isinstance(it, s.Reveal)]
    uses = card.uses if isinstance(card, Item) else None
    if uses is None and isinstance(card, Consumable):
        uses = small.dungeon.mission.consumable_uses
    if "room" not in reveals or None in keeps or (uses or 0) > _MOST_USES:
        return None
    chance, shows_treasure = float(np.prod([it or 0 for it in keeps])), "treasure" in reveals
    if shows_treasure and (uses or not chance):
        # What a look showed of the treasure must still count once the card is gone.
        return None
    return Glass(chance, uses, shows_treasure)


def copies_at_start(small: SmallPack, card: Declared) -> int:
    if not isinstance(card, Item):
        return 1
    heroes = (small.dungeon.pack.named(Hero)[it] for it in small.dungeon.party)
    stacks = (stack for hero in heroes for stack in hero.starts_with)
    return sum(stack.count for stack in stacks if stack.item == card.name)


def _is_simply_had(small: SmallPack, card: Declared) -> bool:
    """From the start or from the deck, by anyone, and with no other part in the question."""
    if not isinstance(card, Item):
        return isinstance(card, Hero | Mission | Rule)
    bearing = small.bearing
    return (
        all(it.attribute == "starts_with" for it in bearing.in_play.bringers(card))
        and not bearing.tells(card)
        and not any(_may_take(it, card) for it in bearing.in_play.writing(a.presence(card)))
        and small.book.script(small.own(card)).always_works
    )


def _keeps(small: SmallPack, card: Declared, step: s.Operation) -> float | None:
    if isinstance(step, s.Discard):
        return 0
    if not footprint_of(step, card).writes:
        return 1
    if not isinstance(step, s.Branch) or step.otherwise or [*table_terms(step.condition)]:
        return None
    reads_place = footprint_of(step.condition).reads_any(a.DARKNESS, a.TURN, a.ROOM)
    if reads_place or not all(isinstance(it, s.Discard) for it in step.steps):
        return None
    weights = weights_of(step.condition, small.dungeon.pack, Place(1, 1))
    return weights.get(0, 0) / sum(weights.values())


def _may_take(effect: CardEffect, card: Item) -> bool:
    """Whether it is another card's, and can cost the party this one unasked."""
    is_chosen = effect.when is When.ACTION and not isinstance(effect.card, Monster)
    writes = effect.footprint.writes_to(a.presence(card))
    return effect.card is not card and not is_chosen and any(it.way is Way.LOWER for it in writes)
